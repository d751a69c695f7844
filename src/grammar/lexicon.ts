import type { Effect } from '../model/risk.ts';
import { splitName } from './names.ts';
import { findVerb, isReading, tables, type Verb, verbAt } from './verbs.ts';

export type Judged = { effect: Effect; reason: string };

const unrecognised: Judged = { effect: 'write', reason: 'Its name is not known to be a read.' };

/** What an operation does, going by the words of its name. `verbLast` is for commands that put their nouns first. */
export function judgeName(name: string, { verbLast = false } = {}): Judged {
  const words = splitName(name);
  const verb = findVerb(words, verbLast);
  if (!verb) {
    return unrecognised;
  }

  if (verb.kind === 'destructive') {
    return { effect: 'destructive', reason: `The verb "${verb.word}" deletes or overwrites.` };
  }

  if (verb.kind === 'secret' || ((verb.kind === 'read' || verb.kind === 'issue') && namesSecret(words, verb))) {
    return { effect: 'secret', reason: 'Its name says that it hands out a credential or access.' };
  }

  return isReading(verb)
    ? { effect: 'read', reason: `The verb "${verb.word}" only reads.` }
    : { effect: 'write', reason: `The verb "${verb.word}" changes or runs something.` };
}

/** The name with its verb in front, when it stands elsewhere: `OnsTopicDelete` gives `delete-ons-topic`. */
export function putVerbFirst(name: string): string[] {
  const words = splitName(name);
  const verb = findVerb(words, name.includes(' '));
  if (!verb || verb.start === 0) {
    return [];
  }

  const [before, after] = [words.slice(0, verb.start), words.slice(verb.end)];
  return [[verb.word, ...(after.length > 0 ? after : before)].join('-')];
}

/** Whether a name opens with a verb that the lexicon knows. */
export function startsWithVerb(name: string): boolean {
  return verbAt(splitName(name), 0) !== undefined;
}

/** Whether the thing that a name is about is a credential: `ClusterKubeconfig` is, `PasswordPolicy` is not. */
export function namesSecret(words: string[], verb?: Verb): boolean {
  const { prepositions, conjunctions, fillers } = tables();
  const start = verb?.end ?? 0;
  const cut = words.findIndex((word, index) => index > start && prepositions.has(word));
  let end = cut === -1 ? words.length : cut;
  if (words.some((word, index) => index < end && conjunctions.has(word) && endsInSecret(words, index))) {
    return true;
  }

  for (; end > 0; end--) {
    if (endsInSecret(words, end)) {
      return true;
    }

    if (end !== verb?.end && !fillers.has(words[end - 1]!) && !/^(?:v|\d+)$/.test(words[end - 1]!)) {
      return false;
    }
  }

  return false;
}

// The longest phrase decides, so that `next token` can be harmless while `token` is not.
function endsInSecret(words: string[], end: number): boolean {
  const { secretNouns, harmlessNouns } = tables();
  let phrase = '';
  let isSecret = false;
  for (let index = end - 1; index >= 0 && index >= end - 3; index--) {
    phrase = words[index] + phrase;
    const singular = phrase.endsWith('s') ? phrase.slice(0, -1) : phrase;
    isSecret = secretNouns.has(phrase) || secretNouns.has(singular) || (isSecret && !harmlessNouns.has(singular));
  }

  return isSecret;
}
