import type { Arguments, Flag } from '../../grammar/arguments.ts';
import { type Draft, raise } from '../../grammar/draft.ts';
import { flagValue } from '../../grammar/flags.ts';
import { matchWord } from '../../grammar/match.ts';
import { because } from '../../grammar/reasons.ts';
import { selectVariables } from '../../grammar/variables.ts';
import { knownStart } from '../../grammar/words.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Reason } from '../../model/reason.ts';
import type { Invocation } from '../../shell/types.ts';
import { matchesAny } from '../../text/glob.ts';
import { aliyun } from './grammars.ts';

const unprotectedFlags = new Set(['insecure', 'skip-secure-verify', 'skip-verify-cert']);
const steers = (name: string) => matchesAny(name.toLowerCase(), aliyun.own.steeringVariables);
const steeringVariables = selectVariables((name) => steers(name) || /^(?:https?|all)_proxy$/i.test(name));

/** Takes account of variables that make the CLI do something other than its words say. */
export function applyVariables(draft: Draft, { flags }: Arguments, { env }: Invocation): void {
  for (const { name } of steeringVariables(env, draft)) {
    if (steers(name)) {
      raise(draft, 'write', because('steered', { name }));
    } else if (flags.some((flag) => unprotectedFlags.has(flag.name))) {
      raise(draft, 'secret', because('open-proxy'));
    }
  }
}

/** Debugging prints the signed request and any token, and ossutil's log holds the key's secret from `info` on. */
export function applyDebugging(draft: Draft, parsed: Arguments, invocation: Invocation, machine: Machine): void {
  const level = flagValue(parsed, 'loglevel');
  if (level && matchWord(level, ['info', 'debug']) !== 'no') {
    raise(draft, 'secret', because('debug', { name: '--loglevel' }));
  }

  const debug = machine.variable(invocation, 'DEBUG');
  if (debug && matchWord(debug, ['*sdk*', '*dara*', '*tea*', '*credential*']) !== 'no') {
    raise(draft, 'secret', because('debug', { name: 'DEBUG' }));
  }
}

/** Takes account of flags that make the CLI call something other than its words say, and tells whether one does. */
export function applyOverrides(draft: Draft, { flags }: Arguments): boolean {
  const reason = flags.map(findOverride).find(Boolean);
  if (reason) {
    draft.uncertain.action = true;
    raise(draft, 'unknown', reason);
  }

  return reason !== undefined;
}

function findOverride({ name, value }: Flag): Reason | undefined {
  if (name === 'process-command') {
    return aliyun.because('process-command');
  }

  if (name === 'header' && value && /^x-(?:acs-action|http-method)/i.test(knownStart(value))) {
    return aliyun.because('other-action');
  }

  return value?.text.includes('../') && /(?:id|name)$/i.test(name) ? aliyun.because('climbs') : undefined;
}
