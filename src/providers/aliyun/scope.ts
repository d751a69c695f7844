import type { Arguments } from '../../grammar/arguments.ts';
import { chooseScope, type Draft } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation } from '../../shell/types.ts';
import { aliyun } from './grammars.ts';
import { type Identity, regionVariables, resolveSignIn, type SignIn } from './identity.ts';

const regionFlags = new Set(['region', 'RegionId', 'regionId', 'region-id', 'biz-region-id']);

/** Gives a draft the profile and region that the call really has, and returns who signs it. */
export function applyScope(
  draft: Draft,
  parsed: Arguments,
  invocation: Invocation,
  machine: Machine,
  isPlugin: boolean,
): Identity {
  const signIn =
    invocation.program === 'aliyun' ? resolveSignIn(parsed.flags, invocation, machine) : signInAlone(parsed);
  const profile = flagValue(parsed, 'profile');
  chooseScope(draft, 'profile', undefined, signIn.profile);
  draft.uncertain.profile = signIn.uncertain || (draft.uncertain.flags && !profile);
  if (profile) {
    draft.stated.push('profile');
  }

  // The CLI itself sends `--region` whatever else is given. A plugin passes on its API's own parameter.
  const named = parsed.flags.filter((flag) => flag.value && regionFlags.has(flag.name));
  const region = (named.findLast(({ name }) => (name === 'region') !== isPlugin) ?? named[0])?.value;
  chooseScope(draft, 'region', region, signIn.region);
  draft.uncertain.region = region
    ? named.some(({ value }) => value!.value === undefined || value!.value !== region.value)
    : signIn.uncertain || draft.uncertain.region || exportsOtherRegion(invocation, signIn);

  return parsed.open && !profile ? { kind: 'unknown', reason: aliyun.because('open-profile') } : signIn.identity;
}

// On its own, ossutil has a configuration file and profiles that are not the aliyun CLI's.
function signInAlone(parsed: Arguments): SignIn {
  const profile = flagValue(parsed, 'profile')?.value;
  return {
    identity: { kind: 'unknown', reason: aliyun.because('ossutil-credentials') },
    profile: profile ?? null,
    uncertain: profile === undefined,
  };
}

// The CLI prefers the profile's region to a variable, but a plugin or extension may not.
function exportsOtherRegion({ env }: Invocation, { region }: SignIn): boolean {
  return env.names.length > 0 && regionVariables.some((name) => env.get(name) && env.get(name)!.value !== region);
}
