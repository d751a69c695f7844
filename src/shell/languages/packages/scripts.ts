// The scripts of one package.json.
import { matchesGlob } from '../../../text/glob.ts';
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { isKnown } from '../../values/holes.ts';
import { mayBe } from '../../values/patterns.ts';
import type { Value } from '../../values/value.ts';
import { asTable, asTexts, parseTaskFile, readOptionalFiles, type TaskFile } from '../tasks/files.ts';
import { exportText, inTask, mayReachGuarded, runRecipe } from '../tasks/recipes.ts';
import type { Package } from './workspaces.ts';

/** Runs the named scripts with their `pre` and `post` scripts, and returns whether there are any. */
export function runScripts(
  file: TaskFile,
  names: readonly string[],
  words: readonly Value[],
  call: ShellCall,
  context: Context,
): boolean {
  const manifest = parseTaskFile(file, JSON.parse, call, context);
  const all = asTable(manifest['scripts']);
  const allNames = Object.keys(all);
  const scripts = findScripts(allNames, names);
  for (const name of scripts) {
    const code = String(all[name]);
    const given = words.length > 0 && names.some((wanted) => mayBe(wanted, name)) ? words : [];
    inTask({ file: file.path, name, folder: file.folder }, call, context, (inner) => {
      for (const [key, value] of Object.entries(asTable(manifest['config']))) {
        exportText(`npm_package_config_${key}`, String(value), call, inner);
      }
      runRecipe(given.length > 0 ? `${code} "$@"` : code, call, inner, given);
      const others = [
        ...namedScripts(code, allNames),
        ...(code === 'wireit' ? runWireit(asTable(manifest['wireit'])[name], call, inner) : []),
      ];
      if (others.length > 0) {
        runScripts(file, others, [], call, inner);
      }
    });
  }
  return scripts.length > 0;
}

function findScripts(scripts: readonly string[], names: readonly string[]): string[] {
  const patterns = names.filter((name) => name[0] === '/' || !isKnown(name));
  const exact = new Set(names.flatMap(withStages));
  spend((scripts.length * (1 + patterns.length)) / 2);
  return scripts.filter((script) => exact.has(script) || patterns.some((name) => fits(name, script)));
}

function withStages(name: string): string[] {
  return [name, `pre${name}`, `post${name}`];
}

function fits(name: string, script: string): boolean {
  if (name[0] !== '/') {
    return withStages(name).some((each) => mayBe(each, script));
  }
  // pnpm takes a pattern between slashes, of which the plain start is enough to choose by.
  return name.includes('|') || script.includes(/^\/\^?([\w:-]*)/.exec(name)![1]!.slice(0, -1));
}

/** Some tools run other scripts of the same package, by name or by a pattern. */
function namedScripts(code: string, scripts: readonly string[]): string[] {
  const words = /\b(?:run-[sp]|npm-run-all2?|concurrently|conc)\b/.test(code) ? code.split(/[\s"']+/) : [];
  const patterns = /\bconc/.test(code)
    ? words.flatMap((word) => /^(?:p?npm|yarn|bun):(.*)/.exec(word)?.[1] ?? [])
    : words;
  spend((patterns.length * scripts.length) / 8);
  return scripts.filter((name) => patterns.some((pattern) => matchesGlob(name, pattern)));
}

function runWireit(task: unknown, call: ShellCall, context: Context): string[] {
  const { command, dependencies } = asTable(task);
  for (const text of asTexts(command)) {
    runRecipe(text, call, context);
  }
  return asTexts(dependencies);
}

// Past this many packages, the limit on files would be in sight.
const MANY_PACKAGES = 50;

export function runInPackages(
  packages: readonly Package[],
  names: readonly string[],
  words: readonly Value[],
  call: ShellCall,
  context: Context,
): boolean {
  const codesOf = ({ manifest }: Package) => {
    const all = asTable(manifest['scripts']);
    return findScripts(Object.keys(all), names).map((name) => String(all[name]));
  };
  const having = packages.filter((each) => codesOf(each).length > 0);
  const followed =
    having.length < MANY_PACKAGES ? having : having.filter((each) => codesOf(each).some(mayReachGuarded));
  for (const { folder } of followed) {
    for (const file of readOptionalFiles(`${folder}/package.json`, call, context)) {
      runScripts(file, names, words, call, context);
    }
  }
  return having.length > 0;
}
