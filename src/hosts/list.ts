import ownGrammar from '../../grammars/cloud-hitl.json' with { type: 'json' };
import type { Guard } from '../classify/types.ts';
import { defineGrammar } from '../grammar/grammar.ts';
import { guardHost } from '../hook/guard.ts';
import type { Hook } from '../hook/types.ts';
import { claude } from './claude/hook.ts';
import { codex } from './codex/hook.ts';
import { gemini } from './gemini/hook.ts';
import { openclaw } from './openclaw/host.ts';
import { qwen } from './qwen/hook.ts';
import type { Host } from './types.ts';

/** The hosts that start the gate as a command for each tool call. */
export const hooks: readonly Hook[] = [claude, codex, gemini, qwen];

/** Every agent host. */
export const hosts: readonly Host[] = [
  openclaw,
  ...hooks.map((hook) => ({ name: hook.name, guard: guardHost(hook, hooks) })),
];

/** All that can switch the gate off: the hosts, and its own command. */
export const guards: readonly Guard[] = [...hosts.map(({ guard }) => guard), { grammar: defineGrammar(ownGrammar) }];

export const hostVariables: readonly string[] = hosts.flatMap(({ variables = [] }) => variables);
