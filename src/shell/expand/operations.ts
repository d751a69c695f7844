// The operators of `${name…}` that cut or change a value.
import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import { NAME } from '../state/keys.ts';
import { readVariable } from '../state/variables.ts';
import type { ParameterExpansionPart, ParameterOperation, ParameterSliceOperation, Word } from '../syntax/parse.ts';
import { isKnown } from '../values/holes.ts';
import { compilePattern, type Matcher } from '../values/patterns.ts';
import { EMPTY, literal, madeFrom, slice, type Value } from '../values/value.ts';
import { anyNumberOf, asOne, derive } from '../values/widen.ts';
import { evaluateSource } from './arithmetic.ts';
import { decodeEscapes, quote } from './escapes.ts';
import { UNQUOTED } from './literals.ts';
import type { Lookup } from './lookup.ts';
import { expandTemplate, expandWordParts } from './parts.ts';
import { toPattern } from './pieces.ts';
import { expandString } from './words.ts';

/** Changes one known value, or returns `undefined` where the result is not worked out. */
type Change = (value: Value) => Value | undefined;

export function applyOperation(
  part: ParameterExpansionPart,
  operation: ParameterOperation,
  lookup: Lookup,
  context: Context,
): Lookup {
  if (operation.type === 'Slice' && lookup.list) {
    return { ...lookup, choices: sliceLists(part, operation, lookup, context) };
  }
  const operands: Value[] = [];
  const change = prepareChange(operation, operands, context);
  const changeItem = (item: Value): Value => {
    if (!isKnown(item.text)) {
      const isQuoting = operation.type === 'Transform' && operation.operand.text === 'Q';
      return isQuoting ? quote(item) : { ...derive([item, ...operands], part.text), splits: item.splits };
    }
    return change(item) ?? derive([item, ...operands], part.text, 'computed');
  };
  // zsh changes an unset variable as it does an empty one.
  const unset = context.dialect === 'zsh' && !lookup.list ? [EMPTY] : [];
  return { ...lookup, choices: lookup.choices.map((items) => (items.length > 0 ? items : unset).map(changeItem)) };
}

function prepareChange(operation: ParameterOperation, operands: Value[], context: Context): Change {
  switch (operation.type) {
    case 'Slice': {
      const range = evaluateRange(operation, context);
      return (value) =>
        range && /^[ -~\n]*$/.test(value.text) ? slice(value, ...toBounds(range, value.text.length)) : undefined;
    }
    case 'Remove': {
      const pattern = solePattern(operation.operand, context);
      return (value) => withMatcher(pattern, value, (matches) => remove(value, operation.operator, matches));
    }
    case 'Replace': {
      const pattern = solePattern(operation.pattern, context);
      operands.push(...expandString(operation.replacement, context));
      // `nocasematch` applies to this operator alone.
      const isPlain = operands.length === 1 && !/[&\\]/.test(operands[0]!.text) && !context.session.unusual;
      // In zsh an empty pattern matches, and single quotes may stay in the replacement.
      const differs = context.dialect === 'zsh' && (pattern === '' || operation.replacement.text.includes("'"));
      const replacement = isPlain && !differs ? operands[0] : undefined;
      return (value) =>
        replacement &&
        withMatcher(pattern, value, (matches) => replace(value, operation.operator, matches, replacement));
    }
    case 'CaseModification': {
      const pattern = operation.operand ? solePattern(operation.operand, context) : '';
      return (value) => (pattern === '' ? changeCase(value, operation.operator) : undefined);
    }
    default:
      return (value) => (operation.type === 'Transform' ? transform(value, operation.operand, context) : undefined);
  }
}

type Range = { offset: number; length: number };

function evaluateRange(operation: ParameterSliceOperation, context: Context): Range | undefined {
  const offset = operation.offset.text.trim() === '' ? 0 : evaluateSource(operation.offset, context);
  const length = operation.length ? evaluateSource(operation.length, context) : Infinity;
  return offset === undefined || length === undefined ? undefined : { offset, length };
}

