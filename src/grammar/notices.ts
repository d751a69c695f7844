import type { Warning } from '../model/risk.ts';
import type { Word } from '../shell/types.ts';
import { matchesAny } from '../text/glob.ts';
import { type Arguments, type Flag, knownWord } from './arguments.ts';
import type { Draft } from './draft.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { namesSecret } from './lexicon.ts';
import { foldName, listNames, splitName } from './names.ts';

const manyTargets = 5;

const toExpression = (source: string | undefined) => (source === undefined ? undefined : new RegExp(source, 'i'));

const shownOf = perGrammar(({ shown = {}, fileFlags }) => ({
  read: toExpression(fileFlags?.read),
  write: toExpression(fileFlags?.write),
  targets: toExpression(shown.targets),
  details: toExpression(shown.details),
  code: toExpression(shown.code),
}));

const signsOf = perGrammar(({ warnings = [] }) =>
  warnings.map(({ warning, only, operations, flag, value }) => ({
    warning,
    only,
    operations: operations && listNames(operations).map(foldName),
    flag: toExpression(flag),
    value: toExpression(value),
  })),
);

/**
 * Adds what a person should see first, by the grammar's `shown` and `warnings`: what the call acts on, what decides it
 * and what is alarming about it. Call it last, once the effect is settled and the operands that are targets are in.
 */
export function addNotices(
  draft: Draft,
  parsed: Arguments,
  grammar: Grammar,
  { repeated }: { repeated: boolean },
): void {
  const { targets, details, code } = shownOf(grammar);
  const named = parsed.flags.filter(({ name, value }) => value && targets?.test(name) && !namesSecret(splitName(name)));
  const given = draft.targets.flatMap(listItems);
  draft.targets = given.concat(sortByAction(named, draft.action).flatMap(({ value }) => listItems(value!)));
  draft.files = draft.files.concat(parsed.flags.flatMap((flag) => listFiles(flag, grammar)));
  if (draft.effect === 'read') {
    return;
  }

  for (const { name, value } of parsed.flags) {
    if (value && (details?.test(name) || code?.test(name))) {
      draft.details.push({ name, value, isCode: code?.test(name) === true });
    }
  }

  const isMany = repeated || given.length >= manyTargets || hasLongList(named);
  draft.warnings = [
    ...new Set([
      ...draft.warnings,
      ...findWarnings(draft, parsed, grammar),
      ...(isMany ? (['many-targets'] as const) : []),
    ]),
  ];
}

function listFiles({ name, value }: Flag, grammar: Grammar): Draft['files'] {
  const { read, write } = shownOf(grammar);
  const access = write?.test(name) ? 'write' : read?.test(name) ? 'read' : undefined;
  if (!value || !access) {
    return [];
  }

  const parts = value.value?.split(',').map((part) => knownWord(part.slice(part.indexOf('=') + 1))) ?? [value];
  return parts.map((path) => ({ path, access }));
}

// `--InstanceId` is what `DeleteInstance` acts on, wherever it stands among the flags.
function sortByAction(flags: Flag[], action: string): Flag[] {
  const folded = foldName(action);
  const rank = ({ name }: Flag) => Number(!folded.includes(foldName(name).replace(/(?:ids?|names?)(?:\.\d+)?$/, '')));
  return flags.length > 1 ? flags.toSorted((a, b) => rank(a) - rank(b)) : flags;
}

// Five flags that each name one thing are not five targets.
function hasLongList(flags: Flag[]): boolean {
  const counts = new Map<string, number>();
  return flags.some(({ name, value }) => {
    const list = name.replace(/\.\d+$/, '');
    return counts.set(list, (counts.get(list) ?? 0) + listItems(value!).length).get(list)! >= manyTargets;
  });
}

function listItems(word: Word): Word[] {
  const items = word.items ?? (/^\[[\w\s"',.-]*\]$/.test(word.value ?? '') ? word.text.match(/[\w.-]+/g) : undefined);
  return items?.length ? items.map(knownWord) : [word];
}

function findWarnings(draft: Draft, { flags, operands }: Arguments, grammar: Grammar): Warning[] {
  const names = [`${draft.service} ${draft.action}`, ...draft.aliases].map((name) =>
    foldName(name).replace(' ', ':').replaceAll(' ', ''),
  );
  // Taking a rule or a policy away opens nothing.
  const direction = draft.effect === 'destructive' || /\b(?:revoke|detach)/i.test(draft.action) ? 'removing' : 'adding';
  const given = flags.filter(({ value }) => value?.text.toLowerCase() !== 'false');
  return signsOf(grammar)
    .filter(({ only = direction, operations, flag, value }) => {
      const fits = (word: Word | undefined) => !value || (word !== undefined && value.test(word.text));
      return (
        only === direction &&
        (!operations || names.some((name) => matchesAny(name, operations))) &&
        (flag
          ? // A value that is not known may be the alarming one.
            given.some(
              (each) => flag.test(each.name) && (fits(each.value) || (each.value && each.value.value === undefined)),
            )
          : !value || given.some((each) => fits(each.value)) || operands.some(fits))
      );
    })
    .map(({ warning }) => warning);
}
