// Finds a guarded program's name in text that cannot be run through the interpreter, such as Python or a syntax error.
import { escapeRegExp } from '../../text/escape.ts';
import { getOrCreate, lazily } from '../../text/lazily.ts';
import { spend } from '../limits.ts';
import type { AnalysisOptions } from '../types.ts';
import { HOLE, HOLE_START, isKnown } from './holes.ts';

export type Mention = {
  program: string;
  /** Up to two plain words after the name, without options and their values. */
  glimpse: string[];
  /** It reads like a call, with a subcommand, and not like a bare name or a sentence. */
  call: boolean;
  /** It stands where a command could start. */
  leading: boolean;
};

type Guard = Pick<AnalysisOptions, 'guarded' | 'isCall'>;

// Redaction analyses nested scripts with another list, so what is built from a list is kept with it.
const tables = new WeakMap<readonly string[], ReturnType<typeof toTable>>();
let guard: Guard = { guarded: [] };
let table = toTable([]);
// One file may be searched for every unknown script that could be it.
let searched: Map<string, Mention | undefined> | undefined;

export function setGuarded({ guarded, isCall }: Guard): void {
  guard = { guarded, isCall };
  table = getOrCreate(tables, guarded, toTable);
  searched = undefined;
}

function toTable(guarded: readonly string[]) {
  // A name may follow the `\n` of a string.
  const pattern = lazily(() => {
    const names = guarded.map(escapeRegExp).join('|') || '(?!)';
    return new RegExp(String.raw`(?:\b|\\[nt])(${names})(?![\w/@=-]|(?!\.exe\b)[.:]\S)`, 'g');
  });
  return { names: new Set(guarded), pattern };
}

export function isGuarded(program: string): boolean {
  return table.names.has(program);
}

export function guardedNames(): readonly string[] {
  return guard.guarded;
}

/** Returns the mention that is most like a call. A URL, package or folder that contains the name is no mention. */
export function findMention(text: string): Mention | undefined {
  spend(text.length / 256);
  return text.length < 2000 ? search(text) : getOrCreate((searched ??= new Map()), text, search);
}

function search(text: string): Mention | undefined {
  const names = table.pattern();
  let best: Mention | undefined;
  names.lastIndex = 0;
  for (let match = names.exec(text); match; match = names.exec(text)) {
    const mention = readMention(text, names.lastIndex - match[1]!.length, match[1]!);
    if (mention?.call) {
      return mention;
    }
    best = best?.leading ? best : (mention ?? best);
  }
  return best;
}

const WINDOW = 240;
const JOINED_BEFORE = /(?:[.@]|(?<!:)-)$/;
const FOLDER = /[^\s"'`=(;|&]*[/\\]$/;
const PROGRAM_FOLDER = new RegExp(String.raw`(?:bin|^\.|[})]|${HOLE.source})[/\\]$`);
const COMMAND_START =
  /(?:^|[\n"'`;|&({[=!:]|:-|\\[nt]|\b(?:sudo|exec|then|do|else|xargs|nohup|env|time|(?:timeout|ssh|exec|-u) \S+))[ \t@]*$/;

function readMention(text: string, index: number, program: string): Mention | undefined {
  const end = index + program.length;
  const justBefore = text.slice(Math.max(0, index - 2), index);
  // One letter is also `%s`, `it's` and the command of `sed`, so it counts only as a known call.
  const isLetter = program.length === 1;
  if (
    JOINED_BEFORE.test(justBefore) ||
    (isLetter && (!/["' ]/.test(text[end] ?? '') || /[%$\\]$|\w'$/.test(justBefore)))
  ) {
    return undefined;
  }
  spend(8);
  const before = text.slice(Math.max(0, index - 80), index);
  const folder = /[/\\]$/.test(before) ? FOLDER.exec(before)![0] : '';
  const leading = COMMAND_START.test(before.slice(0, before.length - folder.length));
  const after = text.slice(end, end + WINDOW).replace(/^\.exe|(?<=[,\\])[ \t]*\r?\n/g, '');
  const words = after.split(/[\n;|&)]|\\n/, 1)[0]!.match(/[^\s"'`,[\]\\]+/g) ?? [];
  const { glimpse, open } = readGlimpse(words);
  const known = isKnownCall(program, words, glimpse);
  const call = isLetter
    ? leading && known === true
    : (known ?? (namesAction(glimpse) || (leading && glimpse.length > 0))) || (leading && open && !isProse(glimpse));
  const isElsewhere = folder.includes('://') || (folder !== '' && !call && !PROGRAM_FOLDER.test(folder));
  return isElsewhere || (isLetter && !call) ? undefined : { program, glimpse, call, leading };
}

/** The call that separate arguments make, when `words` follow a guarded name among another program's arguments. */
export function readCall(program: string, words: readonly string[], isOptionValue: boolean): Mention | undefined {
  const { glimpse, open } = readGlimpse(words);
  const [first] = glimpse;
  const hasSubcommand = isOptionValue
    ? namesAction(glimpse)
    : first !== undefined && (words.length > 1 || first.includes('-'));
  const isOpen = open && !isProse(glimpse) && (!isOptionValue || first !== undefined || !isKnown(words[0]!));
  const known = isKnownCall(program, words, glimpse);
  const call = program.length === 1 ? known : (known ?? hasSubcommand) || isOpen;
  return call ? { program, glimpse, call, leading: true } : undefined;
}

function isKnownCall(program: string, words: readonly string[], glimpse: readonly string[]): boolean | undefined {
  return glimpse.length === 0 || isProse(glimpse) ? false : guard.isCall?.(program, words);
}

function namesAction([, action = '']: readonly string[]): boolean {
  return /^[A-Z][a-z]+[A-Z]|^[a-z]+-[a-z]|^(?:[A-Z]{3,6}|rm|cp|set|delete)$/.test(action);
}

function isProse([first = '']: readonly string[]): boolean {
  return /^(?:and|or|not|is|are|was|has|in|on|to|for|from|with|the|an?|cli|CLI)$/.test(first);
}

/** Reads the words after a program's name. `open` says that a placeholder stands where a subcommand would. */
export function readGlimpse(words: readonly string[]): { glimpse: string[]; open: boolean } {
  const glimpse: string[] = [];
  for (let index = 0; index < words.length && glimpse.length < 2; index++) {
    const word = words[index]!;
    if (word.startsWith('-')) {
      index += word.includes('=') || words[index + 1]?.startsWith('-') ? 0 : 1;
    } else if (/^[A-Za-z][\w-]{0,63}$/.test(word)) {
      glimpse.push(word);
    } else {
      return { glimpse, open: /^[$%{+]/.test(word) || word.includes(HOLE_START) };
    }
  }
  return { glimpse, open: false };
}

const BARE_NAME = /^[a-z\d-]*$/;

/** The name that a path runs under: no folder, no `.exe`, in lower case. */
export function programName(path: string): string {
  if (BARE_NAME.test(path)) {
    return path;
  }
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).toLowerCase();
  return name.endsWith('.exe') ? name.slice(0, -4) : name;
}

/** What a blind spot says when only the program is known. */
export function callTo(program: string): Mention {
  return { program, glimpse: [], call: true, leading: true };
}
