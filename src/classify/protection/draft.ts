import { createDraft, type Draft } from '../../grammar/draft.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Analysis, Invocation, Word } from '../../shell/types.ts';
import type { Located } from '../finding.ts';
import { because } from '../reasons.ts';
import type { Survey } from '../survey.ts';
import type { Protected } from './locations.ts';
import type { Use } from './paths.ts';
import { findUse } from './words.ts';

const noArguments = { operands: [], flags: [], open: false };

/** The draft for a use of a protected file. */
export function draftFileUse(path: Word | undefined, access: Use['access'], { holds, provider }: Protected): Draft {
  const isRead = access === 'read';
  const reason = because(isRead ? 'reads-file' : 'changes-file', { holds });
  return {
    ...createDraft('file', noArguments, { effect: isRead ? 'secret' : 'write', reason, length: 0 }),
    service: 'file',
    action: access,
    targets: path ? [path] : [],
    operands: [path?.value],
    protection: 'ask',
    changesScope: isRead ? undefined : provider,
  };
}

/** The protected files among those that a cloud's CLI is told to read or write. */
export function draftCliFiles({ files }: Draft, { cwd, elsewhere }: Invocation, survey: Survey): Draft[] {
  return files.flatMap(({ path, access, isRecursive }) => {
    const depth = isRecursive ? 'deep' : undefined;
    const found = findUse({ word: path, access, depth }, { cwd, links: !elsewhere, survey });
    return found ? draftFileUse(path, access, found) : [];
  });
}

/** One draft for each of the shell's keys that the command may print. */
export function draftExposures({ exposures }: Analysis): Located[] {
  const first = new Map(exposures.toReversed().map(({ variable, source }) => [variable, source]));
  return [...first].map(([variable, source]): Located => {
    const reason = because('prints-variable', { variable });
    const draft = createDraft('shell', noArguments, { effect: 'secret', reason, length: 0 });
    const name = knownWord(variable);
    return [
      { ...draft, service: 'variable', action: 'read', targets: [name], operands: [variable], exposesSignIn: true },
      { program: 'printenv', arguments: [name], via: [], source },
    ];
  });
}
