// An unknown stretch of a value is a hole: two characters inside an ordinary string, which index a table. So partly
// known text can be joined, split and even parsed as a nested script like any other.
import { LimitError, spendOnText } from '../limits.ts';
import type { Mention } from './mentions.ts';

/** Where unknown text comes from, from the least to the most worrying if a shell runs it. */
export const ORIGINS = [
  // A number, a temporary name, an overridable default, or what a tool such as `ssh-agent` prints to set itself up.
  'trusted',
  'glob',
  'inherited',
  'opaque',
  // Made from the command's own text in a way that is not modelled.
  'computed',
  'downloaded',
  'decoded',
] as const;

export type HoleOrigin = (typeof ORIGINS)[number];

/** Text from outside, which is a concern whenever a shell runs it. */
export function isFetched(origin: HoleOrigin): origin is 'downloaded' | 'decoded' {
  return origin === 'downloaded' || origin === 'decoded';
}

/** A hole that is each line or word in turn of a text, which is known or a whole file. `field` picks one word of each line. */
export type Each = { of: string; by: 'line' | 'word'; field?: number; separator?: string };

export type Hole = {
  /** How it was typed, for display. */
  typed: string;
  origin: HoleOrigin;
  /** Never empty, and free of spaces and wildcards. */
  plain?: boolean;
  /** Empty, or starts with a space, so the word before it is whole. */
  detached?: boolean;
  /** A guarded program named in the text that it was made from. */
  mention?: Mention;
  /** Files that it was made from. They are read only if it is run, so that data files stay out of words. */
  files?: readonly string[];
  /** It is exactly the content of its one file. */
  verbatim?: boolean;
  /** The `secretVariables` that it was made from. */
  secrets?: readonly string[];
  /** Globs of the files that it may name. */
  paths?: readonly string[];
  each?: Each;
  /** It is what a line filter, given `by` its name and arguments, leaves of a text. */
  filtered?: { of: string; by: readonly string[] };
  /** Tells apart holes that are typed alike, such as two temporary files. */
  identity?: number;
};

// A hole is written as this noncharacter, which no real text holds, and then its index in `holes` as an ideograph.
// Ideographs have no letter case and mean nothing to a shell, so no operation on the string can damage one.
export const HOLE_START = '\uFDD0';
export const HOLE = /\uFDD0[^]/g;
const FIRST_INDEX = 0x3400;
const MOST_HOLES = 27_000;

const holes: Hole[] = [];
const texts = new Map<string, string>();

export function resetHoles(): void {
  if (holes.length > 0) {
    holes.length = 0;
    texts.clear();
  }
}

/** Like holes get the same text, which lets loops reach a fixed point. It does not mean that their values are equal. */
export function holeText(hole: Hole): string {
  const { typed, origin, plain, detached, mention, files, verbatim, secrets, paths, each, filtered, identity } = hole;
  const rare =
    mention || files || secrets || paths || each || filtered || identity !== undefined
      ? JSON.stringify([mention, files, verbatim === true, secrets, paths, each, filtered, identity])
      : '';
  const key = `${ORIGINS.indexOf(origin)}${plain ? '+' : detached ? ' ' : '-'}${rare}\0${typed}`;
  spendOnText(key);
  let text = texts.get(key);
  if (text === undefined) {
    if (holes.length === MOST_HOLES) {
      throw new LimitError(MOST_HOLES, 'unknownValues');
    }
    text = HOLE_START + String.fromCharCode(FIRST_INDEX + holes.length);
    holes.push(hole);
    texts.set(key, text);
  }
  return text;
}

/** The hole of a `*`. */
export function anyName(): string {
  return holeText({ typed: '*', origin: 'glob', plain: true });
}

/** A folder on the PATH, with its last slash. */
export function anyProgramFolder(): string {
  return `${holeText({ typed: '…', origin: 'trusted', plain: true })}/bin/`;
}

export function isKnown(text: string): boolean {
  return !text.includes(HOLE_START);
}

export function holeAt(text: string, index = 0): Hole {
  return holes[text.charCodeAt(index + 1) - FIRST_INDEX] ?? { typed: '…', origin: 'computed' };
}

/** Whether the word before a hole is surely whole. If the hole is empty, what follows it must not join on. */
export function isDetached(text: string, index: number, endsWord: boolean): boolean {
  const next = text[index + 2];
  return holeAt(text, index).detached === true && (next === undefined ? endsWord : /[\s;|&)]/.test(next));
}

export function holesIn(text: string): Hole[] {
  const found: Hole[] = [];
  for (let index = text.indexOf(HOLE_START); index !== -1; index = text.indexOf(HOLE_START, index + 2)) {
    found.push(holeAt(text, index));
  }
  return found;
}

/** The hole that makes up the whole text, if there is one. */
export function soleHole(text: string): Hole | undefined {
  return text.length === 2 && text[0] === HOLE_START ? holeAt(text) : undefined;
}

/** What follows the hole that a text starts with. */
export function afterHole(text: string): string | undefined {
  return text[0] === HOLE_START ? text.slice(2) : undefined;
}

export function display(text: string): string {
  return isKnown(text) ? text : (soleHole(text)?.typed ?? text.replace(HOLE, (hole) => holeAt(hole).typed));
}

/** Keeps text from outside from posing as a hole. Offsets stay the same. */
export function withoutHoles(text: string): string {
  return isKnown(text) ? text : text.replaceAll(HOLE_START, '\uFFFD');
}
