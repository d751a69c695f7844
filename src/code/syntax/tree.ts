import type { Tree } from '@lezer/common';
import { constant, type Node } from './form.ts';

/** A node of Lezer's tree, without comments. */
export type Branch = { type: string; from: number; to: number; children: Branch[] };

/** The variables of the function that is being lowered. */
type Names = { own: Set<string>; outer: Set<string>; yields?: boolean };

/** What the lowering of one file keeps. */
export class Reader {
  readonly strings: string[] = [];
  readonly source: string;
  names: Names = { own: new Set(), outer: new Set() };
  #temporaries = 0;

  constructor(source: string) {
    this.source = source;
  }

  text({ from, to }: Pick<Branch, 'from' | 'to'>): string {
    return this.source.slice(from, to);
  }

  string(text: string): Node {
    this.strings.push(text);
    return constant(text);
  }

  temporary(): string {
    const name = `%${this.#temporaries++}`;
    this.names.own.add(name);
    return name;
  }

  /** Lowers a function's or a class's body, and says which variables are its own. */
  inside(lower: () => Node): { body: Node; names: string[]; yields: boolean } {
    const around = this.names;
    const names: Names = (this.names = { own: new Set(), outer: new Set() });
    const body = lower();
    this.names = around;
    return { body, names: [...names.own].filter((name) => !names.outer.has(name)), yields: names.yields === true };
  }
}

const LEAF: Branch[] = [];

export function toBranches(tree: Tree): { root: Branch; error: number | undefined } {
  const cursor = tree.cursor();
  let error: number | undefined;
  const read = (): Branch => {
    const branch = { type: cursor.name, from: cursor.from, to: cursor.to, children: LEAF };
    if (cursor.firstChild()) {
      branch.children = [];
      do {
        if (cursor.type.isError) {
          error ??= cursor.from;
        } else if (!cursor.name.endsWith('Comment')) {
          branch.children.push(read());
        }
      } while (cursor.nextSibling());
      cursor.parent();
    }
    return branch;
  };
  return { root: read(), error };
}

export function child({ children }: Branch, type: string): Branch | undefined {
  return children.find((each) => each.type === type);
}

/** The runs of branches between separators. Empty runs are left out. */
export function split(branches: Branch[], separator = ','): Branch[][] {
  const runs: Branch[][] = [[]];
  for (const branch of branches) {
    if (branch.type === separator) {
      runs.push([]);
    } else {
      runs.at(-1)!.push(branch);
    }
  }
  return runs.filter((run) => run.length > 0);
}

/** What stands between a pair of brackets, split at the commas. */
export function listed({ children }: Branch): Branch[][] {
  return split(children.slice(1, -1));
}

const ESCAPE = /\\(?:x([\da-f]{2})|u\{([\da-f]{1,5})\}|u([\da-f]{4})|U(000[\da-f]{5})|([0-7]{1,3})|([^]))/gi;
const LETTERS: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', v: '\v', '\n': '' };

/** Python keeps the backslash of an escape that it does not know, and JavaScript drops it. */
export function unescape(text: string, keepsUnknown: boolean): string {
  return text.replaceAll(ESCAPE, (whole, byte, point, short, long, octal, letter: string | undefined) =>
    letter === undefined
      ? String.fromCodePoint(Number.parseInt(octal ?? byte ?? point ?? short ?? long, octal ? 8 : 16))
      : (LETTERS[letter] ?? (keepsUnknown && !`\\'"`.includes(letter) ? whole : letter)),
  );
}
