import { knownStart, knownWord, sliceWord } from '../../grammar/words.ts';
import type { Word } from '../../shell/types.ts';
import type { CommandLine } from './command-line.ts';
import { nameKind } from './kinds.ts';
import { readManifests } from './manifests.ts';
import { readAddress } from './raw.ts';

/** Objects of one kind in one namespace, which make one operation. */
export type Objects = {
  /** Empty when it is not known. */
  kind: string;
  names: Word[];
  /** Present when the objects say so themselves. */
  namespace?: Word;
  /** The texts of their files. */
  texts: Set<string>;
};

export type Selection = {
  groups: Objects[];
  /** The files, folders and addresses that they come from. */
  sources: Word[];
  /** There may be more objects, or others. */
  hasGaps: boolean;
};

const maximumGroups = 50;

type One = { kind: string; name?: Word; namespace?: Word; texts?: string[] };

/** What a kubectl command acts on, by its operands, its files or its `--raw` address. */
export function findSubject(line: CommandLine): Selection {
  const address = readAddress(line.parsed);
  if (address) {
    return { groups: group([address]), sources: [], hasGaps: address.isUnknown };
  }

  const { objects, sources, hasGaps } = readManifests(line);
  const inFiles = objects.map(({ kind, name, namespace, texts }) => ({
    kind: nameKind(kind),
    name: knownWord(name),
    namespace: namespace === undefined ? undefined : knownWord(namespace),
    texts,
  }));
  // With a file, the operands are labels or images.
  const named = sources.length > 0 ? [] : readOperands(line);
  const groups = group([...named, ...inFiles]);
  const isOpen = hasGaps || line.isShifted || groups.length > maximumGroups;
  const listed = groups.slice(0, maximumGroups);
  // One more operation stands for whatever is not named.
  const rest = isOpen || groups.length === 0 ? [{ kind: '', names: sources, texts: new Set<string>() }] : [];
  return { groups: [...listed, ...rest], sources, hasGaps: isOpen || listed.some(({ kind }) => kind === '') };
}

function readOperands({ parsed: { operands, beforeDashes }, command, verb }: CommandLine): One[] {
  const rest = operands.slice(command.length);
  if (verb === 'create') {
    const name = (beforeDashes ?? Infinity) > command.length ? rest[0] : undefined;
    return operands[1] ? [{ kind: nameKind(operands[1].text), name }] : [];
  }

  // Labels, images and the like follow the objects, as `KEY=VALUE` or `KEY-`.
  const end = rest.findIndex((word) => knownStart(word).includes('=') || word.text.endsWith('-'));
  const [first, ...names] = end === -1 ? rest : rest.slice(0, end);
  if (!first) {
    return [];
  }

  if (first.value === undefined || first.value.includes('/')) {
    return [first, ...names].map((word) => {
      const cut = knownStart(word).indexOf('/');
      return { kind: cut === -1 ? '' : nameKind(knownStart(word).slice(0, cut)), name: sliceWord(word, cut + 1) };
    });
  }

  const kinds = [...new Set(first.value.split(',', 64).map(nameKind))];
  return kinds.flatMap((kind) => (names.length > 0 ? names.map((name) => ({ kind, name })) : { kind }));
}

function group(objects: One[]): Objects[] {
  const groups = new Map<string, Objects>();
  for (const { kind, name, texts = [], namespace: stated } of objects) {
    // What is done to a namespace is done in it.
    const namespace = kind === 'namespace' ? name : stated;
    const key = `${kind} ${namespace?.text}`;
    const found = groups.get(key) ?? { kind, names: [], namespace, texts: new Set() };
    groups.set(key, found);
    texts.forEach((text) => found.texts.add(text));
    if (name) {
      found.names.push(name);
    }
  }

  return [...groups.values()];
}
