import { FILTER_NAMES } from '../audit/filters.ts';

const NAMES = [...FILTER_NAMES, 'before', 'span'] as const;

/** The page's whole state, as typed. It lives in the address, so each control is a link to another address. */
export type PageQuery = Partial<Record<(typeof NAMES)[number], string>>;

export function readQuery(parameters: URLSearchParams): PageQuery {
  return Object.fromEntries(NAMES.map((name) => [name, parameters.get(name)?.trim() || undefined]));
}

export function linkTo(query: PageQuery, changes: PageQuery = {}): string {
  const pairs = Object.entries({ ...query, ...changes }).filter(([, value]) => value !== undefined);
  return `?${new URLSearchParams(pairs)}`;
}
