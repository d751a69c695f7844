import { isUtf8 } from 'node:buffer';
import { splitName } from '../grammar/names.ts';
import { onlyDescribes } from './names.ts';
import { listMatches } from './spans.ts';
import type { Found } from './types.ts';

// Whole words only: a random stretch inside a path, an id or a file's name belongs to that.
const opaqueWord = /(?:(?<![\w+/.-])|(?<= -p))[A-Za-z\d+/]{12,}={0,2}(?![\w+/=-]|\.\w)/g;
// Its start is three times as quick to look for, since that needs no look behind.
const startOfOpaqueWord = /(?:^|[^\w+/.-]| -p)[A-Za-z\d+/]{12}/;
// In a web address it is what lets the holder in.
const inAddress = /(?<=\/)[A-Za-z\d]{12,}(?![\w.-])(?<=https?:\/\/[^\s"']{1,300})/g;
const nameBefore = /([\w.-]+)[\\"']{0,4}(?:[=:]| ) ?[\\"'[]{0,5}$/;
const controlCharacter = /[^\s!-~\u00A0-\uFFFF]/;
const shortestSlashed = 30;
// Random letters and digits change their kind about every second character, and names every fourth or fifth.
const longestRandomPiece = 2.6;

/** Words that nobody can read: random ones, and Base64 of a text that `holdsSecret`. */
export function findOpaqueWords(text: string, holdsSecret: (decoded: string) => boolean): Found[] {
  const found: Found[] = [];
  for (const { 0: word, index: start } of listLongWords(text)) {
    const end = start + word.length;
    const decoded = decodeLongWord(word);
    if (decoded !== undefined && holdsSecret(decoded)) {
      found.push({ start, end });
    } else if (isRandom(word) && !/\s\S/.test(decoded ?? '')) {
      const name = nameBefore.exec(text.slice(Math.max(start - 60, 0), start))?.[1];
      if (!name || !onlyDescribes(name)) {
        found.push({ start, end, unsure: true });
      }
    }
  }

  return found;
}

/** Whether a text has a random word or one in Base64, whatever stands before it and whatever it decodes to. */
export function hasOpaqueWord(text: string): boolean {
  return listLongWords(text).some(([word]) => isRandom(word) || decodeLongWord(word) !== undefined);
}

/** The text that a word in Base64 stands for. Any other word, and Base64 of anything but text, gives nothing. */
export function decodeText(word: string): string | undefined {
  // No other first character stands for the start of a text, which spares decoding most paths.
  const bytes = /^(?=[CDI-Za-fw-z\d\n])[A-Za-z\d+/\n]{4,}={0,2}\n?$/.test(word)
    ? Buffer.from(word, 'base64')
    : undefined;
  if (!bytes || !isUtf8(bytes)) {
    return undefined;
  }

  const text = bytes.toString();
  const isWhole = bytes.toString('base64url').length === word.replaceAll(/[=\n]/g, '').length;
  return isWhole && !controlCharacter.test(text) ? text : undefined;
}

function listLongWords(text: string): RegExpExecArray[] {
  const words = startOfOpaqueWord.test(text) ? listMatches(text, opaqueWord) : [];
  return text.includes('://') ? words.concat(listMatches(text, inAddress)) : words;
}

// A word of letters alone, with no two capitals in a row, is a name.
function decodeLongWord(word: string): string | undefined {
  return /[\d+/=]|[A-Z]{2}/.test(word) ? decodeText(word) : undefined;
}

function isRandom(word: string): boolean {
  const isMixed = /[a-z]/.test(word) && /[A-Z]/.test(word) && (word.length >= 24 || /\d/.test(word));
  if (!isMixed || (word.includes('/') && word.length < shortestSlashed && !word.endsWith('='))) {
    return false;
  }

  const sample = word.slice(0, 200);
  return sample.length / splitName(sample).length <= (word.length >= shortestSlashed ? 3 : longestRandomPiece);
}
