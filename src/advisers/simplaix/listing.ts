import { isSent } from '../sent.ts';
import type { Listing } from '../types.ts';
import { because } from './reasons.ts';

/** Whoever holds this token can answer the agent's own confirmations. */
export const tokenVariable = 'SIMPLAIX_AGENT_RUNTIME_TOKEN';

export const simplaix: Listing = {
  name: 'simplaix',
  title: { en: 'Simplaix', zh: 'Simplaix' },
  fix: because('fix'),
  isOn: (settings) => settings.simplaix !== undefined,
  wants: (settings, call) => isSent(settings.simplaix!, call),
  listSecrets: (settings, env) => [settings.simplaix?.token, env[tokenVariable]?.trim()],
  pair: async (settings, env, person) =>
    (await import('./pairing.ts')).requestPairingLink(settings.simplaix!, person, { env }),
  load: async (settings, { env }) => (await import('./adviser.ts')).createSimplaixClient(settings.simplaix!, { env }),
};
