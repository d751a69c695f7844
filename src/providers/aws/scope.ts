import { type Arguments, flagValue } from '../../grammar/arguments.ts';
import { chooseScope, type Draft, raise } from '../../grammar/draft.ts';
import { because } from '../../grammar/reasons.ts';
import { readSections } from '../../machine/ini.ts';
import type { Machine, Surroundings } from '../../machine/machine.ts';
import { INHERITED } from '../../shell/state/environment.ts';
import type { Invocation } from '../../shell/types.ts';

const files = { AWS_SHARED_CREDENTIALS_FILE: '~/.aws/credentials', AWS_CONFIG_FILE: '~/.aws/config' };
const keyVariables = ['AWS_ACCESS_KEY_ID', 'AWS_WEB_IDENTITY_TOKEN_FILE', 'AWS_CONTAINER_CREDENTIALS_FULL_URI'];
const steeringKeys = /credential_process|endpoint_url|cli_pager|cli_history|cli_legacy_plugin_path|ca_bundle/i;

/** Gives a draft the profile, account and region that the call really has. */
export function applyScope(draft: Draft, parsed: Arguments, invocation: Invocation, machine: Machine): void {
  const variable = (...names: string[]) => machine.variable(invocation, ...names);
  const flag = flagValue(parsed, 'profile');
  const chosen = flag ?? variable('AWS_PROFILE', 'AWS_DEFAULT_PROFILE');
  const profile = chosen ? chosen.value : invocation.elsewhere ? undefined : 'default';
  const [credentials, config] = readFiles(invocation, machine);
  const stored = (key: string) =>
    profile === undefined || !credentials || !config
      ? null
      : (credentials.get(profile)?.get(key) ??
        config.get(`profile ${profile}`)?.get(key) ??
        (profile === 'default' ? config.get(profile)?.get(key) : undefined));

  // Keys in variables beat every profile but the flag's, and nothing says whose they are.
  const usesKeys = !flag && variable(...keyVariables) !== undefined;
  chooseScope(draft, 'profile', usesKeys ? undefined : chosen, usesKeys ? null : (profile ?? null));
  chooseScope(
    draft,
    'region',
    flagValue(parsed, 'region') ?? variable('AWS_REGION', 'AWS_DEFAULT_REGION'),
    stored('region'),
  );

  const named = usesKeys ? [] : ['role_arn', 'sso_account_id', 'login_session', 'aws_account_id'].map(stored);
  // Most profiles name no account, and that leaves no doubt about who signs.
  draft.scope.account = /(?<!\d)\d{12}(?!\d)/.exec(named.find(Boolean) ?? '')?.[0] ?? null;
  draft.uncertain.account = draft.uncertain.flags;
  draft.signer = usesKeys || Object.keys(files).some((name) => invocation.env.has(name)) ? undefined : '';
}

/** A settings file of the command's own choosing may run a program or name an endpoint. */
export function checkMovedFiles(draft: Draft, invocation: Invocation, machine: Machine): void {
  for (const [name, usual] of Object.entries(files)) {
    const moved = invocation.env.get(name);
    const harmless = ['', '/dev/null', machine.inheritedEnv[name] ?? machine.resolve(invocation, usual)!];
    if (moved && (moved.value === undefined || !harmless.includes(moved.value))) {
      const text = machine.pin(invocation, moved.value);
      if (text === undefined || steeringKeys.test(text)) {
        raise(draft, 'unknown', because('steered', { name }));
      }
    }
  }
}

export function listStoredSecrets(machine: Machine): string[] {
  return readFiles({ env: INHERITED, cwd: undefined, elsewhere: false }, machine)
    .flatMap((sections) => [...(sections?.values() ?? [])])
    .flatMap((section) => ['aws_secret_access_key', 'aws_session_token'].flatMap((key) => section.get(key) ?? []));
}

function readFiles(surroundings: Surroundings, machine: Machine) {
  return Object.entries(files).map(([name, usual]) => {
    const moved = machine.variable(surroundings, name);
    return readSections(surroundings, machine, moved ? moved.value : usual);
  });
}
