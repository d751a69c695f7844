import type { Arguments } from '../../grammar/arguments.ts';
import { chooseScope, type Draft, raise } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import { because } from '../../grammar/reasons.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation } from '../../shell/types.ts';
import { configFile, credentialsFile, files, readFile } from './stored-secrets.ts';

const accountKeys = ['role_arn', 'sso_account_id', 'login_session', 'aws_account_id'];
const keyVariables = ['AWS_ACCESS_KEY_ID', 'AWS_WEB_IDENTITY_TOKEN_FILE', 'AWS_CONTAINER_CREDENTIALS_FULL_URI'];
const steeringKeys = /credential_process|endpoint_url|cli_pager|cli_history|cli_legacy_plugin_path|ca_bundle/i;

/** Gives a draft the profile, account and region that the call really has. */
export function applyScope(draft: Draft, parsed: Arguments, invocation: Invocation, machine: Machine): void {
  const flag = flagValue(parsed, 'profile');
  const chosen = flag ?? machine.variable(invocation, 'AWS_PROFILE', 'AWS_DEFAULT_PROFILE');
  const profile = chosen ? chosen.value : invocation.elsewhere ? undefined : 'default';
  const sections = profile === undefined ? undefined : readProfile(profile, invocation, machine);
  const stored = (key: string) => (sections ? sections.find((section) => section.has(key))?.get(key) : null);

  // Keys in variables beat every profile but the flag's, and nothing says whose they are.
  const usesKeys = !flag && machine.variable(invocation, ...keyVariables) !== undefined;
  chooseScope(draft, 'profile', usesKeys ? undefined : chosen, usesKeys ? null : (profile ?? null));
  chooseScope(
    draft,
    'region',
    flagValue(parsed, 'region') ?? machine.variable(invocation, 'AWS_REGION', 'AWS_DEFAULT_REGION'),
    stored('region'),
  );

  const named = usesKeys ? [] : accountKeys.map(stored);
  // Most profiles name no account, and that leaves no doubt about who signs.
  draft.scope.account = /(?<!\d)\d{12}(?!\d)/.exec(named.find(Boolean) ?? '')?.[0] ?? null;
  draft.uncertain.account = draft.uncertain.flags;
  draft.signer = usesKeys || files.some(({ variable }) => invocation.env.has(variable)) ? undefined : '';
}

/** A settings file of the command's own choosing may run a program or name an endpoint. */
export function checkMovedFiles(draft: Draft, invocation: Invocation, machine: Machine): void {
  for (const { variable: name, usual } of files) {
    const moved = invocation.env.get(name);
    if (!moved) {
      continue;
    }

    const harmless = ['', '/dev/null', machine.inheritedEnv[name] ?? machine.resolve(invocation, usual)!];
    if (moved.value === undefined || !harmless.includes(moved.value)) {
      const text = machine.pin(invocation, moved.value);
      if (text === undefined || steeringKeys.test(text)) {
        raise(draft, 'unknown', because('steered', { name }));
      }
    }
  }
}

// The sections that give a profile its settings, of which the first that has a key wins.
function readProfile(profile: string, invocation: Invocation, machine: Machine) {
  const credentials = readFile(credentialsFile, invocation, machine);
  const config = readFile(configFile, invocation, machine);
  if (!credentials || !config) {
    return undefined;
  }

  const plain = profile === 'default' ? config.get(profile) : undefined;
  return [credentials.get(profile), config.get(`profile ${profile}`), plain].filter((section) => section !== undefined);
}
