// `${name:-default}` and its relatives with `=`, `+` and `?`.
import type { Context } from '../context.ts';
import { recordAssignment } from '../findings.ts';
import { joinBindings } from '../state/cells.ts';
import { NAME } from '../state/keys.ts';
import { isUnusedOverride } from '../state/own-folder.ts';
import { setString, visible } from '../state/variables.ts';
import type { ParameterDefaultOperation, ParameterExpansionPart, Word } from '../syntax/parse.ts';
import { afterHole, HOLE, holesIn, holeText, soleHole } from '../values/holes.ts';
import { EMPTY } from '../values/value.ts';
import { derive } from '../values/widen.ts';
import { OPERAND, QUOTED_OPERAND, UNQUOTED } from './literals.ts';
import { type Lookup, lookUp } from './lookup.ts';
import { toExpansions } from './parameters.ts';
import { expandWordParts } from './parts.ts';
import { type Expansions, toString } from './pieces.ts';
import { isWholeOperand } from './zsh/readings.ts';

export function expandDefault(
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

  const expandOperand = () => expandOperandOf(operand, quoted, context);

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

function expandOperandOf(operand: Word, quoted: boolean, context: Context): Expansions {
  if (!quoted) {
    const quotings = context.dialect === 'zsh' && isWholeOperand(operand, context) ? [OPERAND, UNQUOTED] : [OPERAND];
    return quotings.flatMap((quoting) => expandWordParts(operand, quoting, context));
  }
  // In quotes, nothing is an empty word, unless it may come from an empty `$@`.
  return expandWordParts(operand, QUOTED_OPERAND, context).flatMap((pieces): Expansions =>
    pieces.length > 0
      ? [pieces]
      : [...(operand.text.includes('@') ? [pieces] : []), [{ value: EMPTY, mode: 'quoted' }]],
  );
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
