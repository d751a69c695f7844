import type { Context } from '../context.ts';
import { recordError } from '../findings.ts';
import { shellReason } from '../reasons.ts';
import { isReference, itemsOf } from '../state/cells.ts';
import { mayJump } from '../state/jumps.ts';
import { anyValue, readVariable, visible } from '../state/variables.ts';
import { type ParameterExpansionPart, parseWord } from '../syntax/parse.ts';
import { innerUnit } from '../syntax/unit.ts';
import { display, isKnown } from '../values/holes.ts';
import { EMPTY, joinValues, literal, madeFrom, unknown, unknownNumber, type Value } from '../values/value.ts';
import { anyNumberOf, derive } from '../values/widen.ts';
import { expandDefault } from './defaults.ts';
import { separators } from './fields.ts';
import { count, keysOf, type Lookup, lookUp } from './lookup.ts';
import { applyOperation } from './operations.ts';
import { type Expansions, listPieces } from './pieces.ts';
import { readAsString, readWhole } from './zsh/readings.ts';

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
  const items = names.flatMap((name) => itemsOf(visible(name, context)));
  if (part.operation?.type === 'Unknown' && (context.dialect !== 'zsh' || /\$\(|`/.test(part.text))) {
    recordError(shellReason('unknownExpansion'), part.pos, context);
  }
  const matching =
    part.operation?.type === 'Names' ? context.store.keys().filter((key) => key.startsWith(part.parameter)) : [];
  return derive([literal(part.text), ...matching.map(literal), ...items], part.text, 'opaque');
}

function lookUpIndirectly(part: ParameterExpansionPart, { choices }: Lookup, context: Context): Lookup {
  const cells = visible(part.parameter, context);
  if (cells.some(isReference)) {
    return { choices: [[derive(itemsOf(cells), part.text, 'opaque')]] };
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

export function toExpansions(lookup: Lookup, quoted: boolean, context: Context, joiner?: Value): Expansions {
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
    return [{ value: isSure ? joined : derive(items, display(joined.text), 'opaque'), mode }];
  });
}
