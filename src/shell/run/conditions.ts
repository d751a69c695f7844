// A branch is left out only when known values rule it out, as when a script dispatches on its first argument.
import type { Context, ShellCall, Status } from '../context.ts';
import { evaluate } from '../expand/arithmetic.ts';
import { UNQUOTED } from '../expand/literals.ts';
import { expandWordParts } from '../expand/parts.ts';
import { toPattern } from '../expand/pieces.ts';
import { expandString } from '../expand/words.ts';
import { nested } from '../limits.ts';
import { testScriptFile } from '../state/own-folder.ts';
import type { TestExpression, Word } from '../syntax/parse.ts';
import { HOLE, isKnown } from '../values/holes.ts';
import { compilePattern } from '../values/patterns.ts';
import type { Value } from '../values/value.ts';

export function expandPatterns(word: Word, context: Context): string[] {
  return expandWordParts(word, UNQUOTED, context).map(toPattern);
}

export function matches({ text }: Value, patterns: string[], context: Context): Status {
  const results = patterns.map((pattern) => {
    if (pattern === '*') {
      return true;
    }
    return isExact(text) && isExact(pattern) && trustsConditions(context)
      ? compilePattern(pattern, text)?.(text)
      : undefined;
  });
  return agree(results);
}

/** Other shells have builtins that set variables unseen, and some of bash's options change how words compare. */
export function trustsConditions({ session, dialect }: Context): boolean {
  return !session.unusual && (dialect === 'bash' || dialect === 'posix');
}

// Paths are modelled well enough to find a file, not to compare: `$(which x)` may be empty, and `$PWD` a link.
function isExact(text: string): boolean {
  return !text.includes('/');
}

export function runTest(expression: TestExpression, context: Context): Status {
  const result = nested(() => evaluateTest(expression, context));
  return context.dialect === 'posix' ? undefined : result;
}

function evaluateTest(expression: TestExpression, context: Context): Status {
  switch (expression.type) {
    case 'TestGroup':
      return runTest(expression.expression, context);
    case 'TestNot': {
      const status = runTest(expression.operand, context);
      return expression.negations.length % 2 === 0 ? status : not(status);
    }
    case 'TestLogical': {
      const start = context.store.point;
      const statuses = expression.operands.map((operand) => runTest(operand, context));
      context.store.revert(start, true);
      return expression.operator === '||' ? some(statuses) : not(some(statuses.map(not)));
    }
    case 'TestUnary': {
      const operands = expandString(expression.operand, context);
      return agree(operands.map((operand) => testUnary(expression.operator, operand, expression.pos, context)));
    }
    case 'TestBinary':
      return runBinaryTest(expression, context);
  }
}

function runBinaryTest(
  { operator, left, right, pos }: TestExpression & { type: 'TestBinary' },
  context: Context,
): Status {
  const subjects = expandString(left, context);
  if (/^[=!]?=$/.test(operator)) {
    const patterns = expandPatterns(right, context);
    const status = agree(subjects.map((subject) => matches(subject, patterns, context)));
    return operator === '!=' ? not(status) : status;
  }
  const others = expandString(right, context);
  for (const operand of operator in COMPARISONS ? [...subjects, ...others] : []) {
    evaluate(operand, pos, context);
  }
  return agree(subjects.flatMap((subject) => others.map((other) => compare(subject.text, operator, other.text))));
}

/** The builtins `test` and `[`. */
export function runTestBuiltin({ program, words, place }: ShellCall, context: Context): Status {
  const operands = program === '[' ? words.slice(0, -1) : words;
  const negated = operands[0]?.text === '!' && operands.length !== 3;
  const [first, second, third, ...rest] = negated ? operands.slice(1) : operands;
  let status: Status;
  if (first && second && !third) {
    status = testUnary(first.text, second, place.position, context);
  } else if (first && second && third && rest.length === 0) {
    status = compare(first.text, second.text, third.text);
    // `==` is an error in a POSIX shell, which a nested shell may be.
    status = second.text === '==' && context.dialect === 'posix' ? undefined : status;
  }
  const isMalformed = words.some((word) => word.splits) || (program === '[' && words.at(-1)?.text !== ']');
  return isMalformed ? undefined : negated ? not(status) : status;
}

function testUnary(operator: string, operand: Value, position: number, context: Context): Status {
  if (operator === '-v' && operand.text.includes('[')) {
    evaluate(operand, position, context);
  }
  const onDisk = testScriptFile(operator, operand.text, context);
  if (onDisk !== undefined) {
    return onDisk;
  }
  if (!isExact(operand.text)) {
    return undefined;
  }
  const isFilled = operand.text === '' ? false : operand.text.replace(HOLE, '') !== '' || undefined;
  return operator === '-n' ? isFilled : operator === '-z' ? not(isFilled) : undefined;
}

const COMPARISONS: Record<string, (difference: number) => boolean> = {
  '-eq': (difference) => difference === 0,
  '-ne': (difference) => difference !== 0,
  '-lt': (difference) => difference < 0,
  '-le': (difference) => difference <= 0,
  '-gt': (difference) => difference > 0,
  '-ge': (difference) => difference >= 0,
};

function compare(left: string, operator: string, right: string): Status {
  if (/^[=!]?=$/.test(operator) && isKnown(left + right) && isExact(left + right)) {
    return (left === right) === (operator !== '!=');
  }
  const areNumbers = [left, right].every((text) => /^(?:0|[1-9]\d{0,14})$/.test(text));
  return areNumbers && operator[0] === '-' ? COMPARISONS[operator]?.(Number(left) - Number(right)) : undefined;
}

function not(status: Status): Status {
  return status === undefined ? undefined : !status;
}

export function some(statuses: Status[]): Status {
  return statuses.includes(true) ? true : statuses.includes(undefined) ? undefined : false;
}

function agree(statuses: Status[]): Status {
  return statuses.every((status) => status === statuses[0]) ? statuses[0] : undefined;
}
