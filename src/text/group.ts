/** As `Map.groupBy`, which Node 20 lacks. Without it, an offline check runs there too. */
export function groupBy<Key, Item>(items: Iterable<Item>, toKey: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = toKey(item);
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  }

  return groups;
}
