import { isSent } from '../sent.ts';
import type { Listing } from '../types.ts';
import { because } from './reasons.ts';

export const cerone: Listing = {
  name: 'cerone',
  title: { en: 'Cerone', zh: 'Cerone' },
  fix: because('fix'),
  isOn: (settings) => settings.cerone !== undefined,
  wants: (settings, call) => isSent(settings.cerone!, call),
  listSecrets: (settings) => [settings.cerone?.apiKey],
  load: async (settings, context) => (await import('./adviser.ts')).createCeroneClient(settings.cerone!, context),
};