function toBounds({ offset, length }: Range, size: number): [number, number] {
  const from = offset < -size ? size : Math.min(offset < 0 ? size + offset : offset, size);
  return [from, Math.max(from, length < 0 ? size + length : Math.min(size, from + length))];
}

function sliceLists(
  { parameter, prefix, index }: ParameterExpansionPart,
  operation: ParameterSliceOperation,
  { choices }: Lookup,
  context: Context,
): Value[][] {
  const range = evaluateRange(operation, context);
  return choices.map((list) => {
    const items =
      index || (!prefix && NAME.test(parameter))
        ? list
        : [asOne(readVariable('0', context).map((cell) => cell.items[0] ?? EMPTY)), ...list];
    const vague = items.findIndex((item) => item.splits);
    const reach = range && range.offset >= 0 ? range.offset + (range.length === Infinity ? 0 : range.length) : Infinity;
    return !range || (vague !== -1 && vague < reach)
      ? [anyNumberOf(list)]
      : items.slice(...toBounds(range, items.length));
  });
}

function solePattern(word: Word, context: Context): string | undefined {
  const expansions = expandWordParts(word, UNQUOTED, context);
  // In zsh, the wildcards in a variable are plain text unless an option says otherwise.
  const isUnsure =
    context.dialect === 'zsh' &&
    expansions[0]!.some(({ value, mode }) => mode === 'split' && /[*?[\\]/.test(value.text));
  return expansions.length === 1 && !isUnsure ? toPattern(expansions[0]!) : undefined;
}

function withMatcher(
  pattern: string | undefined,
  { text }: Value,
  action: (matches: Matcher) => Value | undefined,
): Value | undefined {
  const matches = pattern === undefined || text.length > 256 ? undefined : compilePattern(pattern, text);
  return matches && action(matches);
}

function remove(value: Value, operator: string, matches: Matcher): Value {
  const { text } = value;
  for (let step = 0; step <= text.length; step++) {
    const length = operator.length === 1 ? step : text.length - step;
    if (matches(operator[0] === '#' ? text.slice(0, length) : text.slice(text.length - length))) {
      return operator[0] === '#' ? slice(value, length) : slice(value, 0, text.length - length);
    }
  }
  return value;
}

function replace(value: Value, operator: string, matches: Matcher, replacement: Value): Value | undefined {
  const { text } = value;
  // What bash makes of an empty value, before or after, depends on where the word stands.
  if (text === '' && (matches('') || matches('\u007F'))) {
    return undefined;
  }
  const isAnchored = operator === '/#' || operator === '/%';
  let result = '';
  let from = 0;
  for (let start = 0; start <= (operator === '/#' ? 0 : text.length); start++) {
    const shortest = operator === '/%' ? text.length : start + (isAnchored ? 0 : 1);
    let end = text.length;
    while (end >= shortest && !matches(text.slice(start, end))) {
      end--;
    }
    if (end >= shortest) {
      spend(replacement.text.length / 16);
      result += text.slice(from, start) + replacement.text;
      from = end;
      start = operator === '//' && end > start ? end - 1 : Infinity;
    }
  }
  result += text.slice(from);
  return result === '' && text !== '' ? undefined : madeFrom([value, replacement], result);
}

function changeCase(value: Value, operator: string): Value {
  const end = operator.length === 1 ? 1 : value.text.length;
  const head = value.text.slice(0, end);
  return madeFrom([value], (operator[0] === '^' ? head.toUpperCase() : head.toLowerCase()) + value.text.slice(end));
}

function transform(value: Value, { text: letter, pos }: Word, context: Context): Value | undefined {
  if (letter === 'P') {
    expandTemplate(decodeEscapes(value) ?? literal(value.text), pos, context);
  }
  const operator = { U: '^^', u: '^', L: ',,' }[letter];
  if (operator) {
    return changeCase(value, operator);
  }
  return letter === 'Q' ? quote(value) : letter === 'E' ? decodeEscapes(value) : undefined;
}
