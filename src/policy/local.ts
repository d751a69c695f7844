import { classifyCommand } from '../classify/command.ts';
import type { Settings } from '../settings/schema.ts';
import { createClassifyOptions, type Surroundings } from './environment.ts';
import { createPolicy } from './policy.ts';
import type { Judgement } from './types.ts';

/** OpenClaw's id for the agent of a set-up that names none. */
export const defaultAgentId = 'main';

export type CommandContext = {
  /** The folder in which the command would run. */
  cwd?: string;
  /** Variables that are set for this command alone. */
  env?: Readonly<Record<string, string>>;
  /** The OpenClaw agent that would run it; `main` by default. */
  agentId?: string;
};

/** The offline stages in a row, for the CLI and the library. */
export function createLocalJudge(
  settings: Settings,
  surroundings: Surroundings,
): (command: string, context: CommandContext) => Judgement {
  const { home, inheritedEnv, shell, protectedPaths } = createClassifyOptions(settings, surroundings);
  const policy = createPolicy(settings);
  return (command, { cwd, env, agentId = defaultAgentId }) =>
    policy.judge(classifyCommand(command, { home, inheritedEnv, shell, protectedPaths, cwd, env }), { agentId });
}
