// Finds a guarded program's name in text that cannot be run through the interpreter, such as Python or a syntax error.
import { spend } from '../limits.ts';
import { HOLE_START } from './holes.ts';

export type Mention = {
  program: string;
  /** Up to two plain words after the name, without options and their values. */
  glimpse: string[];
  /** It reads like a call, with a subcommand, and not like a bare name or a sentence. */
  call: boolean;
  /** It stands where a command could start. */
  leading: boolean;
};

let guarded: readonly string[] = [];

export function setGuarded(names: readonly string[]): void {
  guarded = names;
}

export function guardedNames(): readonly string[] {
  return guarded;
}

/** Returns the mention that is most like a call. A URL, package or folder that contains the name is no mention. */
export function findMention(text: string): Mention | undefined {
  spend(text.length / 256);
  let best: Mention | undefined;
  for (const program of guarded) {
    for (let index = text.indexOf(program); index !== -1; index = text.indexOf(program, index + 1)) {
      spend(1);
      const mention = readMention(text, index, program);
      if (mention?.call) {
        return mention;
      }
      best = best?.leading ? best : (mention ?? best);
    }
  }
  return best;
}

const WINDOW = 240;
const JOINED_BEFORE = /(?<!\\(?=[nt])|:(?=-))[\w.@-]$/;
const JOINED_AFTER = /^(?!\.exe\b)(?:[\w/@=-]|[.:]\S)/;
const FOLDER = /[^\s"'`=(;|&]*[/\\]$/;
const PROGRAM_FOLDER = /(?:bin|^\.|[})]|\uFDD0.)[/\\]$/;
const COMMAND_START =
  /(?:^|[\n"'`;|&({[=!:]|:-|\\[nt]|\b(?:sudo|exec|then|do|else|xargs|nohup|env|time|(?:timeout|ssh|exec|-u) \S+))[ \t@]*$/;

function readMention(text: string, index: number, program: string): Mention | undefined {
  const end = index + program.length;
  if (JOINED_BEFORE.test(text.slice(Math.max(0, index - 2), index)) || JOINED_AFTER.test(text.slice(end, end + 5))) {
    return undefined;
  }
  spend(8);
  const before = text.slice(Math.max(0, index - 80), index);
  const folder = /[/\\]$/.test(before) ? FOLDER.exec(before)![0] : '';
  const leading = COMMAND_START.test(before.slice(0, before.length - folder.length));
  const after = text.slice(end, end + WINDOW).replace(/^\.exe|(?<=[,\\])[ \t]*\r?\n/g, '');
  const tokens = after.split(/[\n;|&)]|\\n/, 1)[0]!.split(/[\s"'`,[\]\\]+/);
  const { glimpse, open } = readGlimpse(tokens.filter(Boolean));
  const looksLikeAction = /^[A-Z][a-z]+[A-Z]|^[a-z]+-[a-z]|^(?:[A-Z]{3,6}|rm|cp|set|delete)$/.test(glimpse[1] ?? '');
  const call = looksLikeAction || (leading && (glimpse.length > 0 || open));
  if (folder.includes('://') || (folder !== '' && !call && !PROGRAM_FOLDER.test(folder))) {
    return undefined;
  }
  return { program, glimpse, call, leading };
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
