import type { Effect } from '../model/risk.ts';
import { getOrCreate } from '../text/lazily.ts';
import { listNames } from '../text/lists.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { createGlobTest } from './match.ts';
import { foldName, lookUp } from './names.ts';
import { type Assessment, because } from './reasons.ts';

type Exception = Assessment & { hasName(name: string): boolean; paths: string[][] };

const tablesOf = perGrammar(() => new Map<string, Exception[]>());

/** The grammar's word on an operation whose name misleads. Dashes and letter case do not count, and `:` is a space. */
export function findException(grammar: Grammar, service: string, name: string): Assessment | undefined {
  const folded = foldName(name).replaceAll(' ', ':');
  const fits = ({ hasName }: Exception) => hasName(folded);
  const found = listExceptions(grammar, service).find(fits) ?? listExceptions(grammar, '*').find(fits);
  return found && { effect: found.effect, reason: found.reason };
}

/** A service's exceptions. An entry that starts with a slash is a path. */
export function listExceptions(grammar: Grammar, service: string): Exception[] {
  const key = foldName(service);
  const listed = grammar.exceptions && lookUp(grammar.exceptions, key);
  if (!listed) {
    return [];
  }

  return getOrCreate(tablesOf(grammar), key, () =>
    Object.entries(listed).map(([effect, lines]) => toException(effect as Effect, listNames(lines))),
  );
}

function toException(effect: Effect, entries: readonly string[]): Exception {
  return {
    effect,
    reason: because(effect === 'unknown' ? effect : `known-${effect}`),
    hasName: createGlobTest(entries.filter((name) => !name.startsWith('/')).map(foldName)),
    paths: entries.filter((name) => name.startsWith('/')).map((name) => name.toLowerCase().split('/').slice(1)),
  };
}
