import { homedir } from 'node:os';
import path from 'node:path';
import { expandHome } from '../machine/machine.ts';
import type { ShellAction } from '../model/action.ts';
import type { ClassifyOptions } from './types.ts';

/** Tells whether a host's scheduled job names a file. A job runs with no hook, so what is written to one is judged then. */
export function createScheduleCheck(options: ClassifyOptions): (file: string) => boolean {
  const { guarded, inheritedEnv, home = homedir(), cwd: here = home } = options;
  let jobs: ShellAction[] | undefined;
  return (file) => {
    jobs ??= guarded.guards.flatMap((guard) => guard.listJobs?.(inheritedEnv, home) ?? []);
    return jobs.some(({ command }) => command.includes(path.basename(file)) && namesFile(command, file, here, home));
  };
}

// The analysis that asks is still under way, so another cannot start. Any word may be a file or a folder.
function namesFile(command: string, file: string, here: string, home: string): boolean {
  const words = command.replaceAll(/\$\{?HOME\b\}?/g, '~').match(/[^\s'"();&|<>\\]+/g) ?? [];
  const folders = [here, home, ...words.filter((_, index) => words[index - 1] === 'cd')];
  return folders.some((folder) =>
    words.some((word) => path.resolve(here, expandHome(folder, home), expandHome(word, home)) === file),
  );
}
