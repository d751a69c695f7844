// Scripts turn `DescribeDisks` into `describe-disks` with a regular expression, so short ones are applied to short names.
import { isKnown, standIn } from '../gaps.ts';
import { isPython, run, spend } from '../run/state.ts';
import { argument, first, passing } from '../values/arguments.ts';
import { textsOf } from '../values/convert.ts';
import { listOf } from '../values/lists.ts';
import { createThing, getField } from '../values/things.ts';
import type { Atom, Value } from '../values/types.ts';
import { EITHER, gather, is, orElse, sole, UNKNOWN } from '../values/value.ts';
import { handOver } from './hand-over.ts';
import { native } from './table.ts';

export function createPattern(source: Value, flags: Value): Value {
  const thing = createThing('instance', [
    ['%source', source],
    ['%flags', flags],
  ]);
  thing.missing = (name) =>
    native((given) => {
      if (name === 'sub') {
        const patterns = given.slots.length > 2 ? UNKNOWN : [thing];
        return gather(textsOf(argument(given, 1)), (text) => replacePattern(patterns, first(given), text));
      }
      const apply = name === 'findall' ? findAll : name === 'test' ? test : () => UNKNOWN;
      return gather(textsOf(first(given)), (text) => apply([thing], text));
    });
  return [thing];
}

export function replacePattern(patterns: Value, replacement: Value, text: string): Value {
  const pattern = compile(patterns, text);
  const template = sole(replacement);
  if (pattern && typeof template === 'string') {
    const translated = template
      .replaceAll('$', '$$$$')
      .replaceAll(/\\(\d)|\\g<(\d)>/g, '$$$1$2')
      .replaceAll('$0', '$$&');
    return [text.replace(pattern, isPython() ? translated : template)];
  }
  if (pattern && replacement.every((atom) => is(atom, 'closure'))) {
    const replaceOne = (...parts: Atom[]) => {
      const group = native((given) => [parts[sole(orElse(first(given), [0])) as number] ?? null]);
      const match = createThing('instance', [['group', group]]);
      const texts = textsOf(
        run.invoke(replacement, isPython() ? passing([match]) : passing(...parts.map((part) => [part]))),
      );
      return texts.length === 1 ? texts[0]! : standIn(texts);
    };
    return [text.replace(pattern, replaceOne)];
  }
  handOver(replacement);
  return [standIn([text, ...textsOf(replacement)])];
}

/** Every match of a pattern that has no groups. */
export function findAll(patterns: Value, text: string): Value {
  const pattern = compile(patterns, text);
  const matches = pattern?.global && !/\((?!\?[:=!]|\?<[=!])/.test(pattern.source) ? text.match(pattern) : undefined;
  return matches ? listOf(...matches.map((match) => [match])) : UNKNOWN;
}

function test(patterns: Value, text: string): Value {
  const pattern = compile(patterns, text);
  return pattern && !pattern.global ? [pattern.test(text)] : EITHER;
}

// With no repeated group and few repetitions in a row, matching a short name cannot take long.
function compile([atom, ...others]: Value, text: string): RegExp | undefined {
  const [source, flags] = is(atom, 'thing') ? ['%source', '%flags'].map((name) => sole(getField(atom, name))) : [];
  const isShort = typeof source === 'string' && source.length <= 100 && text.length <= 64;
  if (!isShort || typeof flags !== 'string' || others.length > 0 || !isKnown(text)) {
    return undefined;
  }
  const options = source.replaceAll('(?', '(').split('|');
  const isNested = options.some((option) => option.split('(').length !== option.split(')').length);
  const repetitions = Math.max(
    ...(isNested ? [options.join('')] : options).map((option) => option.split(/[*+?{]/).length - 1),
  );
  if (options.length > 6 || repetitions > 3 || /\)[*+?{]|\\[1-9AZ()]|\[[^\]]*[()|]/.test(source)) {
    return undefined;
  }
  spend(20 + text.length ** repetitions / 100);
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}
