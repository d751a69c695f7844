import { type Arguments, type Flag, readArguments, type Syntax } from '../../grammar/arguments.ts';
import { findCommand } from '../../grammar/commands.ts';
import { createDraft, type Draft, passAsRead } from '../../grammar/draft.ts';
import { hasFlag } from '../../grammar/flags.ts';
import { addNotices } from '../../grammar/notices.ts';
import { help, unknownAction } from '../../grammar/reasons.ts';
import { checkSteering } from '../../grammar/steering.ts';
import { applyTransfer } from '../../grammar/transfer.ts';
import { knownStart, sliceWord, unknownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { gcloud, gsutil } from './grammars.ts';
import { applyScope } from './scope.ts';

const copies = ['cp', 'mv', 'rsync'];
const globalFlags: Syntax = { flags: gsutil.flags };
const copyFlags: Syntax = { synonyms: gsutil.synonyms, flags: { ...gsutil.own.copyFlags, unlisted: 'switch' } };
const otherFlags: Syntax = { synonyms: gsutil.synonyms, flags: { ...gsutil.own.otherFlags, unlisted: 'switch' } };

/** Judges one run of `gsutil`. */
export function draftGsutil(invocation: Invocation, machine: Machine): Draft {
  const parsed = readGsutilArguments(invocation.arguments);
  const found = findCommand([parsed], gsutil);
  const showsHelp = !parsed.open && (!found || hasFlag(parsed, 'help'));
  const command = showsHelp ? { ...help, length: found?.length ?? 0 } : (found ?? { ...unknownAction, length: 0 });
  const draft = createDraft('gsutil', parsed, command);
  draft.targets = parsed.operands.slice(command.length);
  if (copies.includes(draft.service) && !showsHelp) {
    applyTransfer(draft, parsed);
  }

  // Flags end at the first path. To `cp`, the same letter only means that nothing is overwritten.
  if (draft.service === 'rsync' && parsed.flags.some(({ name, position }) => name === 'n' && position === 1)) {
    passAsRead(draft);
  }

  applyScope(draft, parsed, invocation, machine, []);
  // gcloud's launcher starts it, so the same variables steer it.
  checkSteering(draft, parsed.flags.map(nameOption), gcloud, invocation, machine);
  addNotices(draft, parsed, gsutil, invocation);
  return draft;
}

// The letters before the command and those after it mean different things: `-h` is a header, then "human-readable".
function readGsutilArguments(words: readonly Word[]): Arguments {
  const [outer] = readArguments(words, globalFlags);
  const rest = outer.operands[0] ? words.slice(words.indexOf(outer.operands[0])) : [];
  const [inner] = readArguments(rest, otherFlags);
  const [own] = copies.includes(inner.operands[0]?.text ?? '') ? readArguments(rest, copyFlags) : [inner];
  return { ...own, flags: [...outer.flags.filter(({ position }) => position === 0), ...own.flags] };
}

// `-o Section:key=value` is checked as if it were a flag of that name.
function nameOption(flag: Flag): Flag {
  if (flag.name !== 'option' || !flag.value) {
    return flag;
  }

  const key = /^[^=]*(?==)/.exec(knownStart(flag.value))?.[0];
  return key === undefined
    ? { ...flag, name: 'credentials:host', value: unknownWord() }
    : { ...flag, name: key.replaceAll(/\s/g, ''), value: sliceWord(flag.value, key.length + 1) };
}
