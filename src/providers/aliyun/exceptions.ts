import type { Word } from '../../shell/types.ts';
import { aliyun } from '../../grammar/data.ts';
import type { Judged } from '../../grammar/lexicon.ts';
import { type Answer, matchesAny, matchWord } from '../../grammar/match.ts';
import { foldName, listNames } from '../../grammar/names.ts';
import type { Effect } from '../../model/risk.ts';

type Exception = Judged & { names: string[]; paths: string[][] };

const reasons: Record<Effect, string> = {
  read: 'It is known to be a read that returns no credential.',
  write: 'It is known to change or run something, whatever its name suggests.',
  destructive: 'It is known to delete or overwrite data.',
  secret: 'It is known to return a credential or access.',
  unknown: 'It passes on a request that could be anything.',
};
const tables = new Map<string, Exception[]>();

/** The grammar's word on an API whose name misleads. */
export function findException(product: string, name: string): Judged | undefined {
  const folded = foldName(name);
  const fits = ({ names }: Exception) => matchesAny(folded, names);
  return exceptionsOf(foldName(product)).find(fits) ?? exceptionsOf('*').find(fits);
}

/** The same for a path that is fetched with GET. A partly unknown path that could be one is `unknown`. */
export function findPathException(product: string, segments: Word[]): Judged | undefined {
  let isPossible = false;
  for (const exception of exceptionsOf(foldName(product))) {
    const answers = exception.paths.map((path) => matchPath(segments, path));
    if (answers.includes('yes')) {
      return exception;
    }

    isPossible ||= exception.effect !== 'read' && answers.includes('maybe');
  }

  return isPossible
    ? { effect: 'unknown', reason: 'Part of its path is not known, and some such paths do more than read.' }
    : undefined;
}

// An unknown last segment in place of a fixed one may also supply those that follow.
function matchPath(segments: Word[], path: string[]): Answer {
  if (segments.length > path.length) {
    return 'no';
  }

  const answers = segments.map((segment, index) => matchWord(segment, [path[index]!]));
  if (answers.includes('no') || (segments.length < path.length && answers.at(-1) !== 'maybe')) {
    return 'no';
  }

  return answers.includes('maybe') ? 'maybe' : 'yes';
}

function exceptionsOf(product: string): Exception[] {
  if (!Object.hasOwn(aliyun.exceptions, product)) {
    return [];
  }

  let table = tables.get(product);
  if (!table) {
    table = Object.entries(aliyun.exceptions[product]!).map(([effect, lines]) => ({
      effect: effect as Effect,
      reason: reasons[effect as Effect],
      names: listNames(lines).flatMap((name) => (name.startsWith('/') ? [] : foldName(name))),
      paths: listNames(lines).flatMap((name) => (name.startsWith('/') ? [name.toLowerCase().split('/').slice(1)] : [])),
    }));
    tables.set(product, table);
  }

  return table;
}
