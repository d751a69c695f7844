import type { Word } from '../shell/types.ts';
import { createDraft, type Draft } from './draft.ts';
import { type Arguments, readArguments } from './arguments.ts';
import { judgeCommand } from './commands.ts';
import type { Grammar } from './schema.ts';

/** Judges a CLI that its grammar describes in full. A command that no rule names gives no draft. */
export function draftPlain(words: readonly Word[], grammar: Grammar): Draft | undefined {
  const readings = readArguments(words, grammar);
  const outcome = readings.every(asksForHelp) ? undefined : judgeCommand(readings, grammar);
  if (!outcome) {
    return undefined;
  }

  const draft = createDraft(grammar.programs[0]!, readings[0], outcome);
  draft.targets = readings[0].operands.slice(outcome.length, outcome.length + 1);
  return draft;
}

// After another flag or an unknown word, `--help` could be taken as a value.
function asksForHelp({ flags, open }: Arguments): boolean {
  return !open && flags[0]?.name === 'help';
}
