import { homedir } from 'node:os';
import path from 'node:path';
import { expandHome } from '../machine/machine.ts';
import type { ClassifyOptions } from './types.ts';

/** The files that the hosts' scheduled jobs name. A job runs with no hook, so what is written to one is judged then. */
export function listScheduledFiles({ guarded, inheritedEnv, home = homedir(), cwd: here }: ClassifyOptions): string[] {
  return guarded.guards
    .flatMap((guard) => guard.listJobs?.(inheritedEnv, home) ?? [])
    .flatMap(({ command }) => {
      // The analysis that asks is still under way, so another cannot start. Any word may be a file or a folder.
      const words = command.replaceAll(/\$\{?HOME\b\}?/g, '~').match(/[^\s'"();&|<>\\]+/g) ?? [];
      const folders = [here ?? home, home, ...words.filter((_, index) => words[index - 1] === 'cd')];
      return folders.flatMap((folder) =>
        words.map((word) => path.resolve(here ?? home, expandHome(folder, home), expandHome(word, home))),
      );
    });
}
