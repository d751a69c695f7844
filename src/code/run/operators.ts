import { GAP, isKnown } from '../gaps.ts';
import { changeList, createList, createThing, getField, manyOf } from '../values/containers.ts';
import {
  appendLayouts,
  areEqual,
  compare,
  concatenate,
  fromTruth,
  itemsOf,
  iterate,
  keysOf,
  markOf,
  textsOf,
  truthOf,
} from '../values/convert.ts';
import type { Atom, Value } from '../values/types.ts';
import { EITHER, gather, is, isUnknown, present, union, UNKNOWN } from '../values/value.ts';
import { mergeInto } from './members.ts';
import { isPython, run, spend } from './state.ts';

const ARITHMETIC: Record<string, (left: number, right: number) => number | boolean> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '<': (left, right) => left < right,
  '>': (left, right) => left > right,
  '<=': (left, right) => left <= right,
  '>=': (left, right) => left >= right,
};

export function applyOperator(operator: string, left: Value, right: Value): Value {
  switch (operator) {
    case 'not':
      return fromTruth(truthOf(left)).map((truth) => !truth);
    case '==':
      return compare(left, right, areEqual);
    case 'in':
    case 'has':
      return contains(right, left);
    default: {
      const [firsts, seconds] = [left, right].map((value) => (present(value).length > 0 ? present(value) : value));
      spend(firsts!.length * seconds!.length);
      return gather(firsts!, (first) => combine(operator, first, seconds!, firsts!.length > 1));
    }
  }
}

export function contains(container: Value, item: Value): Value {
  return gather(container, (atom) => {
    if (typeof atom === 'string') {
      return compare([atom], item, (whole, part) =>
        typeof part === 'string' && isKnown(part)
          ? (whole as string).includes(part) || (isKnown(whole as string) ? false : undefined)
          : undefined,
      );
    }
    if (is(atom, 'thing') && (atom.role === 'record' || atom.role === 'map') && !atom.missing) {
      return gather(keysOf(item), (key) =>
        isKnown(key) ? getField(atom, key).map((field) => field !== undefined) : EITHER,
      );
    }
    if (!is(atom, 'list') || item.length === 0) {
      return EITHER;
    }
    return gather(iterate([atom]), (slots) =>
      gather(item, (wanted) => {
        const matches = slots.map(
          ({ value, isMany }) => truthOf(compare(value, [wanted], areEqual)) && (!isMany || undefined),
        );
        return fromTruth(matches.includes(true) || (matches.includes(undefined) ? undefined : false));
      }),
    );
  });
}

function combine(operator: string, left: Atom, right: Value, isWeak: boolean): Value {
  const sign = /^[<>]=$/.test(operator) ? operator : operator.replace(/=$/, '');
  const isInPlace = sign !== operator;
  if (is(left, 'list') && isPython()) {
    if (sign === '+' && isInPlace) {
      changeList(left, (slots) => [...appendLayouts([slots], iterate(right)), ...(isWeak ? [slots] : [])]);
      return [left];
    }
    return sign === '+'
      ? [createList(appendLayouts(iterate([left]), iterate(right)))]
      : /^[<>]/.test(sign)
        ? EITHER
        : manyOf(itemsOf([left, ...right.filter((atom) => is(atom, 'list'))]));
  }
  if (is(left, 'thing') && left.role === 'record' && sign === '|') {
    const target = isInPlace ? left : createThing('record');
    mergeInto(target, isInPlace ? [] : [left]);
    mergeInto(target, right, isWeak);
    return [target];
  }
  if (typeof left === 'string' && sign === '%' && isPython() && !isUnknown(left)) {
    return run.invoke(run.library.member(left, '%')!, { slots: [{ value: right }] });
  }
  return gather(right, (second) => {
    if (typeof left === 'number' && typeof second === 'number') {
      return Object.hasOwn(ARITHMETIC, sign) && run.restless === 0 ? [ARITHMETIC[sign]!(left, second)] : UNKNOWN;
    }
    if (is(second, 'list') && sign === '+' && isPython()) {
      return [createList(appendLayouts(iterate([left]), iterate([second])))];
    }
    const isText = [left, second].some((atom) => typeof atom === 'string' && !isUnknown(atom));
    if (sign === '+' && isText) {
      return concatenate(textsOf([left]), textsOf([second]));
    }
    if (sign === '/' && isText && isPython()) {
      return gather(textsOf([second]), (part) =>
        part[0] === '/' ? [part] : concatenate(textsOf([left]), [`/${part}`]),
      );
    }
    const objects = [left, second].filter((atom) => is(atom, 'thing') || is(atom, 'closure'));
    return union([/^[<>]/.test(sign) ? GAP : markOf([left, second])], objects);
  });
}
