import { resolve } from 'node:path';
import type { Flag } from '../../grammar/arguments.ts';
import { Machine, type MachineOptions } from '../../machine/machine.ts';
import type { Reason } from '../../model/reason.ts';
import type { Invocation } from '../../shell/types.ts';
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

type Setting = Pick<Invocation, 'env' | 'elsewhere' | 'cwd'> & { flags: readonly Flag[] };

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
  const env = Object.assign(new Map(), { names: [] });
  return resolveSignIn({ flags: [], env, elsewhere: false, cwd: undefined }, new Machine(options)).identity;
}

/** What signs for a key. Only the code that calls Alibaba's service asks, so a finding carries no secret. */
export function findKeySecrets(identity: Identity & { kind: 'key' }): KeySecrets {
  return keySecrets.get(identity)!;
}

/** Chooses the profile and credentials as the CLI would: each field from a flag, else the profile, else a variable. */
export function resolveSignIn(call: Setting, machine: Machine): SignIn {
  const { flags } = call;
  const flag = (name: string) => flags.findLast((given) => given.name === name)?.value?.text;
  const variable = (names: string[]) => machine.variable(call, ...names)?.text;
  const path = configurationPath(machine);
  const chosenWord =
    flags.findLast(({ name }) => name === 'profile')?.value ?? machine.variable(call, ...variables.profile);
  const chosen = chosenWord?.value;
  const obstacle = findObstacle(call, machine.home, path);
  if (obstacle) {
    return unknown(obstacle, chosen);
  }

  const ignoresFile = variable(variables.ignoreProfile) === 'TRUE';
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

  const exported = machine.variable(call, ...regionVariables);
  // Without its file the CLI starts from a profile that already has this region, and so never looks at the variables.
  const region = ignoresFile
    ? 'cn-hangzhou'
    : (textField(profile, 'region_id') ?? (exported && (exported.value ?? null)));
  const bringsKeys = flags.some((given) => keyFlags.has(given.name));
  const mode = textField(profile, 'mode');
  const overridesMode =
    flags.some((given) => otherModeFlag.test(given.name)) ||
    (flag('mode') !== undefined && !(bringsKeys && isKeyMode(flag('mode')))) ||
    (!mode && variable(variables.otherMode) !== undefined);
  if (overridesMode || (bringsKeys && needsCli(profile) && flag('mode') === undefined)) {
    return { ...unknown(aliyun.because('other-mode'), name), region };
  }

  if (name && needsCli(profile) && !bringsKeys) {
    return {
      identity: { kind: 'cli', profile: name, region: region ?? undefined },
      profile: name,
      region,
      uncertain: false,
    };
  }

  const storedId = textField(profile, 'access_key_id');
  const accessKeyId = flag('access-key-id') ?? storedId ?? variable(variables.accessKeyId);
  const accessKeySecret =
    flag('access-key-secret') ?? textField(profile, 'access_key_secret') ?? variable(variables.accessKeySecret);
  const token =
    (flag('mode') ?? mode) === 'AK'
      ? undefined
      : (flag('sts-token') ?? textField(profile, 'sts_token') ?? variable(variables.token));
  const identity: Identity =
    accessKeyId && accessKeySecret
      ? { kind: 'key', profile: name, region: region ?? undefined, accessKeyId, hasToken: token !== undefined }
      : { kind: 'none' };
  if (accessKeySecret) {
    keySecrets.set(identity, { accessKeySecret, token });
  }

  const exportsKeys = !storedId && variables.accessKeyId.some((key) => call.env.get(key));
  return { identity, profile: name, region, uncertain: bringsKeys || exportsKeys };
}

function findObstacle({ flags, env, elsewhere, cwd }: Setting, home: string, path: string): Reason | undefined {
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
