// Python's `str.format` and `%`.
import { getMember } from '../run/members.ts';
import { argument, first, keyword } from '../values/arguments.ts';
import { concatenate, iterate, markOf, textsOf } from '../values/convert.ts';
import { slotAt } from '../values/lists.ts';
import type { CallArguments, Value } from '../values/types.ts';
import { gather, is, NONE, orElse, UNKNOWN } from '../values/value.ts';

export function formatBraces(template: string, given: CallArguments): Value {
  let next = 0;
  return fill(template, /\{\{|\}\}|\{(\w*)([^{}]*)\}/g, ([whole, name, rest]) => {
    if (name === undefined) {
      return [whole![0]!];
    }
    const value = /^\d*$/.test(name) ? argument(given, name === '' ? next++ : Number(name)) : keyword(given, name);
    return rest ? [markOf(value)] : orElse(value, UNKNOWN);
  });
}

export function formatPercent(template: string, given: CallArguments): Value {
  const values = first(given);
  let next = 0;
  return fill(template, /%(?:\((\w+)\))?([-+#\d.]*)([a-zA-Z%])/g, ([, name, width, kind]) => {
    if (kind === '%') {
      return ['%'];
    }
    const index = next++;
    const value = name
      ? getMember(values, [name], true)
      : gather(values, (atom) =>
          is(atom, 'list') ? gather(iterate([atom]), (slots) => slotAt(slots, index)) : index === 0 ? [atom] : NONE,
        );
    return width || !/[sd]/.test(kind!) || value.length === 0 ? [markOf(value)] : orElse(value, UNKNOWN);
  });
}

function fill(template: string, pattern: RegExp, find: (match: RegExpMatchArray) => Value): Value {
  let texts: readonly string[] = [''];
  let from = 0;
  for (const match of template.matchAll(pattern)) {
    texts = concatenate(concatenate(texts, [template.slice(from, match.index)]), textsOf(find(match)));
    from = match.index + match[0].length;
  }
  return concatenate(texts, [template.slice(from)]);
}
