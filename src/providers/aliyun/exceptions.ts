import { listExceptions } from '../../grammar/exceptions.ts';
import { type Fit, matchWord } from '../../grammar/match.ts';
import type { Assessment } from '../../grammar/reasons.ts';
import type { Word } from '../../shell/types.ts';
import { aliyun } from './grammars.ts';

/** The grammar's word on a path that is fetched with GET. A partly unknown path that could be one is `unknown`. */
export function findPathException(product: string, segments: Word[]): Assessment | undefined {
  let isPossible = false;
  for (const exception of listExceptions(aliyun, product)) {
    const fits = exception.paths.map((path) => matchPath(segments, path));
    if (fits.includes('yes')) {
      return exception;
    }

    isPossible ||= exception.effect !== 'read' && fits.includes('maybe');
  }

  return isPossible ? { effect: 'unknown', reason: aliyun.because('partial-path') } : undefined;
}

// An unknown last segment in place of a fixed one may also supply those that follow.
function matchPath(segments: Word[], path: string[]): Fit {
  if (segments.length > path.length) {
    return 'no';
  }

  const fits = segments.map((segment, index) => matchWord(segment, [path[index]!]));
  if (fits.includes('no') || (segments.length < path.length && fits.at(-1) !== 'maybe')) {
    return 'no';
  }

  return fits.includes('maybe') ? 'maybe' : 'yes';
}
