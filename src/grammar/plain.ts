import type { Word } from '../shell/types.ts';
import { type Arguments, readArguments } from './arguments.ts';
import { findCommand } from './commands.ts';
import { createDraft, type Draft } from './draft.ts';
import type { Grammar } from './grammar.ts';
import { addNotices } from './notices.ts';

/** Judges a CLI that its grammar describes in full. Help, and a command that no row names, give no draft. */
export function draftPlain(
  { arguments: words, repeated }: { arguments: readonly Word[]; repeated: boolean },
  grammar: Grammar,
  readings = readArguments(words, grammar),
): Draft | undefined {
  const command = readings.every(asksForHelp) ? undefined : findCommand(readings, grammar);
  if (!command) {
    return undefined;
  }

  const [parsed] = readings;
  const draft = createDraft(grammar.cli, parsed, command);
  draft.targets = parsed.operands.slice(command.length, command.length + 1);
  addNotices(draft, parsed, grammar, { repeated });
  return draft;
}

// After another flag or an unknown word, `--help` could be taken as a value.
function asksForHelp({ flags: [first], open }: Arguments): boolean {
  return !open && first?.name === 'help' && first.value === undefined;
}
