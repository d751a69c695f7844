import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Grammar } from '../grammar/grammar.ts';
import type { Variables } from '../model/action.ts';
import type { Provider } from './types.ts';

/** The guarded CLIs that are on the `PATH`, each with the name under which it was found. */
export function listInstalled(
  providers: readonly Provider[],
  env: Variables,
): Array<{ program: string; grammar: Grammar; provider: Provider }> {
  const folders = (env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const isThere = (program: string) =>
    folders.some((folder) => endings.some((ending) => existsSync(path.join(folder, program + ending))));
  return providers.flatMap((provider) =>
    provider.grammars.flatMap((grammar) =>
      grammar.programs.filter(isThere).map((program) => ({ program, grammar, provider })),
    ),
  );
}
