import { type Draft, raise } from '../../grammar/draft.ts';
import { because } from '../../grammar/reasons.ts';
import { knownStart, knownWord, sliceWord, unknownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import { isRecord } from '../../model/record.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { parseYaml } from '../../text/formats.ts';

type FlagFiles = { words: Word[]; read: Word[]; unread?: Word };

const maximumFiles = 8;

/** Puts the words of gcloud's `--flags-file` or bq's `--flagfile` where that flag stands, as the programs do. */
export function expandFlagFiles(invocation: Invocation, machine: Machine): FlagFiles {
  const [flag, parse] = invocation.program.startsWith('bq')
    ? [/^--?flagfile(?:=|$)/, fromLines]
    : [/^--flags-file(?:=|$)/, fromYaml];
  const result: FlagFiles = { words: [], read: [] };
  const pending = invocation.arguments.toReversed();
  for (let word = pending.pop(); word; word = pending.pop()) {
    const start = flag.exec(knownStart(word))?.[0];
    const path = start?.endsWith('=') ? sliceWord(word, start.length) : start && pending.pop();
    if (!path) {
      result.words.push(word);
      continue;
    }

    const text = result.read.push(path) > maximumFiles ? undefined : machine.pin(invocation, path.value);
    const added = text === undefined ? undefined : parse(text);
    // A file that names another gives its path from its own folder.
    if (added && !added.some((each) => flag.test(each))) {
      added.toReversed().forEach((each) => pending.push(knownWord(each)));
    } else {
      result.unread = path;
      result.words.push({ ...unknownWord(true), pieces: ['--', ''] });
    }
  }

  return result;
}

export function applyFlagFiles(draft: Draft, { read, unread }: FlagFiles): void {
  read.forEach((path) => draft.files.push({ path, access: 'read' }));
  if (unread) {
    raise(draft, 'unknown', because('unknown-file', { file: unread.text }));
  }
}

function fromLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !/^(?:$|#|\/\/)/.test(line));
}

function fromYaml(text: string): string[] | undefined {
  try {
    const groups = [parseYaml(text)[0] ?? []].flat();
    return groups.every(isRecord) ? groups.flatMap((group) => Object.entries(group).map(toWord)) : undefined;
  } catch {
    return undefined;
  }
}

function toWord([name, value]: [string, unknown]): string {
  if (value === null || typeof value === 'boolean') {
    return value === false ? name.replace('--', '--no-') : name;
  }

  const items = isRecord(value)
    ? Object.entries(value).map(([key, item]) => `${key}=${plain(item)}`)
    : [value].flat().map(plain);
  return `${name}=${items.join(',')}`;
}

// Deeper values are left out, since anchors can make them huge.
function plain(item: unknown): string {
  return typeof item === 'object' ? '…' : String(item);
}
