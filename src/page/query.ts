import { FILTER_NAMES } from '../audit/filters.ts';
import type { Words } from './words.ts';

const NAMES = [...FILTER_NAMES, 'before', 'span', 'zone'] as const;

/** The page's whole state, as typed. It lives in the address, so each control is a link to another address. */
export type PageQuery = Partial<Record<(typeof NAMES)[number], string>>;

/** What one reader asked to see, in their language and time zone. */
export type View = { query: PageQuery; words: Words; zone: string };

export function readQuery(parameters: URLSearchParams): PageQuery {
  return Object.fromEntries(NAMES.map((name) => [name, parameters.get(name)?.trim() || undefined]));
}

/** An address that keeps what is not changed. A change of filters starts again from the newest call. */
export function linkTo(query: PageQuery, changes: PageQuery = {}): string {
  const before = FILTER_NAMES.some((name) => name in changes) ? undefined : query.before;
  const pairs = Object.entries({ ...query, before, ...changes }).filter(
    (pair): pair is [string, string] => pair[1] !== undefined,
  );
  return `?${new URLSearchParams(pairs)}`;
}

export function isFiltered(query: PageQuery): boolean {
  return FILTER_NAMES.some((name) => query[name]);
}
