import { isSent } from '../sent.ts';
import type { Listing } from '../types.ts';
// Records hold its reasons, and are read without its code being loaded.
// oxlint-disable-next-line import/no-unassigned-import
import './reasons.ts';

/** Whoever holds this token can answer the agent's own confirmations. */
export const tokenVariable = 'SIMPLAIX_AGENT_RUNTIME_TOKEN';

export const simplaix: Listing = {
  name: 'simplaix',
  title: { en: 'Simplaix', zh: 'Simplaix' },
  fix: {
    en: 'Check simplaix.gatewayUrl and the agent runtime token, and that the agent is enabled there.',
    zh: '请检查 simplaix.gatewayUrl 和智能体运行时令牌，并确认该智能体已启用。',
  },
  isOn: (settings) => settings.simplaix !== undefined,
  wants: (settings, call) => isSent(settings.simplaix!, call),
  listSecrets: (settings, env) => [settings.simplaix?.token, env[tokenVariable]?.trim()],
  pair: async (settings, env, person) =>
    (await import('./pairing.ts')).requestPairingLink(settings.simplaix!, person, { env }),
  load: async (settings, { env }) => (await import('./adviser.ts')).createSimplaixClient(settings.simplaix!, { env }),
};
