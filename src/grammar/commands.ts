import { memoize } from './memoize.ts';
import type { Effect } from '../model/risk.ts';
import { type Arguments, knownWord } from './arguments.ts';
import { testCondition } from './conditions.ts';
import { judgeName } from './lexicon.ts';
import { type Answer, matchWord } from './match.ts';
import type { Grammar, Rule } from './schema.ts';

export type Outcome = Omit<Rule, 'command' | 'when' | 'effect'> & {
  effect: Effect;
  /** How many operands name the command. */
  length: number;
};

type CompiledRule = { rule: Rule; command: string[][] };
type RuleTable = { all: CompiledRule[]; startingWith: (word: string) => CompiledRule[] };

const tables = new WeakMap<Grammar, RuleTable>();
const effectOrder: Effect[] = ['read', 'write', 'secret', 'unknown', 'destructive'];

/** Looks a command up in a grammar's table. Of several readings of its words, the strictest holds. */
export function judgeCommand(readings: readonly Arguments[], grammar: Grammar): Outcome | undefined {
  return strictest(readings.map((parsed) => judgeReading(parsed, grammar)).filter((outcome) => outcome !== undefined));
}

// The first rule that surely fits decides, unless an unknown word may make an earlier, stricter one fit.
function judgeReading(parsed: Arguments, grammar: Grammar): Outcome | undefined {
  const possible: Outcome[] = [];
  let certain: Outcome | undefined;
  const { all, startingWith } = tableOf(grammar);
  const first = parsed.operands[0]?.value;
  for (const compiled of first === undefined ? all : startingWith(first)) {
    const answer = testRule(compiled, parsed);
    if (answer === 'yes') {
      certain = outcomeOf(compiled, parsed);
      break;
    }

    if (answer === 'maybe') {
      possible.push(outcomeOf(compiled, parsed));
    }
  }

  const worst = strictest(possible);
  if (!worst || worst.effect === 'read') {
    return certain;
  }

  const aliases = [...possible, certain].flatMap((outcome) => outcome?.aliases ?? []);
  const isNamed = parsed.operands.slice(0, worst.length).every((word) => word.value !== undefined);
  if (certain && certain.effect !== 'read' && isNamed && (certain.protection || !worst.protection)) {
    return { ...certain, aliases };
  }

  return {
    ...worst,
    effect: 'unknown',
    reason: `A word is not known until the command runs, so this may apply: ${worst.reason}`,
    protection: worst.protection && 'ask',
    aliases,
  };
}

function tableOf(grammar: Grammar): RuleTable {
  let table = tables.get(grammar);
  if (!table) {
    const all = grammar.commands.map((rule) => ({
      rule,
      command: rule.command.split(' ').map((word) => word.split('|')),
    }));
    const startingWith = memoize((word) =>
      all.filter(({ command }) => matchWord(knownWord(word), command[0]!) !== 'no'),
    );
    table = { all, startingWith };
    tables.set(grammar, table);
  }

  return table;
}

function testRule({ rule, command }: CompiledRule, parsed: Arguments): Answer {
  let result: Answer = 'yes';
  for (const [index, patterns] of command.entries()) {
    const word = parsed.operands[index];
    const answer = word ? matchWord(word, patterns) : 'no';
    if (answer === 'no') {
      return 'no';
    }

    // A word that splits may supply the rest of the command.
    if (word?.splits) {
      return 'maybe';
    }

    result = answer === 'maybe' ? answer : result;
  }

  for (const condition of rule.when ?? []) {
    const answer = testCondition(condition, parsed, parsed.operands.slice(command.length));
    if (answer === 'no') {
      return 'no';
    }

    result = answer === 'maybe' ? answer : result;
  }

  return result;
}

function outcomeOf({ rule, command }: CompiledRule, { operands }: Arguments): Outcome {
  if (rule.effect !== 'by-name' && rule.effect !== 'by-operands') {
    const { effect, reason, protection, aliases, local, changesIdentity } = rule;
    return { effect, reason, length: command.length, aliases, protection, local, changesIdentity };
  }

  const length = rule.effect === 'by-name' ? command.length : operands.length;
  const words = operands.slice(rule.effect === 'by-name' ? length - 1 : command.length, length);
  if (words.some((word) => word.value === undefined)) {
    return { effect: 'unknown', reason: 'Its name is not known until the command runs.', length };
  }

  const { effect, reason } = judgeName(words.map((word) => word.text).join(' '), { verbLast: words.length > 1 });
  return { effect, reason: `${rule.reason} ${reason}`, length };
}

function strictest(outcomes: Outcome[]): Outcome | undefined {
  const rank = ({ effect, protection }: Outcome) =>
    effectOrder.indexOf(effect) + (protection === 'deny' ? 20 : protection ? 10 : 0);
  return outcomes.reduce<Outcome | undefined>((a, b) => (a && rank(a) >= rank(b) ? a : b), undefined);
}
