import type { Effect } from '../types.ts';
import { aliyun } from './data.ts';
import { lazily, listNames, splitName } from './names.ts';

export type Judged = { effect: Effect; reason: string };

type Kind = 'read' | 'test' | 'write' | 'issue' | 'destructive' | 'secret';
type Verb = { word: string; kind: Kind; start: number; end: number };

const kinds: Kind[] = ['read', 'test', 'write', 'issue', 'destructive', 'secret'];
const unrecognised: Judged = { effect: 'write', reason: 'Its name is not known to be a read.' };

const tables = lazily(() => {
  const { lexicon } = aliyun;
  const set = (name: keyof typeof lexicon) => new Set(listNames(lexicon[name]));
  return {
    verbs: new Map(kinds.flatMap((kind) => listNames(lexicon[kind]).map((verb) => [verb, kind] as const))),
    alwaysVerbs: set('alwaysVerbs'),
    destructiveAnywhere: set('destructiveAnywhere'),
    modifiers: set('modifiers'),
    namespaces: set('namespaces'),
    conjunctions: set('conjunctions'),
    prepositions: set('prepositions'),
    fillers: set('fillers'),
    secretNouns: set('secretNouns'),
    harmlessNouns: set('harmlessNouns'),
  };
});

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

function findVerb(words: string[], verbLast: boolean): Verb | undefined {
  const { modifiers, namespaces, alwaysVerbs, conjunctions, destructiveAnywhere } = tables();
  const start = Math.max(
    words.findIndex((word, index) => verbAt(words, index) || !(modifiers.has(word) || namespaces.has(word))),
    0,
  );
  const leading = verbAt(words, start);

  // After a leading verb the other words are its object, as in `DescribeDeleteProtection`, unless joined by "and".
  const verbs = leading ? [leading] : [];
  const criteria = words.includes('by') ? words.indexOf('by') : words.length;
  for (let index = leading?.end ?? start; index < words.length; index++) {
    const counts =
      !leading ||
      verbLast ||
      (conjunctions.has(words[index - 1]!) && index < criteria) ||
      (destructiveAnywhere.has(words[index]!) && index === words.length - 1 && mayBeNoun(leading));
    const verb = counts ? verbAt(words, index) : undefined;
    if (verb) {
      verbs.push(verb);
      index = verb.end - 1;
    }
  }

  const change = verbs.find((verb) => verb.kind === 'destructive') ?? verbs.find((verb) => !isReading(verb));
  if (change || leading) {
    return change ?? leading;
  }

  // In `FrobnicateAccessList` the last word is a noun, and the verb is one that we do not know.
  const nounsComeFirst = verbLast || namespaces.has(words[0] ?? '');
  return verbs.find((verb) => alwaysVerbs.has(verb.word) || (nounsComeFirst && verb.end === words.length));
}

// Two words may be one verb: `ReInit`, `CheckIn`, `PreCheck`.
function verbAt(words: string[], start: number): Verb | undefined {
  const { verbs } = tables();
  for (let end = Math.min(start + 2, words.length); end > start; end--) {
    const word = end === start + 2 ? words[start]! + words[start + 1]! : words[start]!;
    const kind = verbs.get(word);
    if (kind) {
      return { word, kind, start, end };
    }
  }

  return undefined;
}

function mayBeNoun(verb: Verb): boolean {
  return verb.kind !== 'test' && !tables().alwaysVerbs.has(verb.word);
}

function isReading({ kind }: Verb): boolean {
  return kind === 'read' || kind === 'test';
}
