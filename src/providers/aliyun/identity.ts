import { resolve } from 'node:path';
import type { Flag } from '../../grammar/arguments.ts';
import { flagValue } from '../../grammar/flags.ts';
import { Machine, type MachineOptions, type Surroundings } from '../../machine/machine.ts';
import type { Reason } from '../../model/reason.ts';
import { INHERITED } from '../../shell/state/environment.ts';
import { configurationPath, type Profile, readConfiguration, textField } from './config-file.ts';
import { aliyun } from './grammars.ts';

/** Who the CLI would sign a call as. It holds no secret: `findKeySecrets` has those. */
export type Identity =
  | { kind: 'key'; profile?: string; region?: string; accessKeyId: string; hasToken: boolean }
  /** A profile in the standard file whose mode only the CLI can turn into credentials. */
  | { kind: 'cli'; profile: string; region?: string }
  /** No credentials are configured. */
  | { kind: 'none' }
  /** Another machine, a `--config-path`, an unknown word or an unreadable file. */
  | { kind: 'unknown'; reason: Reason };

export type KeySecrets = { accessKeySecret: string; token?: string };

export type SignIn = {
  identity: Identity;
  profile?: string | null;
  /** The region of a call that names none. */
  region?: string | null;
  /** The profile's name does not tell which account signs. */
  uncertain: boolean;
};

/** The profile that a call uses, with what is stored of it. */
type Chosen = { name: string | undefined; profile: Profile | undefined; region: SignIn['region'] };

const keySecrets = new WeakMap<Identity, KeySecrets>();

const prefixed = (name: string) => ['ALIBABA_CLOUD_', 'ALIBABACLOUD_', 'ALICLOUD_', ''].map((prefix) => prefix + name);
const variables = {
  profile: ['ALIBABACLOUD_PROFILE', 'ALIBABA_CLOUD_PROFILE', 'ALICLOUD_PROFILE'],
  ignoreProfile: ['ALIBABA_CLOUD_IGNORE_PROFILE', 'ALIBABACLOUD_IGNORE_PROFILE'],
  accessKeyId: prefixed('ACCESS_KEY_ID'),
  accessKeySecret: prefixed('ACCESS_KEY_SECRET'),
  token: prefixed('SECURITY_TOKEN'),
  otherMode: [
    'ALIBABA_CLOUD_ROLE_ARN',
    'ALIBABACLOUD_ROLE_ARN',
    'ALIBABA_CLOUD_CREDENTIALS_URI',
    'ALIBABA_CLOUD_BEARER_TOKEN',
  ],
};
const identityVariables = Object.values(variables).flat();
const homeVariables = ['HOME', 'USERPROFILE'];
export const regionVariables = [...prefixed('REGION_ID'), 'REGION'];
const keyFlags = new Set(['access-key-id', 'access-key-secret', 'sts-token']);
const otherModeFlag = /^(?:ram-role-|oidc-|cloud-sso-|bearer-token$|source-profile$|private-key$|process-command$)/;

/** Who the CLI signs as when a command chooses nothing. */
export function resolveDefaultIdentity(options: MachineOptions): Identity {
  return resolveSignIn([], { env: INHERITED, elsewhere: false, cwd: undefined }, new Machine(options)).identity;
}

/** What signs for a key. Only the code that calls Alibaba's service asks, so a finding carries no secret. */
export function findKeySecrets(identity: Identity & { kind: 'key' }): KeySecrets {
  return keySecrets.get(identity)!;
}

/** Chooses the profile and credentials as the CLI would: each field from a flag, else the profile, else a variable. */
export function resolveSignIn(flags: readonly Flag[], call: Surroundings, machine: Machine): SignIn {
  const path = configurationPath(machine);
  const chosen = (flagValue({ flags }, 'profile') ?? machine.variable(call, ...variables.profile))?.value;
  const obstacle = findObstacle(flags, call, machine.home, path);
  if (obstacle) {
    return unknown(obstacle, chosen);
  }

  const ignoresFile = machine.variable(call, ...variables.ignoreProfile)?.text === 'TRUE';
  const configuration = ignoresFile ? 'missing' : readConfiguration(machine);
  if (configuration === 'unreadable') {
    return unknown(aliyun.because('unreadable-file', { path }), chosen);
  }

  const hasFile = configuration !== 'missing';
  const name = ignoresFile ? undefined : (chosen ?? (hasFile ? (configuration.current ?? 'default') : undefined));
  const profile = hasFile ? configuration.profiles.find((stored) => stored.name === name) : undefined;
  if (hasFile && !profile && (chosen || configuration.profiles.length > 0)) {
    return { ...unknown(aliyun.because('no-profile', { path }), name), uncertain: false };
  }

  // Without its file the CLI starts from a profile that already has this region, and so never looks at the variables.
  const region = ignoresFile ? 'cn-hangzhou' : (textField(profile, 'region_id') ?? findExportedRegion(call, machine));
  return signInAs({ name, profile, region }, flags, call, machine);
}

