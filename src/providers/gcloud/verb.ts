import type { Arguments } from '../../grammar/arguments.ts';
import type { Command } from '../../grammar/commands.ts';
import { findException } from '../../grammar/exceptions.ts';
import { assessName, startsWithVerb } from '../../grammar/lexicon.ts';
import { createGlobTest } from '../../grammar/match.ts';
import { unknownAction } from '../../grammar/reasons.ts';
import { lazily } from '../../text/lazily.ts';
import { isListed, listNames } from '../../text/lists.ts';
import { gcloud } from './grammars.ts';

const isGroup = lazily(() => createGlobTest(listNames(gcloud.own.groups)));
const takesKind = lazily(() => createGlobTest(listNames(gcloud.own.verbsWithKinds)));

/** Judges a command by its verb. Groups come before the verb and names after it, and nothing marks which is which. */
export function findByVerb({ operands }: Arguments): Command {
  const words = operands.map(({ value }) => value);
  for (const [index, word] of words.entries()) {
    if (word === undefined) {
      return { ...unknownAction, length: index + 1 };
    }

    if (index > 0 && (index === words.length - 1 || isVerb(words, index))) {
      // In `sql export csv` and `scheduler jobs create http`, what follows the verb is still the command.
      const path = words.slice(0, index + 1).join(':');
      const length = index + (words[index + 1] !== undefined && takesKind()(path) ? 2 : 1);
      const known = findException(gcloud, words[0]!, words.slice(1, length).join(' '));
      return { ...(known ?? assessName(word, { grammar: gcloud })), length };
    }
  }

  return { ...unknownAction, length: words.length };
}

function isVerb(words: Array<string | undefined>, index: number): boolean {
  const [before, word, after] = [words[index - 1]!, words[index]!, words[index + 1]];
  if (isGroup()(word) || isListed(`${before}:${word}`, gcloud.own.groups)) {
    return false;
  }

  // Collections are plural, and after one comes another or a verb, even a verb that the lexicon lacks.
  if (!startsWithVerb(word, gcloud)) {
    return index > 1 && before.endsWith('s') && !word.endsWith('s');
  }

  // A group that is newer than this grammar may sound like a read, as in `preview-features update`.
  const mayBeGroup =
    /^(?!list|describe|get)[a-z]+-.*s$/.test(word) && assessName(word, { grammar: gcloud }).effect === 'read';
  return !(mayBeGroup && /^(?:create|delete|update|list|describe|(?:add|remove|set)-.*)$/.test(after ?? ''));
}
