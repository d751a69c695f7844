// kubectl and helm share a parser, cobra, and the meaning of `--help` and `--dry-run`.
import { type Arguments, readArguments } from '../../grammar/arguments.ts';
import { type Command, findCommand } from '../../grammar/commands.ts';
import { createDraft, type Draft, passAsRead, raise } from '../../grammar/draft.ts';
import { findShift, isOn } from '../../grammar/flags.ts';
import type { Grammar } from '../../grammar/grammar.ts';
import { lookUp } from '../../grammar/names.ts';
import { because, help, unknownAction } from '../../grammar/reasons.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { isListed, listNames } from '../../text/lists.ts';
import { kubectl } from './grammars.ts';

type OwnFlags = { switches?: string; short?: Record<string, string> };
type CobraGrammar = Grammar & {
  own: {
    globalSwitches: string;
    flagsOf: Record<string, OwnFlags>;
    /** For each setting of the connection, the flags and then the variables that give it. */
    connection: Record<string, string>;
    dryRuns: string[];
    steeringFlags: string;
  };
};

export type CommandLine = {
  invocation: Invocation;
  machine: Machine;
  grammar: CobraGrammar;
  parsed: Arguments;
  command: Command;
  /** The command's first word. */
  verb: string;
  /** A flag that the grammar does not list may have taken one of the operands. */
  isShifted: boolean;
};

const variants = new Map<OwnFlags, CobraGrammar>();

export function readCommandLine(
  words: readonly Word[],
  general: CobraGrammar,
  { invocation, machine }: Pick<CommandLine, 'invocation' | 'machine'>,
): CommandLine {
  const first = readArguments(words, general);
  const grammar = chooseGrammar(general, first[0].operands[0]?.text ?? '');
  const readings = grammar === general ? first : readArguments(words, grammar);
  const [parsed] = readings;
  const command = findCommand(readings, grammar) ?? { ...unknownAction, length: 1 };
  const line = {
    invocation,
    machine,
    grammar,
    parsed,
    command,
    verb: parsed.operands[0]?.text ?? '',
    isShifted: readings.length > 1,
  };

  // A plugin gets `--help` like any other word.
  if (command.effect !== 'unknown' && isSurely(line, 'help')) {
    line.command = { ...help, length: command.length, local: true };
  } else if (findShift(parsed)) {
    line.command = { effect: 'unknown', reason: kubectl.because('unquoted'), length: Math.min(command.length, 1) };
  } else if (mayHideCommand(line)) {
    line.command = { effect: 'unknown', reason: kubectl.because('flag-first'), length: command.length };
  }

  return line;
}

/** Whether a switch is on, and no unknown word can cancel it. */
export function isSurely({ parsed, grammar }: CommandLine, name: string, values?: RegExp): boolean {
  return isOn(parsed, name, grammar, values) && !parsed.open && !parsed.flags.some(({ value }) => value?.splits);
}

/** Whether a switch is on, or has a value that is not known. */
export function mayBeOn({ flags }: Arguments, name: string): boolean {
  const flag = flags.findLast((each) => each.name === name);
  return flag !== undefined && !/^(?:0|f|false)$/i.test(flag.value?.value ?? '');
}

export function isDryRun(line: CommandLine): boolean {
  return isListed(line.verb, line.grammar.own.dryRuns) && isSurely(line, 'dry-run', /^(?:client|server|true|t|1)$/i);
}

export function startDraft({ grammar, parsed, command }: CommandLine, isHarmless: boolean): Draft {
  const draft = createDraft(grammar.cli, parsed, command);
  draft.uncertain.service ||= command.reason.code === 'kubectl.flag-first';
  if (isHarmless && (command.effect === 'write' || command.effect === 'destructive')) {
    passAsRead(draft);
  }

  return draft;
}

/** Takes account of the flags that start another program. */
export function applySteering(draft: Draft, { grammar, parsed }: CommandLine): void {
  const name = listNames(grammar.own.steeringFlags).find((each) => mayBeOn(parsed, each));
  if (name) {
    raise(draft, 'write', because('steered', { name: `--${name}` }));
    draft.warnings.push('runs-code');
  }
}

/** From level 8 on, the bodies of responses are logged. */
export function logsBodies({ flags }: Arguments): boolean {
  return flags.some(({ name, value }) => name === 'vmodule' || (name === 'v' && !/^[0-7]$/.test(value?.value ?? '')));
}

// A few flags differ between commands, as `-f` does in `logs` and `apply`.
function chooseGrammar(general: CobraGrammar, verb: string): CobraGrammar {
  const own = lookUp(general.own.flagsOf, verb);
  if (own && !variants.has(own)) {
    const switches = listNames(own.switches);
    const flags = {
      switches: [...general.flags.switches, ...switches],
      valued: listNames(general.flags.valued).filter((name) => !switches.includes(name)),
      short: { ...general.flags.short, ...own.short },
    };
    variants.set(own, { ...general, flags });
  }

  return own ? variants.get(own)! : general;
}

// While cobra looks for the command, it knows only the global switches, and takes any other flag to have a value. So
// `helm --wait list uninstall cart` uninstalls.
function mayHideCommand({ grammar, parsed, command }: CommandLine): boolean {
  return parsed.flags.some(
    ({ name, value, position }) => !value && position < command.length && !isListed(name, grammar.own.globalSwitches),
  );
}
