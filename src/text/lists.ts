import { getOrCreate } from './lazily.ts';

// The data files write a list as names parted by spaces, on one line or several.
type Lines = string | readonly string[];

const splits = new Map<string, readonly string[]>();
const sets = new Map<Lines, Set<string>>();

const split = (text: string) => (text === '' ? [] : text.split(' '));
const toSet = (list: Lines) => new Set(listNames(list));

/** The names in some lists. The result is kept, so pass no text that a command can make up. */
export function listNames(...lists: Array<Lines | undefined>): readonly string[] {
  const [first = ''] = lists;
  const text = lists.length === 1 && typeof first === 'string' ? first : joinLists(...lists);
  return getOrCreate(splits, text, split);
}

export function joinLists(...lists: Array<Lines | undefined>): string {
  return lists.flat().filter(Boolean).join(' ');
}

export function isListed(name: string, list: Lines): boolean {
  return getOrCreate(sets, list, toSet).has(name);
}

/** A table whose keys are lists, by each name in them. */
export function byEachName<Value>(table: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(table).flatMap(([names, value]) => split(names).map((name) => [name, value])));
}
