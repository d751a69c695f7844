// Arithmetic matters for what it can run and assign. Only the simplest sums are worked out.
import type { Context } from '../context.ts';
import { recordBlindSpot, recordError } from '../findings.ts';
import { nested, spend } from '../limits.ts';
import { shellReason } from '../reasons.ts';
import { type Cell, itemsOf } from '../state/cells.ts';
import { readVariable, updateVariable, visible, withString } from '../state/variables.ts';
import type { Stretch } from '../syntax/unit.ts';
import { holesIn } from '../values/holes.ts';
import { slice, unknownNumber, type Value } from '../values/value.ts';
import { anyNumberOf } from '../values/widen.ts';
import { expandTemplate } from './parts.ts';

const INTEGER = /^\s*-?(?:0|[1-9]\d{0,14})\s*$/;
// Division by zero, or two operands in a row.
const ERROR = /[/%] ?0(?![\w#])|\w \w/;
const IDENTIFIER = /(?<![\w#])[A-Za-z_]\w*/g;

export function evaluateSource({ pos, end }: Stretch, context: Context): number | undefined {
  const results = expandTemplate(slice(context.unit, pos, end), pos, context).map((value) => {
    const { text } = context.unit;
    if (text.slice(pos - 3, pos) === '$((' && ERROR.test(text.slice(pos, end).replace(/\$\(.*|`.*/s, ''))) {
      recordError(shellReason('arithmeticError'), pos, context);
    }
    return evaluate(value, pos, context);
  });
  return results.length === 1 ? results[0] : undefined;
}

/** Evaluates expanded text. Bash expands subscripts in it once more, and evaluates the text of each variable it names. */
export function evaluate(
  expression: Value,
  position: number,
  context: Context,
  seen = new Set<string>(),
): number | undefined {
  const { text } = expression;
  if (INTEGER.test(text)) {
    return Number(text);
  }
  spend(1 + text.length / 8);
  if (text.includes('[')) {
    expandTemplate(expression, position, context);
  }
  const mention = holesIn(text).find((hole) => hole.mention?.call)?.mention;
  if (mention && text.length > 2 && text.includes('[')) {
    recordBlindSpot(shellReason('codeInSubscript'), mention, { unit: context.unit, position }, context);
  }

  const assigns = /(?<![=!<>])=(?!=)|<<=|>>=|\+\+|--/.test(text);
  for (const { 0: name, index } of text.matchAll(IDENTIFIER)) {
    if (!seen.has(name)) {
      seen.add(name);
      for (const item of itemsOf(visible(name, context))) {
        nested(() => evaluate(item, position, context, seen));
      }
    }
    const after = text.slice(index + name.length, index + name.length + 40);
    const isTarget =
      /^\s*(?:\[|(?:[-+*/%&|^]|<<|>>)?=(?!=)|\+\+|--|$(?<=\s{40}))/.test(after) ||
      /(?:\+\+|--)\s*$/.test(text.slice(Math.max(0, index - 40), index));
    if (assigns && isTarget) {
      assignNumber(name, after.startsWith('['), /&&|\|\||\?/.test(text), context);
    }
  }
  return assigns ? undefined : sum(text, context);
}

function assignNumber(name: string, isItem: boolean, perhaps: boolean, context: Context): void {
  const number = unknownNumber(`$${name}`);
  const update = (cell: Cell) => {
    const changed = isItem
      ? [{ ...cell, items: [anyNumberOf([...cell.items, number])], keys: undefined }]
      : withString(cell, number, context);
    return perhaps ? [cell, ...changed] : changed;
  };
  updateVariable(name, update, context);
}

// Inside a loop a known counter would only make more rounds, each with a call of its own.
function sum(text: string, context: Context): number | undefined {
  const match = /^(\w+)(?:([+-])(\w+))?$/.exec(text.length > 80 ? '' : text.trim().replace(/ ?([+-]) ?/, '$1'));
  if (!match || (match[2] && context.repeated)) {
    return undefined;
  }
  const [left, right] = [match[1]!, match[3] ?? '0'].map((operand) => {
    const cells = /^\d/.test(operand) ? [] : readVariable(operand, context);
    const digits = cells.length === 1 ? (cells[0]!.items[0]?.text ?? '0') : operand;
    return INTEGER.test(digits) ? Number(digits) : Number.NaN;
  });
  const result = match[2] === '-' ? left! - right! : left! + right!;
  return Number.isNaN(result) ? undefined : result;
}
