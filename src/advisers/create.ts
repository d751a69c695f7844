import type { Installation } from '../settings/paths.ts';
import type { Settings } from '../settings/schema.ts';
import { createAlibabaAdviser } from './alibaba/adviser.ts';
import { createCeroneAdviser } from './cerone/adviser.ts';
import { createSimplaixAdviser } from './simplaix/adviser.ts';
import type { Adviser } from './types.ts';

/** The advisers that the settings switch on. */
export function createAdvisers(
  { hitl, simplaix, cerone }: Settings,
  { env, home, dataDirectory }: Installation,
): Adviser[] {
  const advisers = [
    hitl.mode === 'off' ? undefined : createAlibabaAdviser(hitl, { home, inheritedEnv: env }),
    simplaix && createSimplaixAdviser(simplaix, { env }),
    cerone && createCeroneAdviser(cerone, { env, dataDirectory }),
  ];
  return advisers.filter((adviser) => adviser !== undefined);
}
