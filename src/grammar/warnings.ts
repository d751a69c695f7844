import type { Warning } from '../model/risk.ts';
import type { Word } from '../shell/types.ts';
import { listNames } from '../text/lists.ts';
import type { Arguments, Flag } from './arguments.ts';
import type { Draft } from './draft.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { createGlobTest, toExpression } from './match.ts';
import { foldName } from './names.ts';

type Sign = ReturnType<typeof signsOf>[number];

const signsOf = perGrammar(({ warnings = [] }) =>
  warnings.map(({ warning, only, operations, flag, value }) => ({
    warning,
    only,
    isOperation: operations && createGlobTest(listNames(operations).map(foldName)),
    flag: toExpression(flag),
    value: toExpression(value),
  })),
);

/** The grammar's `warnings` that hold for a call. */
export function findWarnings(draft: Draft, { flags, operands }: Arguments, grammar: Grammar): Warning[] {
  const names = [`${draft.service} ${draft.action}`, ...draft.aliases].map((name) =>
    foldName(name).replace(' ', ':').replaceAll(' ', ''),
  );
  // Taking a rule or a policy away opens nothing.
  const direction = draft.effect === 'destructive' || /\b(?:revoke|detach)/i.test(draft.action) ? 'removing' : 'adding';
  const given = flags.filter(({ value }) => value?.text.toLowerCase() !== 'false');
  return signsOf(grammar)
    .filter(
      (sign) =>
        (sign.only ?? direction) === direction &&
        (!sign.isOperation || names.some(sign.isOperation)) &&
        fitsArguments(sign, given, operands),
    )
    .map(({ warning }) => warning);
}

function fitsArguments({ flag, value }: Sign, flags: Flag[], operands: Word[]): boolean {
  if (!value) {
    return !flag || flags.some(({ name }) => flag.test(name));
  }

  // A value that is not known may be the alarming one.
  if (flag) {
    return flags.some(
      ({ name, value: word }) => word && flag.test(name) && (word.value === undefined || value.test(word.text)),
    );
  }

  return (
    flags.some(({ value: word }) => word && value.test(word.text)) || operands.some(({ text }) => value.test(text))
  );
}
