import { quote } from 'shell-quote';
import { classifyCommand } from '../../../classify/command.ts';
import { isRecord } from '../../../model/record.ts';
import { toClassifyOptions } from './exec.ts';
import type { Place, Reading } from './types.ts';

/** A stream job's source and a command job run later with no hook, so they are judged when they are set up. */
export function readScheduled(parameters: Record<string, unknown>, place: Place): Reading {
  const command = findCommands(parameters).join('\n');
  return {
    classify: () => classifyCommand(command, toClassifyOptions({ host: 'gateway' }, place)),
    runsCommands: true,
  };
}

// The host accepts a job whole, as a patch or with its fields spread out, so every level is searched.
function findCommands(value: unknown): string[] {
  if (!isRecord(value)) {
    return [];
  }

  const { command, argv, cwd, env } = value;
  const given = command ?? argv;
  const nested = Object.values(value).flatMap((item) => findCommands(item));
  if (typeof given !== 'string' && !Array.isArray(given)) {
    return nested;
  }

  const variables = Object.entries(isRecord(env) ? env : {}).map(([name, text]) => `${name}=${text}`);
  const words = typeof given === 'string' ? ['sh', '-c', given] : given.map(String);
  const run = quote(variables.length > 0 ? ['env', ...variables, ...words] : words);
  return [typeof cwd === 'string' ? `(${quote(['cd', cwd])} && ${run})` : run, ...nested];
}
