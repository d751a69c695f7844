import shared from '../../grammars/lexicon.json' with { type: 'json' };
import { lazily } from '../text/lazily.ts';
import { listNames } from '../text/lists.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import type { Lexicon } from './schema.ts';

const kinds = ['read', 'test', 'write', 'issue', 'destructive', 'secret'] as const;
type Kind = (typeof kinds)[number];

/** `start` and `end` are its place among the words of a name. */
export type Verb = { word: string; kind: Kind; start: number; end: number };

export type Tables = Record<Exclude<keyof Lexicon, Kind>, Set<string>> & { verbs: Map<string, Kind> };

const sharedTables = lazily(() => extend({ verbs: new Map() } as Tables, shared));
const ownTables = perGrammar(({ lexicon }) => extend(sharedTables(), lexicon!));

/** The shared lexicon as tables, with what a grammar adds to it. */
export function tablesOf(grammar?: Grammar): Tables {
  return grammar?.lexicon ? ownTables(grammar) : sharedTables();
}

function extend(base: Tables, lexicon: Partial<Lexicon>): Tables {
  const tables = { ...base, verbs: new Map(base.verbs) };
  for (const [list, lines] of Object.entries(lexicon) as Array<[keyof Lexicon, string[]]>) {
    if (isKind(list)) {
      listNames(lines).forEach((verb) => tables.verbs.set(verb, list));
    } else {
      tables[list] = new Set([...(base[list] ?? []), ...listNames(lines)]);
    }
  }

  return tables;
}

function isKind(list: string): list is Kind {
  return kinds.includes(list as Kind);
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
