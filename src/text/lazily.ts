/** Puts off building a table until a command needs it. */
export function lazily<Value>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}
