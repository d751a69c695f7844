import { GAP, isKnown } from '../gaps.ts';
import {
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
import { appendLayouts, changeList, createList, manyOf, scrambleList } from '../values/lists.ts';
import { createThing, getField, isDictionary } from '../values/things.ts';
import type { Atom, List, Value } from '../values/types.ts';
import { EITHER, gather, is, isUnknown, NONE, present, union, UNKNOWN } from '../values/value.ts';
import { isPython, run, spend } from './state.ts';
import { mergeInto } from './store.ts';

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
      return compare([atom], item, (_, part) => hasPart(atom, part));
    }
    if (isDictionary(atom) && !atom.missing) {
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

function hasPart(text: string, part: Atom): boolean | undefined {
  if (typeof part !== 'string' || !isKnown(part)) {
    return undefined;
  }
  return text.includes(part) || (isKnown(text) ? false : undefined);
}

/** With `isWeak`, the left side may be something else, so an operator such as `+=` may leave this one as it is. */
function combine(operator: string, left: Atom, right: Value, isWeak: boolean): Value {
  const sign = /^[<>]=$/.test(operator) ? operator : operator.replace(/=$/, '');
  const isInPlace = sign !== operator;
  if (is(left, 'list') && isPython()) {
    if (sign === '+' && isInPlace) {
      changeList(left, (slots) => [...appendLayouts([slots], iterate(right)), ...(isWeak ? [slots] : [])]);
      return [left];
    }
    if (sign === '+') {
      return [createList(appendLayouts(iterate([left]), iterate(right)))];
    }
    return /^[<>]/.test(sign) ? EITHER : combineItems(sign, left, right, isInPlace);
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

/** Repeats a list, or joins sets, which are lists here. */
function combineItems(sign: string, left: List, right: Value, isInPlace: boolean): Value {
  const added = sign === '|' || sign === '^' ? itemsOf(right) : NONE;
  if (isInPlace) {
    scrambleList(left, added);
    return [left];
  }
  return manyOf(union(itemsOf([left]), added));
}
