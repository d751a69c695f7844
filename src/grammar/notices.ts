import type { Word } from '../shell/types.ts';
import type { Arguments, Flag } from './arguments.ts';
import type { Draft } from './draft.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { namesSecret } from './lexicon.ts';
import { toExpression } from './match.ts';
import { foldName, splitName } from './names.ts';
import { findWarnings } from './warnings.ts';
import { knownWord } from './words.ts';

const manyTargets = 5;

const shownOf = perGrammar(({ shown = {}, fileFlags }) => ({
  read: toExpression(fileFlags?.read),
  write: toExpression(fileFlags?.write),
  targets: toExpression(shown.targets),
  details: toExpression(shown.details),
  code: toExpression(shown.code),
}));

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
  const given = listItems(draft.targets);
  draft.targets = given.concat(listItems(sortByAction(named, draft.action).map(({ value }) => value!)));
  addFiles(draft, parsed, grammar);
  if (draft.effect === 'read') {
    return;
  }

  for (const { name, value } of parsed.flags) {
    const isCode = code?.test(name) === true;
    if (value && (isCode || details?.test(name))) {
      draft.details.push({ name, value, isCode });
    }
  }

  const warnings = draft.warnings.concat(findWarnings(draft, parsed, grammar));
  if (repeated || given.length >= manyTargets || (draft.targets.length >= manyTargets && hasLongList(named))) {
    warnings.push('many-targets');
  }

  draft.warnings = [...new Set(warnings)];
}

function addFiles(draft: Draft, { flags }: Arguments, grammar: Grammar): void {
  const { read, write } = shownOf(grammar);
  for (const { name, value } of flags) {
    const access = write?.test(name) ? 'write' : read?.test(name) ? 'read' : undefined;
    if (value && access) {
      const parts = value.value?.split(',').map((part) => knownWord(part.slice(part.indexOf('=') + 1))) ?? [value];
      parts.forEach((path) => draft.files.push({ path, access }));
    }
  }
}

// `--InstanceId` is what `DeleteInstance` acts on, wherever it stands among the flags.
function sortByAction(flags: Flag[], action: string): Flag[] {
  if (flags.length < 2) {
    return flags;
  }

  const folded = foldName(action);
  const isOwn = flags.map(({ name }) => folded.includes(foldName(name).replace(/(?:ids?|names?)(?:\.\d+)?$/, '')));
  return flags.filter((_, index) => isOwn[index]).concat(flags.filter((_, index) => !isOwn[index]));
}

// Five flags that each name one thing are not five targets.
function hasLongList(flags: Flag[]): boolean {
  const counts = new Map<string, number>();
  return flags.some(({ name, value }) => {
    const list = name.replace(/\.\d+$/, '');
    const count = (counts.get(list) ?? 0) + listItems([value!]).length;
    counts.set(list, count);
    return count >= manyTargets;
  });
}

// A JSON list, or a word that takes several values in turn, stands for its items.
function listItems(words: Word[]): Word[] {
  const all: Word[] = [];
  for (const word of words) {
    const items = word.items ?? (/^\[[\w\s"',.-]*\]$/.test(word.value ?? '') ? word.text.match(/[\w.-]+/g) : undefined);
    if (items?.length) {
      items.forEach((item) => all.push(knownWord(item)));
    } else {
      all.push(word);
    }
  }

  return all;
}