function signInAs(
  { name, profile, region }: Chosen,
  flags: readonly Flag[],
  call: Surroundings,
  machine: Machine,
): SignIn {
  const flag = (own: string) => flagValue({ flags }, own)?.text;
  const variable = (names: string[]) => machine.variable(call, ...names)?.text;
  const bringsKeys = flags.some((given) => keyFlags.has(given.name));
  const mode = textField(profile, 'mode');
  const givenMode = flag('mode');
  const overridesMode =
    flags.some((given) => otherModeFlag.test(given.name)) ||
    (givenMode !== undefined && !(bringsKeys && isKeyMode(givenMode))) ||
    (!mode && variable(variables.otherMode) !== undefined);
  if (overridesMode || (bringsKeys && needsCli(profile) && givenMode === undefined)) {
    return { ...unknown(aliyun.because('other-mode'), name), region };
  }

  if (name && needsCli(profile) && !bringsKeys) {
    const identity = { kind: 'cli', profile: name, region: region ?? undefined } as const;
    return { identity, profile: name, region, uncertain: false };
  }

  const storedId = textField(profile, 'access_key_id');
  const uncertain = bringsKeys || (!storedId && variables.accessKeyId.some((key) => call.env.get(key)));
  const accessKeyId = flag('access-key-id') ?? storedId ?? variable(variables.accessKeyId);
  const accessKeySecret =
    flag('access-key-secret') ?? textField(profile, 'access_key_secret') ?? variable(variables.accessKeySecret);
  if (!accessKeyId || !accessKeySecret) {
    return { identity: { kind: 'none' }, profile: name, region, uncertain };
  }

  const token =
    (givenMode ?? mode) === 'AK'
      ? undefined
      : (flag('sts-token') ?? textField(profile, 'sts_token') ?? variable(variables.token));
  const hasToken = token !== undefined;
  const identity = { kind: 'key', profile: name, region: region ?? undefined, accessKeyId, hasToken } as const;
  keySecrets.set(identity, { accessKeySecret, token });
  return { identity, profile: name, region, uncertain };
}

function findExportedRegion(call: Surroundings, machine: Machine): SignIn['region'] {
  const exported = machine.variable(call, ...regionVariables);
  return exported && (exported.value ?? null);
}

function findObstacle(
  flags: readonly Flag[],
  { env, elsewhere, cwd }: Surroundings,
  home: string,
  path: string,
): Reason | undefined {
  if (elsewhere) {
    return aliyun.because('elsewhere');
  }

  for (const { name, value } of flags) {
    if (name === 'config-path' && (value?.value === undefined || resolve(cwd ?? '/', value.value) !== resolve(path))) {
      return aliyun.because('own-file');
    }

    if (value && value.value === undefined && (name === 'profile' || name === 'mode' || keyFlags.has(name))) {
      return aliyun.because('unknown-value', { name: `--${name}` });
    }
  }

  if (env.names.length === 0) {
    return undefined;
  }

  if (homeVariables.some((name) => env.has(name) && env.get(name)?.value !== home)) {
    return aliyun.because('own-home');
  }

  const open = identityVariables.find((name) => env.get(name) && env.get(name)!.value === undefined);
  return open === undefined ? undefined : aliyun.because('unknown-value', { name: open });
}

function needsCli(profile: Profile | undefined): boolean {
  const mode = textField(profile, 'mode');
  return mode
    ? !isKeyMode(mode)
    : ['ram_role_arn', 'ram_role_name', 'process_command'].some((field) => textField(profile, field));
}

function isKeyMode(mode: string | undefined): boolean {
  return mode === 'AK' || mode === 'StsToken';
}

function unknown(reason: Reason, profile: string | undefined): SignIn {
  return { identity: { kind: 'unknown', reason }, profile: profile ?? null, region: null, uncertain: true };
}
