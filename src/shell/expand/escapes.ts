import { HOLE_START } from '../values/holes.ts';
import { concatAll, literal, madeFrom, replaceIn, type Value } from '../values/value.ts';

const ESCAPE = new RegExp(
  String.raw`\\(?:x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|0[0-7]{0,3}|[1-7][0-7]{0,2}|[^${HOLE_START}])`,
  'g',
);
const LETTERS: Record<string, string> = {
  a: '\u0007',
  b: '\b',
  e: '\u001B',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
};

/** Decodes backslash escapes as `printf` does. Returns `undefined` for those on which the builtins differ. */
export function decodeEscapes(value: Value): Value | undefined {
  let isSure = true;
  const decoded = replaceIn(value, ESCAPE, (escape) => {
    const letter = LETTERS[escape[1]!];
    if (letter) {
      return literal(letter);
    }
    const code = /[xu]/.test(escape[1]!) ? Number.parseInt(escape.slice(2), 16) : Number.parseInt(escape.slice(1), 8);
    if (Number.isNaN(code)) {
      isSure &&= !/[cEU"'?]/.test(escape[1]!);
      return undefined;
    }
    isSure &&= code > 0 && code < 128 && !/^\\0\d{3}/.test(escape);
    return madeFrom([value], String.fromCharCode(code));
  });
  return isSure ? decoded : undefined;
}

/** Quotes a value so that a shell reads it back as one word. */
export function quote(value: Value): Value {
  const escaped = replaceIn(value, /'/g, () => literal(`'\\''`));
  return concatAll(literal("'"), escaped, literal("'"));
}
