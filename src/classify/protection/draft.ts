import { createDraft, type Draft } from '../../grammar/draft.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { because } from '../reasons.ts';
import type { Survey } from '../survey.ts';
import type { Protected } from './locations.ts';
import type { Use } from './paths.ts';
import { findUse } from './words.ts';

/** The draft for a use of a protected file. */
export function draftFileUse(path: Word | undefined, access: Use['access'], { holds, provider }: Protected): Draft {
  const isRead = access === 'read';
  const reason = because(isRead ? 'reads-file' : 'changes-file', { holds });
  return {
    ...createDraft(
      'file',
      { operands: [], flags: [], open: false },
      { effect: isRead ? 'secret' : 'write', reason, length: 0 },
    ),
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
    const found = findUse(
      { word: path, access, depth: isRecursive ? 'deep' : undefined },
      { cwd, links: !elsewhere, survey },
    );
    return found ? draftFileUse(path, access, found) : [];
  });
}
