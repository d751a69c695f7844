import { mostChoices, spend } from '../limits.ts';
import { escapePattern } from '../values/patterns.ts';
import { asText, concat, EMPTY, literal, type Value } from '../values/value.ts';
import { anyNumberOf, derive, widen } from '../values/widen.ts';

/**
 * A stretch of a word before it is split into fields. Wildcards count in `bare` text, and `split` text is also cut at
 * separators. A `break` ends a field, as between the items of `"$@"`.
 */
export type Piece = { value: Value; mode: Mode | 'break' };
export type Mode = 'quoted' | 'bare' | 'split';

/** The possible expansions of a word or of a part of it. */
export type Expansions = Piece[][];

const BREAK: Piece = { value: literal(' '), mode: 'break' };

/** `joiner` stands between the items where the word is not split into fields. */
export function listPieces(items: readonly Value[], mode: Mode, joiner = BREAK.value): Piece[] {
  spend(items.length);
  const between: Piece = { value: joiner, mode: 'break' };
  return items.flatMap((value, index) => (index === 0 ? [{ value, mode }] : [between, { value, mode }]));
}

/** Every expansion on the left followed by every one on the right. The left is used up. */
export function combine(left: Expansions, right: Expansions): Expansions {
  if (right.length > 1 && left.length * right.length > mostChoices()) {
    return combine(left, [widenPieces(right)]);
  }
  spend((left.length * right.length * right[0]!.length) / 2);
  if (right.length > 1) {
    return left.flatMap((start) => right.map((rest) => start.concat(rest)));
  }
  for (const pieces of left) {
    for (const piece of right[0]!) {
      pieces.push(piece);
    }
  }
  return left;
}

function widenPieces(expansions: Expansions): Piece[] {
  const pieces = expansions.flat();
  const { mode } = pieces[0] ?? BREAK;
  const isUniform =
    expansions.every(({ length }) => length > 0) && pieces.every((piece) => piece.mode === mode && !piece.value.splits);
  const texts = expansions.map(toString);
  return [isUniform ? { value: widen(texts), mode } : { value: anyNumberOf(texts), mode: 'split' }];
}

export function toString(pieces: readonly Piece[]): Value {
  let joined = EMPTY;
  for (const { value } of pieces) {
    joined = concat(joined, asText(value));
  }
  const isSpaced = (index: number) =>
    /\s$/.test(pieces[index - 1]!.value.text.slice(-1)) && /^\s/.test(pieces[index + 1]!.value.text);
  const isVague =
    pieces.length > 2 && pieces.some((piece, index) => isLooseEnd(piece, index, pieces) && !isSpaced(index));
  return isVague ? derive([joined], '…', 'opaque') : joined;
}

// In `a"$@"`, the text around the list joins whichever item comes first or last, and one that splits may vanish.
export function isLooseEnd({ value }: Piece, index: number, pieces: readonly Piece[]): boolean {
  const [before, after] = [pieces[index - 1], pieces[index + 1]];
  return (
    value.splits === true &&
    before !== undefined &&
    after !== undefined &&
    (before.mode === 'break') !== (after.mode === 'break')
  );
}

export function toPattern(pieces: readonly Piece[]): string {
  return pieces.map(({ value, mode }) => (mode === 'quoted' ? escapePattern(value.text) : value.text)).join('');
}
