import path from 'node:path';
import { GAP, isGap, isKnown, standIn } from '../gaps.ts';
import { getMember } from '../run/members.ts';
import { contains } from '../run/operators.ts';
import { isPython, spend } from '../run/state.ts';
import { allValues, argument, first } from '../values/arguments.ts';
import { concatenate, fromTruth, itemsOf, iterate, markOf, textsOf } from '../values/convert.ts';
import { createList, listOf, manyOf } from '../values/lists.ts';
import type { CallArguments, Slot, Value } from '../values/types.ts';
import { ABSENT, EITHER, gather, is, orElse, present, sole, UNKNOWN } from '../values/value.ts';
import { formatBraces, formatPercent } from './formats.ts';
import { findAll, replacePattern } from './patterns.ts';
import type { Table } from './table.ts';

export type TextMethod = (text: string, given: CallArguments) => Value;

const ifKnown =
  (method: TextMethod): TextMethod =>
  (text, given) =>
    isKnown(text) ? method(text, given) : [standIn([text])];
/** The patterns know only ASCII. */
const test =
  (pattern: RegExp): TextMethod =>
  (text) =>
    /^[\t-~]*$/.test(text) ? [pattern.test(text)] : EITHER;

export const TEXT_METHODS: Table<TextMethod> = {
  'lower casefold toLowerCase': (text) => [text.toLowerCase()],
  'upper toUpperCase': (text) => [text.toUpperCase()],
  capitalize: ifKnown((text) => [text.slice(0, 1).toUpperCase() + text.slice(1).toLowerCase()]),
  title: ifKnown((text) => [text.toLowerCase().replaceAll(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase())]),
  'strip trim': (text, given) => strip(text, given, true, true),
  'lstrip trimStart': (text, given) => strip(text, given, true, false),
  'rstrip trimEnd': (text, given) => strip(text, given, false, true),
  'encode decode toString valueOf as_posix': (text) => [text],
  isupper: test(/^[^a-z]*[A-Z][^a-z]*$/),
  islower: test(/^[^A-Z]*[a-z][^A-Z]*$/),
  isdigit: test(/^\d+$/),
  isalpha: test(/^[a-z]+$/i),
  'startswith startsWith': (text, given) =>
    hasEnd(text, given, (whole, part) => whole.startsWith(part), /^[^\uFDD1-\uFDEF]*/),
  'endswith endsWith': (text, given) =>
    hasEnd(text, given, (whole, part) => whole.endsWith(part), /(?<![^\uFDD1-\uFDEF])[^\uFDD1-\uFDEF]*$/),
  includes: (text, given) => (given.slots.length > 1 ? EITHER : contains([text], first(given))),
  removeprefix: (text, given) =>
    withKnown(text, given, (part) => [text.startsWith(part) ? text.slice(part.length) : text]),
  removesuffix: (text, given) =>
    withKnown(text, given, (part) => [text.endsWith(part) ? text.slice(0, text.length - part.length) : text]),
  partition: (text, given) =>
    withKnown(text, given, (part) => {
      const at = text.indexOf(part);
      return at === -1
        ? listOf([text], [''], [''])
        : listOf([text.slice(0, at)], [part], [text.slice(at + part.length)]);
    }),
  replace: (text, given) => replace(text, given, isPython()),
  match: (text, given) => findAll(first(given), text),
  replaceAll: (text, given) => replace(text, given, true),
  split: (text, given) => splitText(text, given),
  splitlines: ifKnown(splitLines),
  join: (text, given) =>
    isPython() && !isGap(text) ? joinItems(first(given), text) : [markOf([text, ...first(given)])],
  concat: (text, { slots }) =>
    slots.reduce<readonly string[]>((texts, { value }) => concatenate(texts, textsOf(value)), [text]),
  charAt: (text, given) => orElse(getMember([text], first(given), true), ['']),
  slice: (text, given) => sliceText(text, first(given), argument(given, 1)),
  substring: (text, given) => {
    // It differs from `slice` where a bound is negative or the two are in the wrong order.
    const [start, end] = [sole(first(given)), sole(orElse(argument(given, 1), [Infinity]))].map(Number);
    return sliceText(text, start! >= 0 && start! <= end! ? first(given) : UNKNOWN, argument(given, 1));
  },
  'format format_map': formatBraces,
  '%': formatPercent,
};

