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

/** A table's entry for a name that was typed, and so could be `constructor`. */
export function lookUp<Value>(table: Readonly<Record<string, Value>>, name: string): Value | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
