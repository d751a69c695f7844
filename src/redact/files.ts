import { createCopyFinder } from './copies.ts';
import { Scanner } from './scanner.ts';
import type { Finder } from './types.ts';

const assignment = /^(?:export\s+)?[\w.-]+\s*=\s*(?:"(.*)"|'(.*)'|(\S.*?))?(?:\s#.*)?$/;
// These give nothing away, and a count is what a person most needs to see.
const trivial = /^(?:true|false|\d{1,3}|-{1,2}[a-z][a-z-]*|)$/i;

/** Any value that a command takes from a file may be a secret. `find` gives their copies in a text. */
export type FileValues = { values: Set<string>; find: Finder };

/** The values in the files that a command read, but for what it acts on and what the agent has typed itself. */
export function findFileValues(texts: readonly string[], command: string, scanner: Scanner): FileValues | undefined {
  const all = texts.flatMap(listValues);
  if (all.length === 0) {
    return undefined;
  }

  const typed = new Set(command.match(/[^\s"'=;]+/g));
  const values = new Set(all.filter((value) => !scanner.subjects.has(value) && !typed.has(value)));
  return { values, find: createCopyFinder([...values]) };
}

// Those of a file of settings such as `.env`, or of one that holds a single word. A script or document has none.
function listValues(text: string): string[] {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
  if (lines.length === 1 && /^[^\s={[]+=*$/.test(lines[0]!)) {
    return lines.filter((line) => !trivial.test(line));
  }

  const settings = text.startsWith('#!')
    ? []
    : lines.map((line) => assignment.exec(line)).filter((match) => match !== null);
  const values = settings.map((match) => (match[1] ?? match[2] ?? match[3] ?? '').trim());
  // A few other lines, such as `set -a` or the rest of a long value, do not make it a script.
  return settings.length * 3 > lines.length * 2 ? values.filter((value) => !trivial.test(value)) : [];
}
