import type { Context } from '../context.ts';
import { LIMITS, spend } from '../limits.ts';
import { type Cell, isArray } from '../state/cells.ts';
import { POSITIONAL } from '../state/keys.ts';
import { ownValues, readVariable } from '../state/variables.ts';
import type { Word } from '../syntax/parse.ts';
import { HOLE_START, holesIn, isKnown } from '../values/holes.ts';
import { asText, EMPTY, literal, textsOf, unknownNumber, type Value } from '../values/value.ts';
import { anyNumberOf, derive, widen } from '../values/widen.ts';
import { evaluateSource } from './arithmetic.ts';
import { expandString } from './words.ts';

/** What a parameter may hold. Unless it is a whole `list`, each choice has one item, or none when unset. */
export type Lookup = { choices: Array<readonly Value[]>; list?: '@' | '*' };

export function lookUp(name: string, index: Word | undefined, context: Context): Lookup {
  const argumentLists = () => readVariable(POSITIONAL, context).map(({ items }) => items);
  if (name === '@' || name === '*') {
    return { choices: argumentLists(), list: name };
  }
  if (name === '#') {
    return { choices: argumentLists().map((items) => [count(items, '$#')]) };
  }
  if (/^\d+$/.test(name) && Number(name) > 0) {
    return { choices: argumentLists().map((items) => itemAt(items, Number(name) - 1, `$${name}`)) };
  }

  // In zsh, `$0` is also the name of a file that is being sourced.
  const isSourceName = name === '0' && context.dialect === 'zsh' && ownValues('BASH_SOURCE', context).length > 0;
  const cells = readVariable(isSourceName ? 'BASH_SOURCE' : name, context);
  // In zsh a bare array name stands for all its items.
  const all = index ? index.text : context.dialect === 'zsh' && !isSourceName && cells.some(isList) && '*';
  if (all === '@' || all === '*') {
    return { choices: cells.map(allItems), list: all };
  }
  if (!index) {
    return {
      choices: cells.map((cell) =>
        cell.attributes.includes('A') ? byKey(cell, '0')[0]! : itemAt(cell.items, 0, `$${name}`),
      ),
    };
  }
  if (cells.every(({ attributes }) => attributes.includes('A'))) {
    const keys = expandString(index, context);
    return { choices: cells.flatMap((cell) => keys.flatMap(({ text }) => byKey(cell, text))) };
  }
  const position = evaluateSource(index, context);
  if (context.dialect === 'zsh' && !cells.every(isArray)) {
    // The subscript of a string picks characters.
    const pick = ({ items }: Cell) =>
      derive(items, `\${${name}[…]}`, textsOf(items).every(isKnown) ? 'computed' : 'opaque');
    return { choices: cells.map((cell) => [pick(cell)]) };
  }
  const isSure = (cell: Cell) => position !== undefined && context.dialect !== 'zsh' && !/[A?]/.test(cell.attributes);
  return {
    choices: cells.flatMap((cell) =>
      isSure(cell) ? [itemAt(cell.items, position!, `\${${name}[…]}`)] : anyItem(cell),
    ),
  };
}

function isList({ items, attributes }: Cell): boolean {
  return /[aA]/.test(attributes) || items.length > 1 || items[0]?.splits === true;
}

function allItems({ items, attributes }: Cell): readonly Value[] {
  if (attributes === '?') {
    return [{ ...items[0]!, splits: !isKnown(items[0]!.text) }];
  }
  return attributes.includes('A') ? unordered(items) : items;
}

function unordered(items: readonly Value[]): readonly Value[] {
  return items.length > 1 ? [{ ...anyNumberOf(items), members: items }] : items;
}

export function keysOf({ items, keys, attributes }: Cell): readonly Value[] {
  if (keys) {
    return unordered(keys.map(literal));
  }
  if (/[A?]/.test(attributes) || items.some((item) => item.splits)) {
    return items.length === 0 ? [] : [{ ...derive(items, '…', 'opaque', attributes.includes('a')), splits: true }];
  }
  return items.map((_, index) => literal(String(index)));
}

export function count(items: readonly Value[], typed: string): Value {
  spend(items.length / 32);
  return items.some((item) => item.splits) ? unknownNumber(typed) : literal(String(items.length));
}

// An item that splits moves all that follow it to unknown positions.
function itemAt(items: readonly Value[], position: number, typed: string): Value[] {
  spend(Math.min(position < 0 ? items.length : position, items.length) / 32);
  const vague = items.findIndex((item, index) => item.splits || index === position);
  if (vague === -1 || !items[vague]!.splits) {
    const item = items.at(position);
    return item ? [item] : [];
  }
  const { text, marks } = asText(items[vague]!);
  // Text before the unknown stretch belongs to the first item, and text after it to the last.
  const isFirst = position === 0 && text.indexOf(HOLE_START) === text.length - 2;
  const isLast = vague === items.length - 1 && (text.length === 2 || isFirst || holesIn(text)[0]?.origin === 'glob');
  return [isLast && position >= 0 ? { text, marks } : derive(items.slice(position < 0 ? 0 : vague), typed, 'opaque')];
}

function byKey(cell: Cell, key: string): Value[][] {
  if (!cell.keys || !isKnown(key)) {
    return key === '0' ? [[derive(cell.items, '…', 'opaque')]] : anyItem(cell);
  }
  spend(cell.keys.length / 32);
  const item = cell.items[cell.keys.indexOf(key)];
  return [item ? [item] : []];
}

// An unknown index may also be past the end.
function anyItem({ items }: Cell): Value[][] {
  const values = items.map((item) => (item.splits ? derive([item], '…', 'opaque') : item));
  return values.length > LIMITS.choices ? [[widen([...values, EMPTY])]] : [...values.map((value) => [value]), []];
}
