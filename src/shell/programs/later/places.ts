import programs from '../../../../grammars/programs.json' with { type: 'json' };
import type { Context } from '../../context.ts';
import type { SelfRunning } from '../schema.ts';

const SCHEDULED: SelfRunning = { by: 'scheduler', format: 'program', path: '' };

let places: Array<[RegExp, SelfRunning]> | undefined;

/** Says what runs a file by itself, if anything does. */
export function findSelfRunning(file: string, { session }: Context): SelfRunning | undefined {
  places ??= (programs.selfRunning as SelfRunning[]).map((place) => [new RegExp(`/(?:${place.path})$`), place]);
  const ending = file.slice(-300);
  return session.options.scheduledFiles?.includes(file) ? SCHEDULED : places.find(([path]) => path.test(ending))?.[1];
}
