import type { Arguments } from '../../grammar/arguments.ts';
import { chooseScope, type Draft, raise } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import { because } from '../../grammar/reasons.ts';
import { knownWord, unknownStretch, unknownWord, withGaps } from '../../grammar/words.ts';
import { readSections } from '../../machine/ini.ts';
import type { Machine } from '../../machine/machine.ts';
import { isRecord } from '../../model/record.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { createFileReader } from '../../text/files.ts';

type Subscription = { id: string; name: string; isDefault: boolean };

const readSubscriptions = createFileReader((text): Subscription[] =>
  (JSON.parse(text).subscriptions ?? []).filter(isRecord).map(({ id, name, isDefault }: Record<string, unknown>) => ({
    id: String(id),
    name: String(name ?? id),
    isDefault: isDefault === true,
  })),
);

/** Gives a draft the subscription and region that the call really has. */
export function applyScope(draft: Draft, parsed: Arguments, invocation: Invocation, machine: Machine): void {
  const folder = findFolder(invocation, machine);
  const stored = machine.load(invocation, folder && `${folder}/azureProfile.json`, readSubscriptions);
  const chosen = findInIds(parsed) ?? flagValue(parsed, 'subscription');
  const typed = chosen?.value?.toLowerCase();
  const found = (Array.isArray(stored) ? stored : []).find(({ id, name, isDefault }) =>
    chosen ? id.toLowerCase() === typed || name.toLowerCase() === typed : isDefault,
  );
  chooseScope(
    draft,
    'subscription',
    chosen && found ? knownWord(found.name) : chosen,
    stored === 'unreadable' ? null : found?.name,
  );
  draft.scopeAliases = found && { subscription: found.id };

  const region = flagValue(parsed, 'location') ?? machine.variable(invocation, 'AZURE_DEFAULTS_LOCATION');
  // An existing resource stays where it is, whatever the default says.
  const settings = /\b(?:create|up)$/.test(draft.action)
    ? readSections(invocation, machine, folder && `${folder}/config`)
    : undefined;
  chooseScope(
    draft,
    'region',
    region?.value ? knownWord(fold(region.value)!) : region,
    fold(settings?.get('defaults')?.get('location')),
  );
  const isMoved = invocation.env.has('AZURE_CONFIG_DIR');
  draft.signer = isMoved ? undefined : '';
  // A folder of the command's own choosing may send every call elsewhere.
  const clouds = isMoved ? readSections(invocation, machine, folder && `${folder}/clouds.config`) : new Map();
  if (!clouds || [...clouds.values()].some((keys) => keys.has('endpoint_resource_manager'))) {
    raise(draft, 'unknown', because('steered', { name: 'AZURE_CONFIG_DIR' }));
  }
}

export function findFolder(invocation: Invocation, machine: Machine): string | undefined {
  const moved = machine.variable(invocation, 'AZURE_CONFIG_DIR');
  return moved ? moved.value : '~/.azure';
}

// A resource's id carries its subscription, and beats `--subscription`.
function findInIds({ flags }: Arguments): Word | undefined {
  const names = flags.flatMap(({ name, value }) => {
    const text = value && /^(?:ids?|scope|ur[li])$/.test(name) ? withGaps(value) : '';
    const id = /\/subscriptions\/([^/?{]+)/i.exec(text)?.[1];
    return id?.toLowerCase() ?? (name !== 'id' && text.startsWith(unknownStretch) ? unknownStretch : []);
  });
  const isKnown = names.every((name) => name === names[0] && !name.includes(unknownStretch));
  return names.length === 0 ? undefined : isKnown ? knownWord(names[0]!) : unknownWord();
}

// `West Europe` is `westeurope`.
function fold(region: string | undefined): string | undefined {
  return region?.replaceAll(' ', '').toLowerCase();
}
