import shared from '../../grammars/lexicon.json' with { type: 'json' };
import { type Grammar, perGrammar } from './grammar.ts';
import { lazily, listNames } from './names.ts';
import type { Lexicon } from './schema.ts';

type Kind = 'read' | 'test' | 'write' | 'issue' | 'destructive' | 'secret';

/** `start` and `end` are its place among the words of a name. */
export type Verb = { word: string; kind: Kind; start: number; end: number };

const kinds: Kind[] = ['read', 'test', 'write', 'issue', 'destructive', 'secret'];

export type Tables = ReturnType<typeof buildTables>;

const sharedTables = lazily(() => buildTables({}));
const ownTables = perGrammar(({ lexicon }) => buildTables(lexicon!));

/** The shared lexicon as tables, with what a grammar adds to it. */
export function tablesOf(grammar?: Grammar): Tables {
  return grammar?.lexicon ? ownTables(grammar) : sharedTables();
}

function buildTables(own: Partial<Lexicon>) {
  const set = (name: keyof Lexicon) => new Set(listNames([...shared[name], ...(own[name] ?? [])]));
  return {
    verbs: new Map([...verbsOf(shared), ...verbsOf(own)]),
    alwaysVerbs: set('alwaysVerbs'),
    finalVerbs: set('finalVerbs'),
    innerVerbs: set('innerVerbs'),
    modifiers: set('modifiers'),
    namespaces: set('namespaces'),
    conjunctions: set('conjunctions'),
    prepositions: set('prepositions'),
    fillers: set('fillers'),
    secretNouns: set('secretNouns'),
    harmlessNouns: set('harmlessNouns'),
  };
}

function verbsOf(lexicon: Partial<Lexicon>): Array<readonly [string, (typeof kinds)[number]]> {
  return kinds.flatMap((kind) => listNames(lexicon[kind]).map((verb) => [verb, kind] as const));
}

/** The verb that decides what a name does. One that changes something outweighs one that reads. */
export function findVerb(words: string[], verbLast: boolean, tables: Tables): Verb | undefined {
  const { modifiers, namespaces, innerVerbs, conjunctions, finalVerbs } = tables;
  const start = Math.max(
    words.findIndex((word, index) => verbAt(words, index, tables) || !(modifiers.has(word) || namespaces.has(word))),
    0,
  );
  const leading = verbAt(words, start, tables);

  // After a leading verb the other words are its object, as in `DescribeDeleteProtection`, unless joined by "and".
  // After "by" they are criteria, as in `ListUsersByMailAndTag`.
  const verbs = leading ? [leading] : [];
  const criteria = words.includes('by') ? words.indexOf('by') : words.length;
  for (let index = leading?.end ?? start; index < words.length; index++) {
    const counts =
      !leading ||
      verbLast ||
      (conjunctions.has(words[index - 1]!) && index < criteria) ||
      (finalVerbs.has(words[index]!) && index === words.length - 1 && mayBeNoun(leading, tables));
    const verb = counts ? verbAt(words, index, tables) : undefined;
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
  return verbs.find((verb) => innerVerbs.has(verb.word) || (nounsComeFirst && verb.end === words.length));
}

/** Two words may be one verb: `ReInit`, `CheckIn`, `PreCheck`. */
export function verbAt(words: string[], start: number, { verbs }: Tables): Verb | undefined {
  for (let end = Math.min(start + 2, words.length); end > start; end--) {
    const word = end === start + 2 ? words[start]! + words[start + 1]! : words[start]!;
    const kind = verbs.get(word);
    if (kind) {
      return { word, kind, start, end };
    }
  }

  return undefined;
}

function mayBeNoun(verb: Verb, { alwaysVerbs }: Tables): boolean {
  return verb.kind !== 'test' && !alwaysVerbs.has(verb.word);
}

export function isReading({ kind }: Verb): boolean {
  return kind === 'read' || kind === 'test';
}
