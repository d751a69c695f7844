import type { Word } from '../../shell/types.ts';
import type { Draft } from '../../grammar/draft.ts';
import type { Protected, Use } from './paths.ts';

/** The draft for a use of a protected file. */
export function draftFileUse(path: Word | undefined, access: Use['access'], { holds, secret }: Protected): Draft {
  return {
    cli: 'file',
    service: 'file',
    action: access,
    effect: access === 'read' ? 'secret' : 'write',
    reason: `It may ${access === 'read' ? 'read' : 'change'} ${holds}.`,
    targets: path ? [path] : [],
    warnings: [],
    aliases: [],
    flags: [],
    operands: [path?.value],
    uncertain: {},
    protection: 'ask',
    changesIdentity: access === 'write' && secret,
  };
}
