import type { Context } from '../context.ts';
import { expandString } from '../expand/words.ts';
import type { Point } from '../state/store.ts';
import type { Case, Word } from '../syntax/parse.ts';
import { expandPatterns, matches, some } from './conditions.ts';
import { runStatements } from './statements.ts';

export function runCase({ word, items }: Case, context: Context): undefined {
  const { store } = context;
  let subjects = expandString(word, context);
  const isWordSure = !comparesErratically(word);
  // After `;&` into `;;&`, a subject that has matched is tested again.
  const retests = items.some(({ terminator }) => terminator === ';;&');
  const ends: Point[] = [];
  let untested: Point[] = [store.point];
  let fallen: Point[] = [];
  for (const { pattern, body, terminator } of items) {
    store.resume(untested);
    const patterns = store.reachable ? pattern.map((choice) => expandPatterns(choice, context)) : [];
    const isSure = isWordSure && !pattern.some(comparesErratically);
    const results = subjects.map((subject) =>
      isSure ? some(patterns.map((choices) => matches(subject, choices, context))) : undefined,
    );
    untested = [];
    store.park(untested);
    store.resume(results.some((result) => result !== false) ? [...fallen, ...untested] : fallen);
    fallen = [];
    runStatements(body.commands, context);
    if (terminator === ';;&') {
      store.park(untested);
    } else {
      store.park(terminator === ';&' ? fallen : ends);
      subjects = subjects.filter((_, index) => retests || results[index] !== true);
    }
    if (subjects.length === 0) {
      untested = [];
    }
  }
  store.resume([...ends, ...untested, ...fallen].toSorted((left, right) => left - right));
}

// With an empty variable, bash leaves an invisible mark in `"${x^}"y`, which then does not match `y`.
function comparesErratically({ parts = [] }: Word): boolean {
  const quoted = parts.flatMap((part) => (part.type === 'DoubleQuoted' ? part.parts : []));
  return parts.length > 1 && quoted.some((part) => part.type === 'ParameterExpansion' && part.operation);
}
