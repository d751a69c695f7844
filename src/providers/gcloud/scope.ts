import type { Arguments } from '../../grammar/arguments.ts';
import { chooseScope, type Draft } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import { knownWord, unknownWord } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';
import { checkConfiguration, readConfiguration } from './configuration.ts';

const otherSigners = ['access-token-file', 'credential-file-override', 'oauth_access_token'];
const signerVariables = ['ACCESS_TOKEN', 'ACCESS_TOKEN_FILE', 'CREDENTIAL_FILE_OVERRIDE'].map(
  (name) => `CLOUDSDK_AUTH_${name}`,
);

/**
 * Gives a draft the configuration (as its profile), account, project and region that the call really has. `projects` are
 * those that the call's own words name, of which several leave the project open.
 */
export function applyScope(
  draft: Draft,
  parsed: Arguments,
  invocation: Invocation,
  machine: Machine,
  projects: Word[],
): void {
  const variable = (...names: string[]) => machine.variable(invocation, ...names);
  const { chosen, name, sections } = readConfiguration(parsed, invocation, machine);
  const stored = (section: string, key: string) => (sections ? sections.get(section)?.get(key) || undefined : null);
  chooseScope(draft, 'profile', chosen, name ?? null);

  const impersonated =
    flagValue(parsed, 'impersonate-service-account') ?? variable('CLOUDSDK_AUTH_IMPERSONATE_SERVICE_ACCOUNT');
  const usesToken = !impersonated && (flagValue(parsed, ...otherSigners) ?? variable(...signerVariables)) !== undefined;
  const storedRole = stored('auth', 'impersonate_service_account');
  const account =
    impersonated ?? (storedRole ? undefined : (flagValue(parsed, 'account') ?? variable('CLOUDSDK_CORE_ACCOUNT')));
  chooseScope(draft, 'account', usesToken ? unknownWord() : account, storedRole ?? stored('core', 'account'));

  const project = projects.some(({ value }) => value !== projects[0]!.value) ? unknownWord() : projects[0];
  chooseScope(
    draft,
    'project',
    project ?? flagValue(parsed, 'project') ?? variable('CLOUDSDK_CORE_PROJECT'),
    stored('core', 'project'),
  );

  const property = (key: string) => variable(`CLOUDSDK_${draft.service}_${key}`.toUpperCase());
  const place = flagValue(parsed, 'region', 'zone', 'location') ?? property('zone') ?? property('region');
  const storedPlace = stored(draft.service, 'zone') ?? stored(draft.service, 'region');
  chooseScope(
    draft,
    'region',
    place?.value ? knownWord(toRegion(place.value)) : place,
    storedPlace && toRegion(storedPlace),
  );

  draft.signer = usesToken || invocation.env.has('CLOUDSDK_CONFIG') ? undefined : '';
  checkConfiguration(draft, parsed, invocation, machine, sections);
}

function toRegion(place: string): string {
  return place.replace(/(?<=\d)-[a-z]$/, '');
}

/** The project in a full name or an address, which beats `--project`. */
export function findProject({ text }: Word): Word[] {
  const name = /(?:^|^https:\/\/[^/]+\/[^/]+\/[^/]+\/|^\/\/[^/]+\/)projects\/([^/]+)/.exec(text)?.[1];
  return name === undefined || name === '_' ? [] : [/^[\w.:-]+$/.test(name) ? knownWord(name) : unknownWord()];
}
