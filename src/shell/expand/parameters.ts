import type { Context } from '../context.ts';
import { recordAssignment, recordError } from '../findings.ts';
import { shellReason } from '../reasons.ts';
import { isReference, itemsOf, joinBindings } from '../state/cells.ts';
import { mayJump } from '../state/jumps.ts';
import { NAME } from '../state/keys.ts';
import { isUnusedOverride } from '../state/own-folder.ts';
import { anyValue, readVariable, setString, visible } from '../state/variables.ts';
import { type ParameterDefaultOperation, type ParameterExpansionPart, parseWord } from '../syntax/parse.ts';
import { innerUnit } from '../syntax/unit.ts';
import { afterHole, display, HOLE, holesIn, holeText, isKnown, soleHole } from '../values/holes.ts';
import { EMPTY, joinValues, literal, madeFrom, unknown, unknownNumber, type Value } from '../values/value.ts';
import { anyNumberOf, derive } from '../values/widen.ts';
import { separators } from './fields.ts';
import { OPERAND, QUOTED_OPERAND, UNQUOTED } from './literals.ts';
import { count, keysOf, type Lookup, lookUp } from './lookup.ts';
import { applyOperation } from './operations.ts';
import { expandWordParts } from './parts.ts';
import { type Expansions, listPieces, toString } from './pieces.ts';
import { isWholeOperand, readAsString, readWhole } from './zsh/readings.ts';

export function expandSimple(name: string, quoted: boolean, context: Context): Expansions {
  return toExpansions(lookUp(name, undefined, context), quoted, context);
}

export function expandParameter(part: ParameterExpansionPart, quoted: boolean, context: Context): Expansions {
  const { parameter, prefix, index, operation } = part;
  if (context.dialect === 'zsh' && (prefix === '!' || /^(?:Case|Transform|Names)/.test(operation?.type ?? ''))) {
    mayJump(context);
  }
  if (operation?.type === 'Unknown' || operation?.type === 'Names') {
    return [[{ value: { ...expandForeign(part, context), splits: true }, mode: 'split' }]];
  }
  if (prefix === '!' && (index?.text === '@' || index?.text === '*') && !operation) {
    const keys = { choices: readVariable(parameter, context).map(keysOf), list: index.text } as const;
    return toExpansions(keys, quoted, context, unsureJoiner(context));
  }

  const lookup = lookUp(parameter, index, context);
  const expansions = expandLookup(part, lookup, quoted, context);
  const strings = context.dialect === 'zsh' ? readAsString(part, lookup, quoted, context) : [];
  return strings.length > 0
    ? [...expansions, ...expandLookup(part, { choices: strings }, quoted, context)]
    : expansions;
}

function expandLookup(part: ParameterExpansionPart, found: Lookup, quoted: boolean, context: Context): Expansions {
  const { prefix, operation } = part;
  let lookup = found;
  if (prefix === '#') {
    const length = ([item = EMPTY]: Lookup['choices'][number]) =>
      /^[ -~]*$/.test(item.text) ? literal(String(item.text.length)) : unknownNumber(part.text);
    lookup = { choices: lookup.choices.map((items) => [lookup.list ? count(items, part.text) : length(items)]) };
  } else if (prefix === '!') {
    lookup = lookUpIndirectly(part, lookup, context);
  }
  if (operation?.type === 'Default') {
    return expandDefault(part, operation, lookup, quoted, context);
  }
  const result = operation ? applyOperation(part, operation, lookup, context) : lookup;
  // With an empty IFS, whether bash joins the changed items of a list differs by operator and version.
  const isErratic = operation && lookup.list && !quoted && separators(context) === '';
  if (isErratic) {
    return toExpansions({ choices: [[anyNumberOf(result.choices.flat())]], list: '@' }, quoted, context);
  }
  return toExpansions(result, quoted, context, operation && lookup.list ? unsureJoiner(context) : undefined);
}

