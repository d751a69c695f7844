import type { Variables } from '../model/action.ts';
import type { Settings } from '../settings/schema.ts';
import { alibaba } from './alibaba/listing.ts';
import { cerone } from './cerone/listing.ts';
import { simplaix } from './simplaix/listing.ts';
import type { Adviser, AdviserContext, Client, Listing } from './types.ts';

const listings: readonly Listing[] = [alibaba, simplaix, cerone];

/** The advisers that the settings switch on. None of their code is loaded until it is needed. */
export function createAdvisers(settings: Settings, context: AdviserContext): Adviser[] {
  return listings.filter(({ isOn }) => isOn(settings)).map((listing) => toAdviser(listing, settings, context));
}

/** The advisers' credentials, with which an agent could answer its own confirmations. */
export function listAdviserSecrets(settings: Settings, env: Variables): unknown[] {
  return listings.flatMap((listing) => listing.listSecrets?.(settings, env) ?? []);
}

function toAdviser(listing: Listing, settings: Settings, context: AdviserContext): Adviser {
  const { name, title, fix, pair } = listing;
  let loading: Promise<Client> | undefined;
  let client: Client | undefined;
  const load = async (): Promise<Client> => (client = await (loading ??= listing.load(settings, context)));
  return {
    name,
    title,
    fix,
    pair,
    isOptional: listing.isOptional?.(settings) ?? false,
    wants: (call) => listing.wants(settings, call),
    async consult(question, signal) {
      const opinions = await (await load()).consult(question, signal);
      return opinions.map((opinion) => ({ ...opinion, adviser: name, title }));
    },
    poll: async (handle, question) => (await load()).poll?.(handle, question),
    report: (result) => client?.report?.(result),
    probe: async () => (await load()).probe(),
  };
}
