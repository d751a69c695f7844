import { checkSize, nested, spend, spendOnText } from '../../limits.ts';
import { isKnown } from '../../values/holes.ts';
import { mayReachGuarded, oneText, unknownFrom } from '../tasks/recipes.ts';
import { applyFunction, replacePattern } from './functions.ts';
import { type Locals, type Makefile, NO_LOCALS, plain, splitOutside, splitWords } from './makefile.ts';

/** Text is expanded once for each `turn`, in which every undecided choice takes its alternative of that number. */
type Scope = {
  makefile: Makefile;
  locals: Locals;
  active: readonly string[];
  turn: { now: number; count: number; keepsAll: boolean; choices: number };
};

const MOST_TURNS = 8;
// These keep each word's unknown part in place. Any other function of unknown text is unknown.
const WORDWISE = /^(?:strip|addprefix|addsuffix|info|warning|error)$/;

/** The texts that a line may become. Alternatives that name no command are merged into one, unless it `keepsAll`. */
export function expandAll(text: string, makefile: Makefile, locals = NO_LOCALS, keepsAll = false): string[] {
  const texts = new Set<string>();
  const turn = { now: 0, count: 1, keepsAll, choices: 0 };
  for (; turn.now < Math.min(turn.count, MOST_TURNS); turn.now++) {
    texts.add(expand(text, { makefile, locals, active: [], turn }));
  }
  return [...texts];
}

function expand(text: string, scope: Scope): string {
  let result = '';
  let from = 0;
  for (let start = text.indexOf('$'); start !== -1; start = text.indexOf('$', from)) {
    const open = text[start + 1] ?? '';
    const end = open === '(' || open === '{' ? findClose(text, start + 1) : start + 1;
    const inside = end === start + 1 ? open : text.slice(start + 2, end);
    result += text.slice(from, start) + (open === '$' ? '$' : nested(() => expandReference(inside, scope)));
    from = end + 1;
    spend(1 + inside.length / 32);
    checkSize(result.length);
  }
  spendOnText(result);
  return result + text.slice(from);
}

function findClose(text: string, start: number): number {
  const [open, close] = text[start] === '(' ? '()' : '{}';
  let index = start + 1;
  for (let depth = 1; index < text.length; index++) {
    depth += text[index] === open ? 1 : text[index] === close ? -1 : 0;
    if (depth === 0) {
      break;
    }
  }
  return index;
}

function expandReference(inside: string, scope: Scope): string {
  const [, name, rest] = /^([a-z-]+)\s+([^]*)/.exec(inside) ?? [];
  if (name !== undefined) {
    return callFunction(name, rest!, scope);
  }
  const [, variable = '', from, to] = /^([^:]*)(?::([^=]*)=(.*))?/s.exec(expand(inside, scope))!;
  const value = readVariable(variable, scope);
  if (from === undefined) {
    return value;
  }
  return from.includes('%') ? replacePattern(from, to!, value) : replacePattern(`%${from}`, `%${to}`, value);
}

function readVariable(name: string, scope: Scope): string {
  const { makefile, locals, active } = scope;
  const variable = locals.get(name) ?? makefile.variables.get(name);
  if (!isKnown(name)) {
    return unknownFrom(name);
  }
  if (/^[@<^*][DF]$/.test(name)) {
    const parts = applyFunction(name[1] === 'D' ? 'dir' : 'notdir', [readVariable(name[0]!, scope)], makefile)!;
    return parts.replace(/\/(?= |$)/g, '');
  }
  if (!variable) {
    return makefile.outside.environment(name) ?? '';
  }
  // A function may call itself, but conditions that end it may be unknown.
  if (active.filter((each) => each === name).length > 3) {
    return '';
  }
  if (locals.size === 0 && makefile.expanded.has(name)) {
    return makefile.expanded.get(name)!;
  }
  const { choices } = scope.turn;
  const inner = { ...scope, active: [...active, name] };
  const text = choose(
    variable.isExpanded ? variable.values : variable.values.map((value) => expand(value, inner)),
    scope,
  );
  if (locals.size === 0 && scope.turn.choices === choices) {
    makefile.expanded.set(name, text);
  }
  return text;
}

function choose(values: readonly string[], { turn }: Scope): string {
  if (values.length === 1) {
    return values[0]!;
  }
  turn.choices++;
  if (!turn.keepsAll && !values.some(mayReachGuarded)) {
    return oneText(values);
  }
  turn.count = Math.max(turn.count, values.length);
  return values[Math.min(turn.now, values.length - 1)]!;
}

function callFunction(name: string, text: string, scope: Scope): string {
  const { makefile, locals } = scope;
  const given = splitOutside(text, ',', countArguments(name));
  const argument = (index: number, inner = scope) => expand(given[index] ?? '', inner);
  const withLocals = (pairs: Array<[string, string]>): Scope => {
    spend(locals.size / 4);
    return { ...scope, locals: new Map([...locals, ...pairs.map(([key, value]) => [key, plain(value)] as const)]) };
  };
  switch (name) {
    case 'if': {
      const condition = argument(0).trim();
      return isKnown(condition) ? argument(condition === '' ? 2 : 1) : choose([argument(1), argument(2)], scope);
    }
    case 'foreach':
      return splitWords(argument(1))
        .map((word) => argument(2, withLocals([[argument(0).trim(), word]])))
        .join(' ');
    case 'call': {
      const values = Array.from({ length: Math.max(given.length, 6) }, (_, index) => argument(index));
      return readVariable(values[0]!.trim(), withLocals(values.map((value, index) => [String(index), value])));
    }
    case 'shell':
      return makefile.outside.output(argument(0)).replaceAll('\n', ' ');
    case 'eval':
      makefile.outside.evaluate(argument(0));
      return '';
    default:
  }
  const values = given.map((_, index) => argument(index));
  if (name === 'or') {
    return values.find((value) => value.trim() !== '')?.trim() ?? '';
  }
  return (
    (WORDWISE.test(name) || values.every(isKnown) ? applyFunction(name, values, makefile) : undefined) ??
    unknownFrom(...values)
  );
}

/** A function's last argument takes the rest of the text, commas included. */
function countArguments(name: string): number {
  if (/^(?:call|or|and)$/.test(name)) {
    return Infinity;
  }
  if (/^(?:if|foreach|subst|patsubst|wordlist)$/.test(name)) {
    return 3;
  }
  return /^(?:filter|filter-out|findstring|file|addprefix|addsuffix|word)$/.test(name) ? 2 : 1;
}
