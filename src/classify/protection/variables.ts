import { createDraft } from '../../grammar/draft.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Analysis } from '../../shell/types.ts';
import type { Located } from '../finding.ts';
import { because } from '../reasons.ts';

/** One draft for each of the shell's keys that the command may print. */
export function draftExposures({ exposures }: Analysis): Located[] {
  const first = new Map(exposures.toReversed().map(({ variable, source }) => [variable, source]));
  return [...first].map(([variable, source]): Located => {
    const reason = because('prints-variable', { variable });
    const draft = createDraft(
      'shell',
      { operands: [], flags: [], open: false },
      { effect: 'secret', reason, length: 0 },
    );
    const name = knownWord(variable);
    return [
      { ...draft, service: 'variable', action: 'read', targets: [name], operands: [variable], exposesSignIn: true },
      { program: 'printenv', arguments: [name], via: [], source },
    ];
  });
}
