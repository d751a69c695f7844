import type { Grammar } from './grammar.ts';
import { splitName } from './names.ts';
import { type Assessment, because } from './reasons.ts';
import { findVerb, isReading, type Tables, tablesOf, type Verb, verbAt } from './verbs.ts';

/** What an operation does, going by the words of its name. `verbLast` is for commands that put their nouns first. */
export function assessName(
  name: string,
  { verbLast = false, grammar }: { verbLast?: boolean; grammar?: Grammar } = {},
): Assessment {
  const words = splitName(name);
  const verb = findVerb(words, verbLast, tablesOf(grammar));
  if (!verb) {
    return { effect: 'write', reason: because('not-a-read') };
  }

  if (verb.kind === 'destructive') {
    return { effect: 'destructive', reason: because('deleting-verb', { verb: verb.word }) };
  }

  if (
    verb.kind === 'secret' ||
    ((verb.kind === 'read' || verb.kind === 'issue') && namesSecret(words, grammar, verb))
  ) {
    return { effect: 'secret', reason: because('secret-name') };
  }

  return isReading(verb)
    ? { effect: 'read', reason: because('reading-verb', { verb: verb.word }) }
    : { effect: 'write', reason: because('writing-verb', { verb: verb.word }) };
}

/** The name with its verb in front, when it stands elsewhere: `OnsTopicDelete` gives `delete-ons-topic`. */
export function putVerbFirst(name: string, grammar?: Grammar): string[] {
  const words = splitName(name);
  const verb = findVerb(words, name.includes(' '), tablesOf(grammar));
  if (!verb || verb.start === 0) {
    return [];
  }

  const [before, after] = [words.slice(0, verb.start), words.slice(verb.end)];
  return [[verb.word, ...(after.length > 0 ? after : before)].join('-')];
}

/** Whether a name opens with a verb that the lexicon knows. */
export function startsWithVerb(name: string, grammar?: Grammar): boolean {
  return verbAt(splitName(name), 0, tablesOf(grammar)) !== undefined;
}

/** Whether the thing that a name is about is a credential: `ClusterKubeconfig` is, `PasswordPolicy` is not. */
export function namesSecret(words: string[], grammar?: Grammar, verb?: Verb): boolean {
  const tables = tablesOf(grammar);
  const { prepositions, conjunctions, fillers } = tables;
  const start = verb?.end ?? 0;
  const cut = words.findIndex((word, index) => index > start && prepositions.has(word));
  let end = cut === -1 ? words.length : cut;
  if (words.some((word, index) => index < end && conjunctions.has(word) && endsInSecret(words, index, tables))) {
    return true;
  }

  for (; end > 0; end--) {
    if (endsInSecret(words, end, tables)) {
      return true;
    }

    if (end !== verb?.end && !fillers.has(words[end - 1]!) && !/^(?:v|\d+)$/.test(words[end - 1]!)) {
      return false;
    }
  }

  return false;
}

// The longest phrase decides, so that `next token` can be harmless while `token` is not.
function endsInSecret(words: string[], end: number, { secretNouns, harmlessNouns }: Tables): boolean {
  let phrase = '';
  let isSecret = false;
  for (let index = end - 1; index >= 0 && index >= end - 3; index--) {
    phrase = words[index] + phrase;
    const singular = phrase.endsWith('s') ? phrase.slice(0, -1) : phrase;
    isSecret = secretNouns.has(phrase) || secretNouns.has(singular) || (isSecret && !harmlessNouns.has(singular));
  }

  return isSecret;
}
