import { resolve } from 'node:path';
import { INHERITED } from '../../shell/state/environment.ts';
import type { Invocation } from '../../shell/types.ts';
import type { Flag } from '../../grammar/arguments.ts';
import { memoize } from '../../grammar/memoize.ts';
import { Survey } from '../../classify/survey.ts';
import type { ClassifyOptions, Identity } from '../../classify/types.ts';
import { type Profile, textField } from './config-file.ts';

type Surroundings = Pick<ClassifyOptions, 'home' | 'inheritedEnv'>;
type Call = Pick<Invocation, 'env' | 'elsewhere' | 'cwd'> & { flags: readonly Flag[] };

export type Signer = {
  identity: Identity;
  profile?: string;
  /** The region of a call that names none. */
  region?: string;
  /** The profile's name does not tell which account signs. */
  uncertain: boolean;
};

const prefixed = (name: string) => ['ALIBABA_CLOUD_', 'ALIBABACLOUD_', 'ALICLOUD_', ''].map((prefix) => prefix + name);
const variables = {
  profile: ['ALIBABACLOUD_PROFILE', 'ALIBABA_CLOUD_PROFILE', 'ALICLOUD_PROFILE'],
  ignoreProfile: ['ALIBABA_CLOUD_IGNORE_PROFILE', 'ALIBABACLOUD_IGNORE_PROFILE'],
  accessKeyId: prefixed('ACCESS_KEY_ID'),
  accessKeySecret: prefixed('ACCESS_KEY_SECRET'),
  token: prefixed('SECURITY_TOKEN'),
  otherMode: ['ALIBABA_CLOUD_ROLE_ARN', 'ALIBABA_CLOUD_CREDENTIALS_URI', 'ALIBABA_CLOUD_BEARER_TOKEN'],
};
const identityVariables = Object.values(variables).flat();
const homeVariables = ['HOME', 'USERPROFILE'];
export const regionVariables = [...prefixed('REGION_ID'), 'REGION'];
const keyFlags = new Set(['access-key-id', 'access-key-secret', 'sts-token']);
const otherModeFlag = /^(?:ram-role-|oidc-|cloud-sso-|bearer-token$|source-profile$|private-key$|process-command$)/;

const isAboutSigner = memoize(
  (name) =>
    name === 'profile' || name === 'mode' || name === 'config-path' || keyFlags.has(name) || otherModeFlag.test(name),
);

/** Who the CLI signs as when a command chooses nothing. */
export function resolveDefaultIdentity(surroundings: Surroundings): Identity {
  return resolveSigner({ flags: [], env: INHERITED, elsewhere: false, cwd: undefined }, new Survey(surroundings))
    .identity;
}

/** Chooses the profile and credentials as the CLI would: each field from a flag, else the profile, else a variable. */
export function resolveSigner(call: Call, survey: Survey): Signer {
  const flags = call.flags.filter(({ name }) => isAboutSigner(name));
  const flag = (name: string) => flags.findLast((given) => given.name === name)?.value?.text;
  const variable = (names: string[]) => {
    for (const name of names) {
      const value = call.env.has(name)
        ? call.env.get(name)?.text
        : call.elsewhere
          ? undefined
          : survey.readVariable(name);
      if (value) {
        return value;
      }
    }

    return undefined;
  };

  const path = survey.configurationPath;
  const chosen = flag('profile') ?? variable(variables.profile);
  const obstacle = findObstacle(call, survey.home, path);
  if (obstacle) {
    return unknown(obstacle, chosen);
  }

  const ignoresFile = variable(variables.ignoreProfile) === 'TRUE';
  const configuration = ignoresFile ? 'missing' : survey.configuration;
  if (configuration === 'unreadable') {
    return unknown(`${path} cannot be read as the aliyun CLI's JSON configuration.`, chosen);
  }

  const hasFile = configuration !== 'missing';
  const name = ignoresFile ? undefined : (chosen ?? (hasFile ? (configuration.current ?? 'default') : undefined));
  const profile = hasFile ? configuration.profiles.find((stored) => stored.name === name) : undefined;
  if (hasFile && !profile && (chosen || configuration.profiles.length > 0)) {
    return { ...unknown(`${path} has no profile of the chosen name.`, name), uncertain: false };
  }

  const region = textField(profile, 'region_id') ?? variable(regionVariables);
  const bringsKeys = flags.some((given) => keyFlags.has(given.name));
  const mode = textField(profile, 'mode');
  const overridesMode =
    flags.some((given) => otherModeFlag.test(given.name)) ||
    (flag('mode') !== undefined && !(bringsKeys && isKeyMode(flag('mode')))) ||
    (!mode && variable(variables.otherMode) !== undefined);
  if (overridesMode || (bringsKeys && needsCli(profile) && flag('mode') === undefined)) {
    return { ...unknown('The command chooses a way of signing in that only the CLI can follow.', name), region };
  }

  if (name && needsCli(profile) && !bringsKeys) {
    return { identity: { kind: 'cli', profile: name, region }, profile: name, region, uncertain: false };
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
      ? { kind: 'key', profile: name, region, accessKeyId, accessKeySecret, token }
      : { kind: 'none' };
  const exportsKeys = !storedId && variables.accessKeyId.some((key) => call.env.get(key));
  return { identity, profile: name, region, uncertain: bringsKeys || exportsKeys };
}

function findObstacle({ flags, env, elsewhere, cwd }: Call, home: string, path: string): string | undefined {
  if (elsewhere) {
    return 'It runs on another machine, in a container or as another user.';
  }

  for (const { name, value } of flags) {
    if (name === 'config-path' && (value?.value === undefined || resolve(cwd ?? '/', value.value) !== resolve(path))) {
      return 'The command chooses its own configuration file.';
    }

    if (value && value.value === undefined && (name === 'profile' || name === 'mode' || keyFlags.has(name))) {
      return `The value of --${name} is not known until the command runs.`;
    }
  }

  if (env.names.length === 0) {
    return undefined;
  }

  if (homeVariables.some((name) => env.has(name) && env.get(name)?.value !== home)) {
    return 'The command chooses its own home folder.';
  }

  const open = identityVariables.find((name) => env.get(name) && env.get(name)!.value === undefined);
  return open && `The value of ${open} is not known until the command runs.`;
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

function unknown(reason: string, profile: string | undefined): Signer {
  return { identity: { kind: 'unknown', reason }, profile, uncertain: true };
}
