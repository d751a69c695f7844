import { both, type Reason } from '../model/reason.ts';
import { effects } from '../model/risk.ts';
import type { Arguments } from './arguments.ts';
import { testCondition } from './conditions.ts';
import { findShift } from './flags.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { assessName } from './lexicon.ts';
import { type Fit, matchWord } from './match.ts';
import { type Assessment, because, unknownAction } from './reasons.ts';
import type { CommandPattern } from './schema.ts';

/** A command that has been looked up. `length` is how many operands name it. */
export type Command = Assessment & Omit<CommandPattern, 'command' | 'when' | keyof Assessment> & { length: number };

/** `services` are the only first words that fit, when none of them is a glob. */
type Row = { pattern: CommandPattern; words: string[][]; services: string[] | undefined };

const rowsOf = perGrammar(({ commands }) =>
  commands.map((pattern): Row => {
    const words = (pattern.command.match(/\S+/g) ?? []).map((word) => word.split('|'));
    return { pattern, words, services: /^\s*\S*[*?]/.test(pattern.command) ? undefined : words[0] };
  }),
);

/** Looks a command up in a grammar's table. Of several readings of its words, the strictest holds. */
export function findCommand(readings: readonly Arguments[], grammar: Grammar): Command | undefined {
  return strictest(
    readings.map((parsed) => findInReading(exposeShift(parsed), grammar)).filter((command) => command !== undefined),
  );
}

function exposeShift(parsed: Arguments): Arguments {
  const shift = findShift(parsed);
  return shift ? { ...parsed, operands: [shift, ...parsed.operands] } : parsed;
}

// The first row that surely fits decides, unless an unknown word may make an earlier, stricter one fit.
function findInReading(parsed: Arguments, grammar: Grammar): Command | undefined {
  const possible: Command[] = [];
  let certain: Command | undefined;
  const service = parsed.operands[0]?.value?.trim().toLowerCase();
  const rows = rowsOf(grammar).filter(
    ({ services }) => !services || service === undefined || services.includes(service),
  );
  for (const row of rows) {
    const fit = testRow(row, parsed);
    if (fit === 'yes') {
      certain = toCommand(row, parsed, grammar);
      break;
    }

    if (fit === 'maybe' && !row.pattern.onlyIfSure) {
      possible.push(toCommand(row, parsed, grammar));
    }
  }

  const worst = strictest(possible);
  if (!worst || worst.effect === 'read') {
    return certain;
  }

  const aliases = [...possible, certain].flatMap((command) => command?.aliases ?? []);
  const isNamed = parsed.operands.slice(0, worst.length).every((word) => word.value !== undefined);
  if (certain && certain.effect !== 'read' && isNamed && (certain.protection || !worst.protection)) {
    return { ...certain, aliases };
  }

  // Where it could be any command at all, one row's reason would only mislead.
  const isAny = parsed.operands[0]?.splits === true && !worst.protection;
  const reason = isAny ? because('unknown-action') : because('unknown-word', { reason: worst.reason });
  return { ...worst, effect: 'unknown', reason, protection: worst.protection && 'ask', aliases };
}

function testRow({ pattern, words }: Row, parsed: Arguments): Fit {
  let result: Fit = 'yes';
  for (let index = 0; index < words.length; index++) {
    const word = parsed.operands[index];
    const fit = word ? matchWord(word, words[index]!) : 'no';
    if (fit === 'no') {
      return 'no';
    }

    // A word that splits may supply the rest of the command.
    if (word?.splits) {
      return 'maybe';
    }

    result = fit === 'maybe' ? fit : result;
  }

  for (const condition of pattern.when ?? []) {
    const fit = testCondition(condition, parsed, parsed.operands.slice(words.length));
    if (fit === 'no') {
      return 'no';
    }

    result = fit === 'maybe' ? fit : result;
  }

  return result;
}

function toCommand({ pattern, words }: Row, { operands }: Arguments, grammar: Grammar): Command {
  const { command, when, effect, reason: name, ...marks } = pattern;
  const reason = name === undefined ? undefined : findReason(name, grammar);
  if (effect !== 'by-name' && effect !== 'by-operands') {
    return { ...marks, effect, reason: reason ?? because(effect), length: words.length };
  }

  const length = effect === 'by-name' ? words.length : operands.length;
  const named = operands.slice(effect === 'by-name' ? length - 1 : words.length, length);
  if (named.some((word) => word.value === undefined)) {
    return { ...unknownAction, length };
  }

  const assessed = assessName(named.map((word) => word.text).join(' '), { verbLast: named.length > 1, grammar });
  return {
    ...marks,
    effect: assessed.effect,
    reason: reason ? both(reason, assessed.reason) : assessed.reason,
    length,
  };
}

// A shared reason is named by its whole code.
function findReason(name: string, grammar: Grammar): Reason {
  return name.includes('.') ? { code: name } : grammar.because(name);
}

export function strictest(commands: Command[]): Command | undefined {
  return commands.reduce<Command | undefined>((a, b) => (a && rank(a) >= rank(b) ? a : b), undefined);
}

function rank({ effect, protection }: Command): number {
  return effects.indexOf(effect) + (protection === 'deny' ? 20 : protection ? 10 : 0);
}
