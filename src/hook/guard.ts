import { readFileSync } from 'node:fs';
import type { Guard } from '../classify/types.ts';
import { readArguments } from '../grammar/arguments.ts';
import { createDraft } from '../grammar/draft.ts';
import { listNames } from '../text/lists.ts';
import { because } from './reasons.ts';
import type { Hook, User } from './types.ts';

/**
 * Guards a host's files and commands, and the start of a second agent that would not meet the gate: under a variable
 * that moves or skips its settings, or in a host that lacks the hook while one of `hooks` has it.
 */
export function guardHost(hook: Hook, hooks: readonly Hook[]): Guard {
  const { grammar } = hook;
  return {
    grammar,
    hasCommonName: true,
    read({ arguments: words, env }, { inheritedEnv, home }) {
      const [parsed] = readArguments(words, grammar);
      const first = parsed.operands[0]?.text ?? '';
      const isIdle = parsed.flags.some(({ name }) => name === 'help' || name === 'version');
      if (isIdle || listNames(grammar.own.withoutAgent).includes(first)) {
        return undefined;
      }

      const user = { env: inheritedEnv, home };
      const how = ['HOME', ...listNames(grammar.own.variables)].find((name) => env.has(name));
      const values = { host: hook.title, name: hook.name };
      if (how) {
        const reason = because('switchedOff', { ...values, how });
        return createDraft(grammar.cli, parsed, { effect: 'write', reason, protection: 'ask', length: 0 });
      }

      return !isInstalled(hook, user) && hooks.some((other) => isInstalled(other, user))
        ? createDraft(grammar.cli, parsed, { effect: 'unknown', reason: because('notInstalled', values), length: 0 })
        : undefined;
    },
  };
}

/** Whether the host's settings name the hook. `doctor` finds out whether it also runs. */
export function isInstalled(hook: Hook, user: User): boolean {
  try {
    return readFileSync(hook.settingsFile(user), 'utf8').includes(` hook ${hook.name}`);
  } catch {
    return false;
  }
}