// As one string, the items that an operator gives are joined by a space or by the first character of IFS, by no rule.
function unsureJoiner(context: Context): Value | undefined {
  return separators(context)?.[0] === ' ' ? undefined : unknown({ typed: ' ', origin: 'opaque' });
}

// Not bash, or not modelled. It may still be made from any variable that it names.
function expandForeign(part: ParameterExpansionPart, context: Context) {
  const names = part.text.slice(0, 200).match(/[A-Za-z_]\w*/g) ?? [];
  const items = names.flatMap((name) => visible(name, context)).flatMap((cell) => cell.items);
  if (part.operation?.type === 'Unknown' && (context.dialect !== 'zsh' || /\$\(|`/.test(part.text))) {
    recordError(shellReason('unknownExpansion'), part.pos, context);
  }
  const matching =
    part.operation?.type === 'Names' ? context.store.keys().filter((key) => key.startsWith(part.parameter)) : [];
  return derive([literal(part.text), ...matching.map(literal), ...items], part.text, 'opaque');
}

function lookUpIndirectly(part: ParameterExpansionPart, { choices }: Lookup, context: Context): Lookup {
  if (visible(part.parameter, context).some(isReference)) {
    return {
      choices: [[derive(itemsOf(visible(part.parameter, context)), part.text, 'opaque')]],
    };
  }
  const lookups = choices.map(([name = EMPTY]): Lookup => {
    const parsed =
      /^(?:\w+(?:\[.*\])?|[@*#])$/s.test(name.text) && isKnown(name.text) ? parseWord(`\${${name.text}}`) : undefined;
    const target = parsed?.word.parts?.[0];
    if (target?.type !== 'ParameterExpansion') {
      return { choices: [[anyValue(name, context)]] };
    }
    const unit = innerUnit(madeFrom([name], parsed!.source), { unit: context.unit, position: part.pos });
    return lookUp(target.parameter, target.index, { ...context, unit });
  });
  return { choices: lookups.flatMap((lookup) => lookup.choices), list: lookups.find((lookup) => lookup.list)?.list };
}

function expandDefault(
  part: ParameterExpansionPart,
  { operator, operand }: ParameterDefaultOperation,
  lookup: Lookup,
  quoted: boolean,
  context: Context,
): Expansions {
  const present: Lookup['choices'] = [];
  const isZsh = context.dialect === 'zsh';
  let mayBeAbsent = false;
  for (const items of lookup.choices) {
    const { text } = items[0] ?? EMPTY;
    const isAbsent = items.length === 0 || (operator[0] === ':' && items.length === 1 && text === '');
    const isVague =
      text !== '' && text.replace(HOLE, '') === '' && (items[0]!.splits || !holesIn(text).some((hole) => hole.plain));
    // `$(which x)` is modelled as a path under an unknown folder, but may find nothing.
    mayBeAbsent ||= isAbsent || isVague || /^\/bin\/[^/]*$/.test(afterHole(text) ?? '');
    // To zsh, an empty list is set, and a list of one empty item is not empty.
    if (!isAbsent || (isZsh && lookup.list && (operator[0] === ':') === (items.length === 1))) {
      present.push(items);
    }
  }
  const quotings = quoted
    ? [QUOTED_OPERAND]
    : isZsh && isWholeOperand(operand, context)
      ? [OPERAND, UNQUOTED]
      : [OPERAND];
  const expandOperand = (): Expansions =>
    quotings
      .flatMap((quoting) => expandWordParts(operand, quoting, context))
      .flatMap((pieces) => {
        const empty: Expansions = quoted && pieces.length === 0 ? [[{ value: EMPTY, mode: 'quoted' }]] : [];
        return empty.length > 0 && !operand.text.includes('@') ? empty : [pieces, ...empty];
      });

  if (operator.endsWith('+')) {
    const leavesEmpty = isZsh && quoted && lookup.list === '@' && operator === ':+';
    const nothing = toExpansions({ choices: leavesEmpty ? [[], [EMPTY]] : [[]], list: lookup.list }, quoted, context);
    const filled = present.length > 0 ? whileFilled(part, context, expandOperand) : [];
    return mayBeAbsent ? [...filled.filter(({ length }) => length > 0 || !lookup.list), ...nothing] : filled;
  }
  const defaults = mayBeAbsent ? expandOperand() : [];
  if (operator.endsWith('?')) {
    return toExpansions(present.length > 0 ? { ...lookup, choices: present } : lookup, quoted, context);
  }
  const given = present.filter(([item = EMPTY]) => !isUnusedOverride(item, operand.text, context));
  const choices = operand.text === '' ? present : given.map(asOverride);
  if (operator.endsWith('=') && mayBeAbsent && NAME.test(part.parameter)) {
    const values = defaults.map(toString);
    for (const value of values) {
      recordAssignment(part.parameter, value, context);
    }
    const all = [...choices.map(([item = EMPTY]) => item), ...values];
    setString(part.parameter, part.index || part.prefix ? [derive(all, part.text, 'computed')] : all, context);
    const assigned = lookUp(part.parameter, undefined, context);
    // zsh gives the default as typed, whatever `declare -l` makes of it.
    const hasCase = isZsh && visible(part.parameter, context).some(({ attributes }) => /[lu]/.test(attributes));
    return [...toExpansions(assigned, quoted, context), ...(hasCase ? defaults : [])];
  }
  // An unknown value already covers the empty default of `${NAME:-}`.
  const isCovered = operand.text === '' && lookup.choices.every((items) => items.length > 0);
  return isCovered
    ? toExpansions(lookup, quoted, context)
    : [...toExpansions({ ...lookup, choices }, quoted, context), ...defaults];
}

// In `${token:+--NextToken "$token"}` the variable is not empty.
function whileFilled(
  { parameter, operation }: ParameterExpansionPart,
  { store }: Context,
  expand: () => Expansions,
): Expansions {
  const binding = store.get(parameter);
  const filled = binding.filter(({ items }) => items.length !== 1 || items[0]!.text !== '');
  if (operation!.operator !== ':+' || filled.length === binding.length || filled.length === 0) {
    return expand();
  }
  store.set(parameter, filled);
  const expansions = expand();
  store.set(parameter, joinBindings(binding, store.get(parameter)));
  return expansions;
}

// In `${PYTHON:-python3}` the inherited value is the operator's own choice, not code that the command brought in.
function asOverride(items: Lookup['choices'][number]) {
  const hole = items.length === 1 ? soleHole(items[0]!.text) : undefined;
  return hole?.origin === 'inherited' ? [{ ...items[0]!, text: holeText({ ...hole, origin: 'trusted' }) }] : items;
}

function toExpansions(lookup: Lookup, quoted: boolean, context: Context, joiner?: Value): Expansions {
  if (context.dialect !== 'zsh') {
    return toPieces(lookup, quoted, context, joiner);
  }
  const between = lookup.list && unsureJoiner(context);
  return [...toPieces(lookup, quoted, context, between), ...(quoted ? [] : readWhole(lookup, between, context))];
}

function toPieces({ choices, list }: Lookup, quoted: boolean, context: Context, joiner?: Value): Expansions {
  const mode = quoted ? 'quoted' : 'split';
  return choices.map((items) => {
    if (!list) {
      return [{ value: items[0] ?? EMPTY, mode }];
    }
    if (list === '@') {
      // Unquoted, an empty item becomes an empty argument if IFS starts with anything but a blank.
      const keepsEmpty = !quoted && items.some(({ text }) => text === '') && /^\S/.test(separators(context) ?? ',');
      return listPieces(keepsEmpty ? [anyNumberOf(items)] : items, mode, joiner);
    }
    const separator = separators(context)?.slice(0, 1);
    if (!quoted && (separator === ' ' || separator === '')) {
      return listPieces(items, mode);
    }
    const joined = joinValues(items, separator ?? ' ');
    const isSure = separator !== undefined && (separator.trim() === '' || !items.some((item) => item.splits));
    return [{ value: !isSure ? derive(items, display(joined.text), 'opaque') : joined, mode }];
  });
}
