// From the values that a script gives for a command to the deeds that it may be.
import { GAP, INHERITED, isGap, LOST, standIn, UNSET } from '../gaps.ts';
import { record, recordObstacle } from '../run/deeds.ts';
import { spend } from '../run/state.ts';
import type { CodeWord } from '../types.ts';
import { textsOf } from '../values/convert.ts';
import type { Slot, Value } from '../values/types.ts';
import { ABSENT, present, UNKNOWN } from '../values/value.ts';
import { listSurroundings } from './process.ts';

/** An option of the call that starts a program, such as `cwd`. */
export type StartOptions = (name: string) => Value;

const NO_OPTIONS: StartOptions = () => ABSENT;

const MOST_COMMANDS = 400;

/** Beyond this many, only the first words of a command are tried one by one. */
const MOST_VARIANTS = 8;

/** Notes a command that is given to a shell. */
export function runText(command: Value, options = NO_OPTIONS): Value {
  for (const text of withoutOverrides(textsOf(present(command)))) {
    const isBlank = isGap(text.trim());
    if (isBlank || text.includes(LOST)) {
      recordObstacle('program');
    }
    for (const surroundings of isBlank ? [] : listSurroundings(options('cwd'), options('env'))) {
      record({ kind: 'shell', text, input: readInput(options), ...surroundings }, namesIn(text.split(' ', 3)));
    }
  }
  return UNKNOWN;
}

/** Notes a command that is given as a list of words. */
export function startEach(layouts: ReadonlyArray<readonly Slot[]>, options = NO_OPTIONS): Value {
  for (const words of layouts.flatMap(listCommands).map(withoutUnset)) {
    const texts = words.map(({ text }) => text);
    const isBlank = isGap(texts[0]!);
    const hasLostCode = texts.some((text, index) => text.includes(LOST) && /^-\w*c$/.test(texts[index - 1] ?? ''));
    if (isBlank || hasLostCode) {
      recordObstacle('program');
    }
    for (const surroundings of isBlank ? [] : listSurroundings(options('cwd'), options('env'))) {
      record({ kind: 'program', words, input: readInput(options), ...surroundings }, namesIn(texts));
    }
  }
  return UNKNOWN;
}

/** The action and the service, by which a call is placed in the source. */
function namesIn(words: readonly string[]): string[] {
  return words.slice(1, 3).toReversed();
}

function listCommands(slots: readonly Slot[]): CodeWord[][] {
  let commands: CodeWord[][] = slots.length > 0 ? [[]] : [];
  for (const [index, { value, isMany }] of slots.entries()) {
    const all = textsOf(value);
    const texts = index === 0 ? withoutOverrides(all) : all;
    const isTried =
      !isMany && commands.length * texts.length <= Math.max(commands.length, index < 5 ? MOST_COMMANDS : MOST_VARIANTS);
    spend(commands.length * texts.length);
    commands = commands.flatMap((words) =>
      isTried ? texts.map((text) => [...words, { text }]) : [[...words, { text: standIn(texts), isMany }]],
    );
  }
  return commands;
}

/** Leaves out each `--option VALUE` whose value is an option that the script was not given. */
function withoutUnset(words: CodeWord[]): CodeWord[] {
  const isUnsetOption = (index: number) => words[index]?.text.startsWith('--') && words[index + 1]?.text === UNSET;
  return words.filter((_, index) => !isUnsetOption(index) && !isUnsetOption(index - 1));
}

// `os.environ.get("CLI", "tool")` lets an operator say where that tool is.
function withoutOverrides(texts: readonly string[]): readonly string[] {
  const kept = texts.filter((text) => (text[0] !== INHERITED && text[0] !== UNSET) || text[1] === '/');
  return kept.length > 0 ? kept : texts;
}

function readInput(options: StartOptions): string | undefined {
  const texts = textsOf(present(options('input')));
  return texts.length === 1 ? texts[0] : texts.length > 0 || present(options('stdin')).length > 0 ? GAP : undefined;
}
