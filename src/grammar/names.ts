const wordPattern = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

/** The lower-case words of a name in any spelling: `DescribeDBInstances`, `describe-db-instances`, `DB_PASSWORD`. */
export function splitName(name: string): string[] {
  return name.match(wordPattern)?.map((word) => word.toLowerCase()) ?? [];
}

/** One spelling for `DeleteInstance` and `delete-instance`. */
export function foldName(name: string): string {
  return name.toLowerCase().replaceAll('-', '');
}

/** One form for every spelling of an action. A REST path stays as it is, since its dashes and case tell resources apart. */
export function foldAction(action: string): string {
  const pathStart = action.indexOf('/');
  return pathStart === -1 ? foldName(action) : foldName(action.slice(0, pathStart)) + action.slice(pathStart);
}

/** The names in a grammar's list. */
export function listNames(lines: string | readonly string[] = []): string[] {
  return typeof lines === 'string' ? lines.split(' ') : lines.flatMap((line) => line.split(' '));
}

/** Puts off building a table until a command needs it. */
export function lazily<Value>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}
