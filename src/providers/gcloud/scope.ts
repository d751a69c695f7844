import { type Arguments, flagValue, knownWord, unknownWord } from '../../grammar/arguments.ts';
import { chooseScope, type Draft, raise } from '../../grammar/draft.ts';
import { because } from '../../grammar/reasons.ts';
import { readText } from '../../machine/files.ts';
import { readSections } from '../../machine/ini.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation, Word } from '../../shell/types.ts';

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
  const moved = variable('CLOUDSDK_CONFIG');
  const folder = moved ? moved.value : '~/.config/gcloud';
  const chosen = flagValue(parsed, 'configuration') ?? variable('CLOUDSDK_ACTIVE_CONFIG_NAME');
  const configuration = chosen ? chosen.value : readActiveName(invocation, machine, folder);
  const sections =
    folder && configuration && readSections(invocation, machine, `${folder}/configurations/config_${configuration}`);
  const stored = (section: string, key: string) => (sections ? sections.get(section)?.get(key) || undefined : null);
  chooseScope(draft, 'profile', chosen, configuration ?? null);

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
  const isMoved = invocation.env.has('CLOUDSDK_CONFIG');
  draft.signer = usesToken || isMoved ? undefined : '';
  // A folder of the command's own choosing may name the user's credentials, and an endpoint for them.
  if (isMoved && (!sections || ['api_endpoint_overrides', 'auth', 'proxy'].some((name) => sections.has(name)))) {
    raise(draft, 'unknown', because('steered', { name: 'CLOUDSDK_CONFIG' }));
  }
}

function readActiveName(invocation: Invocation, machine: Machine, folder: string | undefined): string | undefined {
  const file = machine.resolve(invocation, folder && `${folder}/active_config`);
  return file === undefined || invocation.written?.(file) ? undefined : readText(file)?.trim() || 'default';
}

function toRegion(place: string): string {
  return place.replace(/(?<=\d)-[a-z]$/, '');
}

/** The project in a full name or an address, which beats `--project`. */
export function findProject({ text }: Word): Word[] {
  const name = /(?:^|^https:\/\/[^/]+\/[^/]+\/[^/]+\/|^\/\/[^/]+\/)projects\/([^/]+)/.exec(text)?.[1];
  return name === undefined || name === '_' ? [] : [/^[\w.:-]+$/.test(name) ? knownWord(name) : unknownWord()];
}
