// An unknown stretch of a text is one noncharacter, so partly known texts are joined and split like any other.
export const GAP = '\uFDD1';
/** The value of an inherited variable. */
export const INHERITED = '\uFDD2';
/** Text from the script that was dropped for room, and held more than plain words. */
export const LOST = '\uFDD3';
/** The value of an option that the script was not given. */
export const UNSET = '\uFDD4';
/** From here on, each character stands for the content of one file. */
export const FIRST_FILE = 0xfdd5;
export const MOST_FILES = 27;

export const GAPS = /[\uFDD1-\uFDEF]/g;
const ANY_GAP = new RegExp(GAPS.source);

export function isKnown(text: string): boolean {
  return !ANY_GAP.test(text);
}

/** Whether nothing of a text is known. */
export function isGap(text: string): boolean {
  return text.length === 1 && text >= GAP && text <= '\uFDEF';
}

/** Whether a partly known text may turn out to be this one. */
export function mayEqual(partial: string, known: string): boolean {
  const pieces = partial.split(GAPS);
  return pieces.length === 1
    ? partial === known
    : known.startsWith(pieces[0]!) && known.endsWith(pieces.at(-1)!) && pieces.every((piece) => known.includes(piece));
}

/** What stands for texts that are dropped: the mark of a file in them, `LOST` if they hold shell syntax, or a gap. */
export function standIn(texts: readonly string[]): string {
  const joined = texts.join('');
  return /[\uFDD5-\uFDEF]/.exec(joined)?.[0] ?? (/[;|&`\n\uFDD3]|\$\(/.test(joined) ? LOST : GAP);
}
