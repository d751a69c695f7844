import { resetSteps } from './limits.ts';
import { resetDisk } from './state/disk.ts';
import type { AnalysisOptions } from './types.ts';
import { resetHoles } from './values/holes.ts';
import { setGuarded } from './values/mentions.ts';

/** Clears what the last command left. Analysis is synchronous, so these are kept in modules and not passed around. */
export function begin(options: AnalysisOptions): void {
  resetSteps();
  resetHoles();
  resetDisk(options.mount);
  setGuarded(options);
}
