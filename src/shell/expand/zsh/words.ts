import type { Word, WordPart } from '../../syntax/parse.ts';

// `$=x`, `$#list`, `$list[1]`, `$10`, `$file:t` and `$name:s/a/b/`, all of which bash reads as something else.
const SHORT_FORM =
  /\$([=~^+#]{0,3})(\d+|\w+|(?<=#)[@*?$-])(\[[^\]\s]{1,80}\])?((?::[gfw]?[aAcehlPqQrtu&])*)(:[gfw]?[sS](?:[^"'`$\\{}]|\$\w|\\.)*)?/y;

/** The word with braces around each expansion that has none and needs them, or `undefined` if there is none. */
export function withBraces({ text, pos, parts }: Word): string | undefined {
  if (!/\$(?:[=~^+#]|\d\d)|\$\w+(?:\[|:[aAcefghlPqQrsStuw&])/.test(text)) {
    return undefined;
  }
  let result = '';
  let from = 0;
  for (const index of findDollars(parts ?? [{ type: 'Literal', text, pos } as WordPart])) {
    SHORT_FORM.lastIndex = index - pos;
    const [form, switches, name = '', subscript, modifiers, substitution] = SHORT_FORM.exec(text) ?? [];
    if (index - pos >= from && (switches || subscript || modifiers || substitution || /^\d\d/.test(name))) {
      // A substitution's result is unknown. The slashes keep `${name:s}` from being taken for a slice.
      const closing = substitution ? '///' : '';
      result += `${text.slice(from, index - pos)}\${${form!.slice(1)}${closing}}`;
      from = index - pos + form!.length;
    }
  }
  return from === 0 ? undefined : result + text.slice(from);
}

function findDollars(parts: readonly WordPart[]): number[] {
  return parts.flatMap((part) => {
    if (part.type === 'DoubleQuoted') {
      return findDollars(part.parts);
    }
    const isOpen = part.type === 'Literal' || part.type === 'SimpleExpansion';
    return isOpen ? [...part.text.matchAll(/(?<!\\)\$/g)].map(({ index }) => part.pos + index) : [];
  });
}