export const TEXT_PROPERTIES: Table<(text: string) => Value> = {
  length: (text) => (isKnown(text) ? [text.length] : UNKNOWN),
  parent: (text) => [folderOf(text)],
  parents: (text) =>
    listOf(...[1, 2, 3, 4, 5, 6, 7].map((count) => [Array.from({ length: count }).reduce(folderOf, text)])),
  name: (text) => [path.basename(text)],
  'value href': (text) => [text],
  pathname: (text) => [text.replace(/^\w+:\/\/[^/]*([^?#]*).*/s, (_, route) => route || '/')],
};

export function folderOf(text: string): string {
  return isKnown(path.basename(text)) ? path.dirname(text) : GAP;
}

function withKnown(text: string, given: CallArguments, method: (part: string) => Value): Value {
  return gather(textsOf(first(given)), (part) => (isKnown(text + part) ? method(part) : [standIn([text])]));
}

function strip(text: string, given: CallArguments, isAtStart: boolean, isAtEnd: boolean): Value {
  return gather(textsOf(orElse(first(given), [' \t\r\n'])), (dropped) => {
    const isKept = text.split('').map((character) => !dropped.includes(character));
    const [from, to] = [isAtStart ? isKept.indexOf(true) : 0, isAtEnd ? isKept.lastIndexOf(true) + 1 : undefined];
    spend(text.length / 8);
    return [isKnown(dropped) ? text.slice(from === -1 ? text.length : from, to) : standIn([text])];
  });
}

function hasEnd(
  text: string,
  given: CallArguments,
  has: (whole: string, part: string) => boolean,
  knownEnd: RegExp,
): Value {
  const known = knownEnd.exec(text)?.[0] ?? '';
  return gather(given.slots.length === 1 ? first(given) : UNKNOWN, (atom) => {
    const parts = textsOf(is(atom, 'list') ? itemsOf([atom]) : [atom]);
    const isFixed =
      !is(atom, 'list') ||
      iterate([atom]).every(
        (slots, index) => index === 0 && slots.every((slot) => !slot.isMany && slot.value.length === 1),
      );
    const found = parts.some((part) => isKnown(part) && has(known, part));
    return fromTruth(found ? isFixed || undefined : isKnown(text + parts.join('')) ? false : undefined);
  });
}

function replace(text: string, given: CallArguments, isEverywhere: boolean): Value {
  return gather(first(given), (old) => {
    if (typeof old !== 'string' || !isKnown(old) || given.slots.length > 2) {
      return replacePattern([old], argument(given, 1), text);
    }
    return gather(textsOf(argument(given, 1)), (next) => {
      const pieces = text.split(old);
      spend((pieces.length * next.length) / 16);
      return [isEverywhere ? pieces.join(next) : text.replace(old, () => next)];
    });
  });
}

function splitText(text: string, given: CallArguments): Value {
  const separators = argument(given, 0, 'sep');
  const most = argument(given, 1, 'maxsplit');
  const separator = present(separators).length === 0 && isPython() ? /\s+/ : sole(separators);
  const isPlain = typeof separator === 'string' ? most === ABSENT || typeof sole(most) === 'number' : most === ABSENT;
  if (!isPlain || (typeof separator !== 'string' && typeof separator !== 'object')) {
    return manyOf([standIn([text])]);
  }
  let pieces = typeof separator === 'string' ? text.split(separator) : text.split(separator).filter(Boolean);
  const count = sole(most) as number;
  if (count >= 0 && pieces.length > count) {
    pieces = [...pieces.slice(0, count), ...(isPython() ? [pieces.slice(count).join(separator as string)] : [])];
  }
  return [createList([pieces.flatMap(toSlots)])];
}

function splitLines(text: string, given: CallArguments): Value {
  if (allValues(given).length > 0) {
    return manyOf([standIn([text])]);
  }
  const lines = text.split(/\r\n?|\n/);
  return listOf(...(lines.at(-1) === '' ? lines.slice(0, -1) : lines).map((line) => [line]));
}

/** An unknown stretch may hold separators. */
export function toSlots(piece: string): Slot[] {
  const more = { value: [standIn([piece])], isMany: true };
  return isKnown(piece) ? [{ value: [piece] }] : isGap(piece) ? [more] : [{ value: [piece] }, more];
}

export function joinItems(items: Value, separator: string, change = (text: string) => text): Value {
  return gather(iterate(items), (slots) =>
    slots.reduce<readonly string[]>(
      (texts, { value, isMany }, index) => {
        const next = isMany ? [standIn([separator, ...textsOf(value).map(change)])] : textsOf(value).map(change);
        return concatenate(index === 0 ? texts : texts.map((text) => text + separator), next);
      },
      [''],
    ),
  );
}

export function sliceText(text: string, from: Value, to: Value): Value {
  const [start, end] = [from, to].map((bound) => (present(bound).length === 0 ? undefined : (sole(bound) ?? GAP)));
  // A few characters from either end are how scripts show which key is in use.
  const isShortStart = start === undefined && Number(end) > 0 && Number(end) <= 8;
  const isShortEnd = end === undefined && Number(start) < 0 && Number(start) >= -8;
  if (isGap(text) && (isShortStart || isShortEnd)) {
    return UNKNOWN;
  }
  return isKnown(`${text}${start}${end}`) ? [text.slice(start as number, end as number)] : [standIn([text])];
}
