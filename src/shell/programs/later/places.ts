import programs from '../../../../grammars/programs.json' with { type: 'json' };
import { lazily } from '../../../text/lazily.ts';
import type { AnalysisOptions } from '../../types.ts';
import type { SelfRunning } from '../schema.ts';

const SCHEDULED: SelfRunning = { by: 'scheduled job', format: 'program', path: '' };

const places = lazily(() =>
  (programs.selfRunning as SelfRunning[]).map((place) => [new RegExp(`/(?:${place.path})$`), place] as const),
);

/** Says what runs a file by itself, if anything does. */
export function findSelfRunning(
  file: string,
  { isScheduled }: Pick<AnalysisOptions, 'isScheduled'>,
): SelfRunning | undefined {
  const ending = file.slice(-300);
  return isScheduled?.(file) ? SCHEDULED : places().find(([path]) => path.test(ending))?.[1];
}
