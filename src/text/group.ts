import { getOrCreate } from './lazily.ts';

/** As `Map.groupBy`, which Node 20 lacks. Without it, an offline check runs there too. */
export function groupBy<Key, Item>(items: Iterable<Item>, toKey: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    getOrCreate(groups, toKey(item), () => []).push(item);
  }

  return groups;
}
