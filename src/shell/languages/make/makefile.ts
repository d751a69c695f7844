/** A variable has several `values` when conditions that cannot be decided give it different ones. */
export type Variable = { values: string[]; isExpanded: boolean; isFixed?: boolean };

export type MakeRule = { targets: string[]; needs: string[]; recipe: string[]; stem?: string };

export type Makefile = {
  variables: Map<string, Variable>;
  /** What variables have expanded to since the last assignment, where no choice or local variable had a part. */
  expanded: Map<string, string>;
  exported: Set<string>;
  exportsAll: boolean;
  rules: Map<string, MakeRule[]>;
  patternRules: MakeRule[];
  /** Assignments that hold only for a target and what it needs, by its name and by patterns. */
  targetAssignments: Map<string, string[]>;
  patternAssignments: Map<string, string[]>;
  firstTarget?: string;
  /** The names in its `include` lines. */
  included: string[];
  /** What make needs of the world around it. */
  outside: {
    environment(name: string): string | undefined;
    output(command: string): string;
    listFiles(pattern: string): string[];
    resolve(name: string): string;
    include(name: string): void;
    evaluate(text: string): void;
  };
};

/** Variables that hide the file's own: a target's, automatic ones, and those of `call` and `foreach`. */
export type Locals = ReadonlyMap<string, Variable>;

export const NO_LOCALS: Locals = new Map();

export function plain(text: string): Variable {
  return { values: [text], isExpanded: true };
}

export function splitWords(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** What `%` stands for, if a word fits a pattern. */
export function matchStem(pattern: string, word: string): string | undefined {
  const [start = '', end] = pattern.split('%');
  if (end === undefined) {
    return word === pattern ? '' : undefined;
  }
  const fits = word.length >= start.length + end.length && word.startsWith(start) && word.endsWith(end);
  return fits ? word.slice(start.length, word.length - end.length) : undefined;
}

/** Splits at a character, where that is outside any `$(…)`, into at most so many parts. */
export function splitOutside(text: string, separator: string, most = Infinity): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let index = 0, depth = 0; index < text.length && parts.length + 1 < most; index++) {
    const character = text[index]!;
    if ('({'.includes(character)) {
      depth++;
    } else if (')}'.includes(character) && depth > 0) {
      depth--;
    } else if (character === separator && depth === 0) {
      parts.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...parts, text.slice(start)];
}
