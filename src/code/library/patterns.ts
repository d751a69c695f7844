// Scripts turn `DescribeDisks` into `describe-disks` with a regular expression, so short ones are applied to short names.
import { isKnown, standIn } from '../gaps.ts';
import { isPython, run, spend } from '../run/state.ts';
import { createThing, getField } from '../values/containers.ts';
import { textsOf } from '../values/convert.ts';
import type { Atom, Value } from '../values/types.ts';
import { allValues, argument, EITHER, gather, is, passing, sole, UNKNOWN } from '../values/value.ts';
import { native } from './table.ts';

export function createPattern(source: Value, flags: Value): Value {
  const thing = createThing('instance', [
    ['%source', source],
    ['%flags', flags],
  ]);
  thing.missing = (name) =>
    native((given) => {
      if (name === 'sub') {
        return gather(textsOf(argument(given, 1)), (text) => replacePattern([thing], argument(given, 0), text));
      }
      const [pattern, text] = [compile(thing), sole(argument(given, 0))];
      run.library.escape(allValues(given).filter((atom) => is(atom, 'closure')));
      return name === 'test' ? (pattern && isShort(text) && !pattern.global ? [pattern.test(text)] : EITHER) : UNKNOWN;
    });
  return [thing];
}

export function replacePattern(patterns: Value, replacement: Value, text: string): Value {
  const pattern = patterns.length === 1 ? compile(patterns[0]) : undefined;
  const template = sole(replacement);
  if (pattern && isShort(text) && typeof template === 'string') {
    return [
      text.replace(
        pattern,
        isPython()
          ? template
              .replaceAll('$', '$$$$')
              .replaceAll(/\\(\d)|\\g<(\d)>/g, '$$$1$2')
              .replaceAll('$0', '$$&')
          : template,
      ),
    ];
  }
  if (pattern && isShort(text) && !isPython() && replacement.every((atom) => is(atom, 'closure'))) {
    const replaceOne = (...parts: Array<string | number>) => {
      const texts = textsOf(run.invoke(replacement, passing(...parts.map((part) => [part]))));
      return texts.length === 1 ? texts[0]! : standIn(texts);
    };
    return [text.replace(pattern, replaceOne)];
  }
  run.library.escape(replacement);
  return [standIn([text, ...textsOf(replacement)])];
}

function isShort(text: unknown): text is string {
  return typeof text === 'string' && text.length <= 64 && isKnown(text);
}

// With no repeated group and at most two repetitions, matching a short name cannot take long.
function compile(atom: Atom): RegExp | undefined {
  const [source, flags] = is(atom, 'thing') ? ['%source', '%flags'].map((name) => sole(getField(atom, name))) : [];
  if (
    !isShort(source) ||
    typeof flags !== 'string' ||
    /\)[*+?{]|\\[1-9AZ]/.test(source) ||
    source.replaceAll('(?', '').split(/[*+?{]/).length > 3
  ) {
    return undefined;
  }
  spend(20);
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}
