import { isSent } from '../sent.ts';
import type { Listing } from '../types.ts';
// Records hold its reasons, and are read without its code being loaded.
// oxlint-disable-next-line import/no-unassigned-import
import './reasons.ts';

export const cerone: Listing = {
  name: 'cerone',
  title: { en: 'Cerone', zh: 'Cerone' },
  fix: { en: 'Check cerone.baseUrl and cerone.apiKey.', zh: '请检查 cerone.baseUrl 和 cerone.apiKey。' },
  isOn: (settings) => settings.cerone !== undefined,
  wants: (settings, call) => isSent(settings.cerone!, call),
  listSecrets: (settings) => [settings.cerone?.apiKey],
  load: async (settings, surroundings) =>
    (await import('./adviser.ts')).createCeroneClient(settings.cerone!, surroundings),
};
