import { type Arguments, readArguments } from '../../grammar/arguments.ts';
import { type Command, findCommand } from '../../grammar/commands.ts';
import { createDraft, type Draft, raise } from '../../grammar/draft.ts';
import { findShift, hasSwitch, showsHelp } from '../../grammar/flags.ts';
import { addNotices } from '../../grammar/notices.ts';
import { because, help, unknownAction } from '../../grammar/reasons.ts';
import { checkSteering } from '../../grammar/steering.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { az } from './grammar.ts';
import { applyRest } from './rest.ts';
import { applyScope } from './scope.ts';
import { findByVerb } from './verb.ts';
import { expandWords } from './words.ts';

/** Judges one run of `az`. */
export function draftAz(invocation: Invocation, machine: Machine): Draft {
  const { words, files } = expandWords(invocation, machine);
  const [typed] = readArguments(words, az);
  const named = findOperation({ ...typed, operands: typed.operands.map(toLowerCase) });
  const command = showsHelp(words) ? { ...help, length: named.length } : named;
  const parsed = {
    ...typed,
    operands: typed.operands.map((word, index) => (index < command.length ? toLowerCase(word) : word)),
  };
  const draft = createDraft('az', parsed, command);
  draft.uncertain.action ||= command.effect === 'unknown';
  draft.files = files.map((path) => ({ path, access: 'read' }));
  draft.targets = parsed.operands.slice(command.length);
  if (command.reason !== help.reason) {
    if (draft.service === 'rest') {
      applyRest(draft, parsed);
    }

    applyScope(draft, parsed, invocation, machine);
    listLocalFiles(draft, parsed).forEach((file) => draft.files.push(file));
  }

  // These fetch a key or a token first, and debugging prints each response.
  if (['storage', 'acr'].includes(draft.service) && hasSwitch(parsed, 'debug')) {
    raise(draft, 'secret', because('debug', { name: '--debug' }));
  }

  checkSteering(draft, parsed.flags, az, invocation, machine);
  addNotices(draft, parsed, az, invocation);
  return draft;
}

function findOperation(parsed: Arguments): Command {
  if (findShift(parsed)) {
    return { ...unknownAction, length: Math.min(parsed.operands.length, 2) };
  }

  // A flag that is not global may have taken the command for its values.
  const isBare = parsed.operands.length === 0 && parsed.flags.every(({ name, value }) => !value || name === 'output');
  return isBare ? { ...help, length: 0 } : (findCommand([parsed], az) ?? findByVerb(parsed));
}

function toLowerCase(word: Word): Word {
  return word.value === undefined || word.value !== word.text
    ? word
    : { ...knownWord(word.value.toLowerCase()), spans: word.spans };
}

// The same flags name where a download goes, and where an upload comes from.
function listLocalFiles({ action }: Draft, { flags }: Arguments): Draft['files'] {
  const access = /download|export|backup|get-credentials/.test(action) ? 'write' : 'read';
  const names = access === 'write' ? /^(?:file|file-path|d|dest.*|path)$/ : /^(?:file|file-path|s|source|src-path)$/;
  const isRecursive = action.endsWith('-batch');
  return flags.flatMap(({ name, value }) => (value && names.test(name) ? { path: value, access, isRecursive } : []));
}
