/** Puts off building a table until a command needs it. */
export function lazily<Value>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}

type Table<Key, Value> = {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
};

/** A map's entry, which is made the first time that it is asked for. */
export function getOrCreate<Key, Value>(map: Table<Key, Value>, key: Key, create: (key: Key) => NoInfer<Value>): Value {
  if (!map.has(key)) {
    map.set(key, create(key));
  }

  return map.get(key)!;
}
