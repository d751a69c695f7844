import type { Invocation } from '../../shell/types.ts';
import type { Draft } from '../../grammar/draft.ts';
import { type Arguments, flagValue } from '../../grammar/arguments.ts';
import type { Survey } from '../../classify/survey.ts';
import type { Identity } from '../../classify/types.ts';
import { regionVariables, resolveSigner, type Signer } from './identity.ts';

const regionFlags = new Set(['region', 'RegionId', 'regionId', 'region-id', 'biz-region-id']);

/** Gives a draft the profile and region that the call really has, and says where the shell leaves them open. */
export function applySigner(draft: Draft, parsed: Arguments, invocation: Invocation, survey: Survey): Identity {
  const { env, elsewhere, cwd, program } = invocation;
  const signer =
    program === 'aliyun' ? resolveSigner({ flags: parsed.flags, env, elsewhere, cwd }, survey) : own(parsed);
  const namesProfile = flagValue(parsed, 'profile') !== undefined;
  draft.profile = signer.profile;
  draft.uncertain.profile = signer.uncertain || (draft.uncertain.flags && !namesProfile);

  const named = parsed.flags.filter((flag) => flag.value && regionFlags.has(flag.name));
  const region = (named.find((flag) => flag.name !== 'region') ?? named[0])?.value;
  draft.region = region?.text ?? signer.region;
  draft.uncertain.region = region
    ? named.some(({ value }) => value!.value === undefined || value!.value !== region.value)
    : signer.uncertain || draft.uncertain.flags || exportsOtherRegion(invocation, signer);

  return parsed.open && !namesProfile
    ? { kind: 'unknown', reason: 'A word that is not known until the command runs could choose the profile.' }
    : signer.identity;
}

// On its own, ossutil has a configuration file and profiles that are not the aliyun CLI's.
function own(parsed: Arguments): Signer {
  const profile = flagValue(parsed, 'profile');
  return {
    identity: { kind: 'unknown', reason: 'ossutil keeps its own credentials.' },
    profile: profile?.text,
    uncertain: profile?.value === undefined,
  };
}

// The CLI prefers the profile's region to a variable, but a plugin or extension may not.
function exportsOtherRegion({ env }: Invocation, { region }: Signer): boolean {
  return env.names.length > 0 && regionVariables.some((name) => env.get(name) && env.get(name)!.value !== region);
}

/** For a call in a command that also changes the stored profiles, so that what they say now may not hold. */
export function forgetIdentity(draft: Draft): void {
  if (draft.cli === 'aliyun' && !draft.changesIdentity) {
    draft.uncertain.profile = true;
    draft.uncertain.region ||= !draft.flags.some(([name]) => regionFlags.has(name));
    draft.api &&= {
      ...draft.api,
      identity: { kind: 'unknown', reason: 'The same command changes the stored profiles.' },
    };
  }
}
