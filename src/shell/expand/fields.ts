import type { Context } from '../context.ts';
import { spend, spendOnText } from '../limits.ts';
import { ABSENT } from '../state/cells.ts';
import { ANY_FOLDERS } from '../state/globs.ts';
import { readVariable, visible } from '../state/variables.ts';
import { anyName, display, HOLE_START, holesIn, holeText, isDetached, isKnown } from '../values/holes.ts';
import { concat, EMPTY, madeFrom, slice, type Value } from '../values/value.ts';
import { anyNumberOf, derive } from '../values/widen.ts';
import { isLooseEnd, type Piece, toPattern, toString } from './pieces.ts';

export const DEFAULT_SEPARATORS = ' \t\n';

/** The characters of `IFS`, or `undefined` when they are not known. */
export function separators(context: Context): string | undefined {
  if (visible('IFS', context) === ABSENT) {
    return DEFAULT_SEPARATORS;
  }
  const texts = new Set(readVariable('IFS', context).map(({ items }) => items[0]?.text ?? DEFAULT_SEPARATORS));
  const [text] = texts;
  return texts.size === 1 && isKnown(text!) ? text : undefined;
}

/** Splits one expansion of a word into the arguments that it becomes. */
export function toFields(pieces: readonly Piece[], context: Context): Value[] {
  if (pieces.length > 2 && pieces.some(isLooseEnd)) {
    return [anyNumberOf([toString(pieces)])];
  }
  const fields: Value[] = [];
  let field: Piece[] = [];
  let endedBySpace = false;
  const finish = (evenIfEmpty: boolean) => {
    if (field.length > 0 || evenIfEmpty) {
      fields.push(toField(field, context));
    }
    field = [];
  };

  for (const piece of pieces) {
    if (piece.mode === 'break') {
      finish(false);
    } else if (piece.mode === 'split') {
      for (const token of tokenize(piece.value, separators(context), piece === pieces.at(-1))) {
        if (token === 'space') {
          endedBySpace ||= field.length > 0;
          finish(false);
        } else if (token === 'delimiter') {
          finish(!endedBySpace);
          endedBySpace = false;
        } else {
          field.push({ value: token, mode: 'split' });
          endedBySpace = false;
        }
      }
    } else if (piece.mode === 'quoted' || piece.value.text !== '') {
      field.push(piece);
      endedBySpace = false;
    }
  }
  finish(false);
  return fields;
}

function tokenize(
  value: Value,
  characters: string | undefined,
  endsWord: boolean,
): Array<Value | 'space' | 'delimiter'> {
  const { text, splits } = value;
  if (characters === undefined) {
    return text === '' ? [] : [derive([value], display(text), 'opaque')];
  }
  spend(text.length / 16);
  // A plain hole is free of spaces only, so other separators may cut it.
  const mayBeCut = splits || (/\S/.test(characters) && !isKnown(text));
  const tokens: Array<Value | 'space' | 'delimiter'> = [];
  let from = 0;
  for (let index = 0; index <= text.length; index++) {
    const character = text[index];
    if (character === HOLE_START) {
      if (index > from && characters.includes(' ') && isDetached(text, index, endsWord)) {
        tokens.push(slice(value, from, index), 'space');
        from = index;
      }
      index++;
    } else if (character === undefined || characters.includes(character)) {
      spend(1);
      if (index > from) {
        const token = slice(value, from, index);
        tokens.push(mayBeCut && !isKnown(token.text) ? { ...token, splits: true } : token);
      }
      if (character !== undefined) {
        tokens.push(DEFAULT_SEPARATORS.includes(character) ? 'space' : 'delimiter');
      }
      from = index + 1;
    }
  }
  return tokens;
}

function toField(pieces: readonly Piece[], context: Context): Value {
  let field = EMPTY;
  let splits = false;
  let wild = false;
  for (const { value, mode } of pieces) {
    field = concat(field, value);
    splits ||= value.splits === true || (mode !== 'quoted' && holesIn(value.text).some((hole) => !hole.plain));
    wild ||= mode !== 'quoted' && /[*?[(]/.test(value.text);
  }
  spendOnText(field.text);
  const globbed = wild && !isData(field.text) ? withGlobHoles(field, toPattern(pieces), context) : undefined;
  if (globbed) {
    return { ...globbed, splits: true };
  }
  return splits ? { ...field, splits, members: pieces.length === 1 ? pieces[0]!.value.members : undefined } : field;
}

/** A URL, a query, a JSON value or an index matches no file in practice, so the program receives it as typed. */
export function isData(text: string): boolean {
  return /^\w+:\/\/|^[^/]*=[^/]*$|\?\w+=[^/]*$|^\[[^\]]*\]$|^\[?\{.*\}\]?$|\w\[(?:\d*|\*)\](?:\.|$)/.test(
    text.slice(0, 400),
  );
}

const GLOB_TOKEN =
  /\\[^]|(?<=^|\/)\*{2,3}(?:\/|$)|[?*+@!]\([^()]{0,200}\)|\[[!^]?\]?(?:\[:\w+:\]|[^\]/]){0,200}\]|[*?]/g;

function withGlobHoles(field: Value, pattern: string, { dialect, session }: Context): Value | undefined {
  const isRecursive = dialect === 'zsh' || session.hasGlobstar || session.unusual;
  let found = false;
  const text = pattern.replace(GLOB_TOKEN, (token) => {
    spend(1);
    if (token[0] === '\\') {
      return token[1]!;
    }
    found = true;
    if (token.startsWith('**')) {
      const name = anyName();
      const isLast = !token.endsWith('/');
      return isRecursive
        ? holeText({ typed: ANY_FOLDERS, origin: 'glob' }) + (isLast ? name : '')
        : name + name + (isLast ? '' : '/');
    }
    return holeText({ typed: display(token), origin: isKnown(token) ? 'glob' : 'opaque', plain: true });
  });
  return found ? madeFrom([field], text) : undefined;
}
