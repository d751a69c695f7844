import type { Effect } from '../model/risk.ts';
import { matchesAny } from '../text/glob.ts';
import { type Grammar, perGrammar } from './grammar.ts';
import { foldName, listNames } from './names.ts';
import { type Assessment, because } from './reasons.ts';

type Exception = Assessment & { names: string[]; paths: string[][] };

const tablesOf = perGrammar(() => new Map<string, Exception[]>());

/** The grammar's word on an operation whose name misleads. Dashes and letter case do not count, and `:` is a space. */
export function findException(grammar: Grammar, service: string, name: string): Assessment | undefined {
  const folded = foldName(name).replaceAll(' ', ':');
  const fits = ({ names }: Exception) => matchesAny(folded, names);
  const found = listExceptions(grammar, service).find(fits) ?? listExceptions(grammar, '*').find(fits);
  return found && { effect: found.effect, reason: found.reason };
}

/** A service's exceptions. An entry that starts with a slash is a path. */
export function listExceptions(grammar: Grammar, service: string): Exception[] {
  const key = foldName(service);
  if (!grammar.exceptions || !Object.hasOwn(grammar.exceptions, key)) {
    return [];
  }

  const tables = tablesOf(grammar);
  if (!tables.has(key)) {
    const entries = Object.entries(grammar.exceptions[key]!) as Array<[Effect, string[]]>;
    tables.set(
      key,
      entries.map(([effect, lines]) => toException(effect, listNames(lines))),
    );
  }

  return tables.get(key)!;
}

function toException(effect: Effect, entries: string[]): Exception {
  return {
    effect,
    reason: because(effect === 'unknown' ? effect : `known-${effect}`),
    names: entries.filter((name) => !name.startsWith('/')).map(foldName),
    paths: entries.filter((name) => name.startsWith('/')).map((name) => name.toLowerCase().split('/').slice(1)),
  };
}
