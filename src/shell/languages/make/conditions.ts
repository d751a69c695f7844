// `ifeq`, `ifdef` and their relatives.
import { isKnown } from '../../values/holes.ts';
import { expandAll } from './expand.ts';
import { type Makefile, splitOutside } from './makefile.ts';

/** Whether the present branch is taken, and whether an earlier one was. `undefined` cannot be told. */
export type Branch = { holds: boolean | undefined; held: boolean | undefined };

export function followCondition(keyword: string, rest: string, branches: Branch[], makefile: Makefile): void {
  const previous = keyword.startsWith('if') ? { held: false } : branches.pop();
  if (keyword === 'endif' || !previous) {
    return;
  }
  const [, test, operands = ''] =
    /^(ifn?(?:eq|def))\s*(.*)/s.exec(keyword === 'else' ? rest : `${keyword} ${rest}`) ?? [];
  const isOff = previous.held || branches.some(({ holds }) => holds === false);
  const holds = isOff ? false : test === undefined || decide(test, operands.trim(), makefile);
  // After a branch that may have been taken, this one is not sure even if its own test is.
  const isInDoubt = previous.held === undefined;
  const held = previous.held || holds || (isInDoubt ? undefined : holds);
  branches.push({ holds: isInDoubt && holds ? undefined : holds, held });
}

function decide(test: string, operands: string, makefile: Makefile): boolean | undefined {
  const [left = [], right = []] = test.endsWith('def')
    ? [readDefined(operands, makefile), ['']]
    : splitSides(operands).map((side) => expandAll(side, makefile));
  const isSure = left.length === 1 && right.length === 1 && isKnown(left[0]! + right[0]!);
  return isSure ? (left[0]!.trim() === right[0]!.trim()) === (test === 'ifeq' || test === 'ifndef') : undefined;
}

// `ifdef` looks at the text of a variable, and runs nothing in it.
function readDefined(name: string, makefile: Makefile): string[] {
  return makefile.variables.get(expandAll(name, makefile)[0]!)?.values ?? expandAll(`$(${name})`, makefile);
}

/** `(a,b)`, or `"a" "b"`. */
function splitSides(operands: string): string[] {
  return operands[0] === '('
    ? splitOutside(operands.slice(1, -1), ',', 2)
    : Array.from(operands.matchAll(/(["'])(.*?)\1/g), (match) => match[2]!);
}
