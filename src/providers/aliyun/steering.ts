import type { Invocation } from '../../shell/types.ts';
import type { Draft } from '../../grammar/draft.ts';
import { type Arguments, type Flag, knownStart } from '../../grammar/arguments.ts';
import { aliyun } from '../../grammar/data.ts';
import { matchesAny } from '../../grammar/match.ts';
import { memoize } from '../../grammar/memoize.ts';
import { raise } from './raise.ts';
import { selectVariables } from './variables.ts';

const unprotectedFlags = new Set(['insecure', 'skip-secure-verify', 'skip-verify-cert']);
const steers = memoize((name) => matchesAny(name.toLowerCase(), aliyun.steeringVariables));
const steeringVariables = selectVariables((name) => steers(name) || /^(?:https?|all)_proxy$/i.test(name));

/** Takes account of variables that make the CLI do something other than its words say. */
export function applyVariables(draft: Draft, { flags }: Arguments, { env }: Invocation): void {
  for (const { name } of steeringVariables(env, draft)) {
    if (steers(name)) {
      raise(draft, 'write', `${name} changes which code the CLI runs or which of its checks apply.`);
    } else if (flags.some((flag) => unprotectedFlags.has(flag.name))) {
      raise(draft, 'secret', 'It lets a proxy that the command chose read a signed request.');
    }
  }
}

/** The same for the flags of a call that signs in. */
export function applyOverrides(draft: Draft, { flags }: Arguments): void {
  const reason = flags.map(findOverride).find(Boolean);
  if (reason) {
    draft.api = undefined;
    draft.uncertain.action = true;
    raise(draft, 'unknown', reason);
  }
}

function findOverride({ name, value }: Flag): string | undefined {
  if (name === 'process-command') {
    return '--process-command runs another program to get credentials.';
  }

  if (name === 'header' && value && /^x-(?:acs-action|http-method)/i.test(knownStart(value))) {
    return 'A header names another action than the one typed.';
  }

  return value?.text.includes('../') && /(?:id|name)$/i.test(name)
    ? 'A parameter with "../" in it can change which path is called.'
    : undefined;
}
