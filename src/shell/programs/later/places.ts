import path from 'node:path';
import programs from '../../../../grammars/programs.json' with { type: 'json' };
import { lazily } from '../../../text/lazily.ts';
import type { AnalysisOptions } from '../../types.ts';
import type { SelfRunning } from '../schema.ts';

/** What runs a file, and under which of its names. */
export type Runner = Omit<SelfRunning, 'path'> & { file: string };

const SCHEDULED = { by: 'scheduled job', format: 'program' } as const;

const places = lazily(() =>
  (programs.selfRunning as SelfRunning[]).map((place) => [new RegExp(`/(?:${place.path})$`), place] as const),
);

const HOOK_NAME = /^(?:pre|post|prepare|commit)-/;
const LONGEST_PATH = 4096;

/** Says what runs a file by itself, if anything does. */
export function findSelfRunning(file: string, options: AnalysisOptions): Runner | undefined {
  for (const name of new Set([file, ...listLinkedNames(file, options)])) {
    const place = options.isScheduled?.(name) ? SCHEDULED : findPlace(name);
    if (place) {
      return { ...place, file: name };
    }
  }
  return undefined;
}

function findPlace(file: string): SelfRunning | undefined {
  const ending = file.slice(-300);
  return places().find(([pattern]) => pattern.test(ending))?.[1];
}

// A file does not know the links to it. So those are tried that people make: `~/.bashrc` to `dotfiles/bashrc`, and a git
// hook to a script of its name.
function listLinkedNames(file: string, { followLinks, home }: AnalysisOptions): string[] {
  if (!followLinks || !path.isAbsolute(file) || file.length > LONGEST_PATH) {
    return [];
  }
  const real = followLinks(file);
  const { name } = path.parse(real);
  const guesses = HOOK_NAME.test(name)
    ? [...real.matchAll(/\//g)].map(({ index }) => `${real.slice(0, index)}/.git/hooks/${name}`)
    : [`${home}/.${name}`].filter(findPlace);
  return [real, ...guesses.filter((guess) => followLinks(guess) === real)];
}
