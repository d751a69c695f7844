// Forms that both shells have, with another meaning in zsh. It is added to bash's and does not replace it, since the text
// may be run by another shell after all, as by `ssh`.
import type { Context } from '../../context.ts';
import { NAME } from '../../state/keys.ts';
import { readVariable } from '../../state/variables.ts';
import type { ParameterExpansionPart, Word } from '../../syntax/parse.ts';
import { HOLE } from '../../values/holes.ts';
import { EMPTY, joinValues, type Value } from '../../values/value.ts';
import { anyNumberOf, derive } from '../../values/widen.ts';
import { DEFAULT_SEPARATORS, separators } from '../fields.ts';
import type { Lookup } from '../lookup.ts';
import { type Expansions, listPieces, type Piece } from '../pieces.ts';

/** zsh expands braces last, in each word that substitution gives. `alternatives` were cut out before it. */
export function readBracesLast({ text }: Word, alternatives: Value[][][]): Value[][] {
  const lists = alternatives.flat();
  const isRange = text.includes('..') && /(?<!\$)\{(?:[\w-]+\.\.){0,2}[-"]?[$`]/.test(text);
  const fields = lists.flat();
  const mayBeSeveral =
    lists.some(({ length }) => length > 1) ||
    (fields.some(({ splits }) => splits) && !fields.every(({ splits }) => splits));
  const assigns = /\$\{\w+:?=/.test(text);
  return isRange || assigns || (mayBeSeveral && /[$`]/.test(text)) ? [[anyNumberOf(fields)]] : [];
}

/** The `{name}` of `{name} >file` is no argument, but a variable that gets the descriptor. */
export function namesDescriptor({ text, end }: Word, { unit }: Context): boolean {
  return /^\{\w+\}$/.test(text) && /^[ \t]+[<>]/.test(unit.text.slice(end, end + 40));
}

/** What zsh takes for one string and bash for a list: a string with `[@]`, and `"${list[*]#x}"`, which it joins first. */
export function readAsString(
  { parameter, prefix, operation }: ParameterExpansionPart,
  { choices, list }: Lookup,
  quoted: boolean,
  context: Context,
): Lookup['choices'] {
  const takesPart = prefix === '#' || operation?.type === 'Slice';
  if (list === '*' && quoted && operation && !takesPart) {
    const joiner = separators(context)?.slice(0, 1);
    return choices
      .filter(({ length }) => length !== 1)
      .map((items) => [joiner === undefined ? derive(items, '…', 'opaque') : joinValues(items, joiner)]);
  }
  const cells = list && NAME.test(parameter) ? readVariable(parameter, context) : [];
  return cells
    .filter(({ items, attributes }) => !/[aA?]/.test(attributes) && (takesPart || items.length === 0))
    .map(({ items }) => items);
}

/** An unquoted value stays whole unless an option says otherwise, and that may have been set in a start-up file. */
export function readWhole({ choices }: Lookup, joiner: Value | undefined, context: Context): Expansions {
  const keepsEmpty = /^\S/.test(separators(context) ?? '');
  return choices
    .filter((items) => items.some(({ text }) => (text === '' ? keepsEmpty && items.length > 1 : isCut(text, context))))
    .map((items) => unquotedPieces(items, joiner));
}

/** So does the operand of `${x:-a b}`. An option and its value as one word would run nothing that they do not run as two. */
export function isWholeOperand({ text }: Word, context: Context): boolean {
  return isCut(text, context) && !/^-[\w-]+ /.test(text);
}

function isCut(text: string, context: Context): boolean {
  return [...(separators(context) ?? DEFAULT_SEPARATORS)].some((separator) => text.includes(separator));
}

/** Items that are not split. One that is empty still vanishes. */
export function unquotedPieces(items: readonly Value[], joiner?: Value): Piece[] {
  return listPieces(items, 'quoted', joiner).map((piece) =>
    piece.mode === 'quoted' && piece.value.text.replace(HOLE, '') === '' ? { ...piece, mode: 'bare' } : piece,
  );
}

/** A separator other than a blank at the end of a command's output starts one more word. */
export function readLastSeparator(outputs: Value[], context: Context): Expansions {
  return outputs
    .filter(({ text }) => /\S/.test(text.slice(-1)) && separators(context)?.includes(text.slice(-1)))
    .map((value) => [
      { value, mode: 'split' },
      { value: EMPTY, mode: 'quoted' },
    ]);
}
