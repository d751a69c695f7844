// turbo, lerna and nx run one script, and what it depends on, in many packages.
import { groupBy } from '../../../text/group.ts';
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { hasOption, type Options, optionTexts, optionValues } from '../../values/options.ts';
import { textsOf } from '../../values/value.ts';
import { readUpToDashes } from '../tasks/arguments.ts';
import { asList, asTable, asTexts, findTaskFiles, readOptionalFiles } from '../tasks/files.ts';
import { inTask, runRecipe } from '../tasks/recipes.ts';
import { runInPackages, runScripts } from './scripts.ts';
import { findWorkspace, type Package, peek, selectPackages, type Workspace } from './workspaces.ts';

const FILTERS = '--filter -F --scope -p --projects';
const VALUED = `${FILTERS} -t --target --targets --concurrency --ignore --exclude --base --head -c --configuration`;

export function runMonorepoTool(call: ShellCall, context: Context): boolean {
  const { parsed, passed: words } = readUpToDashes(call, VALUED);
  if (parsed.operands.length === 0 || (call.program === 'turbo' && hasOption(parsed, '--dry --dry-run'))) {
    return true;
  }
  const files = findTaskFiles(['package.json'], true, call, context);
  const workspace = findWorkspace(context);
  const { names, filters } = readGoals(call.program, parsed);
  const packages = selectPackages(workspace, [...filters, ...optionTexts(parsed, FILTERS)], context);
  const command = [...parsed.operands.slice(1), ...words];
  if (parsed.operands[0]!.text === 'exec' && command.length > 0) {
    for (const { folder } of packages) {
      inTask({ file: folder, name: 'exec', folder }, call, context, (inner) =>
        inner.shell.runProgram(command, call.place, inner),
      );
    }
    return true;
  }
  const needed = listNeeded(names, workspace, context);
  runInPackages(packages, names, words, call, context);
  runInPackages(workspace.packages, needed, [], call, context);
  if (call.program === 'nx') {
    packages.forEach((each) => runTargets(each, names, call, context));
    workspace.packages.forEach((each) => runTargets(each, needed, call, context));
  }
  if (workspace.packages.length <= 1) {
    files.forEach((file) => runScripts(file, [...names, ...needed], words, call, context));
  }
  return true;
}

function readGoals(program: string, parsed: Options): { names: string[]; filters: string[] } {
  const [verb = '', ...rest] = textsOf(parsed.operands);
  const targets = optionValues(parsed, '-t --target --targets').flatMap(({ text }) => text.split(','));
  if (program !== 'nx') {
    const withoutVerb = program === 'turbo' ? [verb, ...rest] : [];
    const names = verb === 'run' || verb === 'watch' ? rest : withoutVerb;
    return { names: names.map(bare), filters: [] };
  }
  if (targets.length > 0) {
    return { names: [...targets, ...rest], filters: [] };
  }
  // `nx run project:target:configuration`, or `nx target project`.
  const [project = '', ...target] = rest[0]?.split(':') ?? [];
  return verb === 'run' && target.length > 0
    ? { names: [target[0]!, target.join(':')], filters: [project] }
    : { names: [verb === 'run' ? project : verb], filters: verb === 'run' ? [] : rest.slice(0, 1) };
}

/** The scripts that these depend on, in whichever package. */
function listNeeded(names: readonly string[], { root, packages }: Workspace, context: Context): string[] {
  const [turbo, nx] = ['turbo.json', 'nx.json'].map((name) => peek(`${root}/${name}`, context));
  const tables = [
    turbo!['tasks'],
    turbo!['pipeline'],
    nx!['targetDefaults'],
    ...packages.map(({ manifest }) => manifest['targets']),
  ];
  const rules = groupBy(
    tables.flatMap((table) => Object.entries(asTable(table))),
    ([name]) => bare(name),
  );
  const all = new Set(names);
  const needed = new Set<string>();
  for (const name of all) {
    for (const need of (rules.get(name) ?? []).flatMap(([, rule]) => asList(asTable(rule)['dependsOn']))) {
      const other = bare(String(asTable(need)['target'] ?? need));
      all.add(other);
      needed.add(other);
    }
  }
  return [...needed];
}

/** A task's name without turbo's `package#` or the `^` of a dependency. */
function bare(name: string): string {
  return name.replace(/^\^|^.*#/, '');
}

/** nx also keeps commands in each project.json. */
function runTargets({ folder, manifest }: Package, names: readonly string[], call: ShellCall, context: Context): void {
  const targets = asTable(manifest['targets'] ?? asTable(manifest['nx'])['targets']);
  const fill = (text: unknown) => String(text).replaceAll('{projectRoot}', folder).replaceAll('{workspaceRoot}', '.');
  spend(names.length);
  for (const name of names) {
    const target = asTable(targets[name]);
    const options = asTable(target['options']);
    const commands = [target, options, ...Object.values(asTable(target['configurations'])).map(asTable)]
      .flatMap(({ command, commands: more }) => [...asList(command), ...asList(more)])
      .flatMap((each) => asTexts(asTable(each)['command'] ?? each));
    // Reading the file puts it among those that an approval rests on.
    const files = commands.length > 0 ? ['project.json', 'package.json'] : [];
    const [file] = files.flatMap((each) => readOptionalFiles(`${folder}/${each}`, call, context));
    if (file) {
      inTask({ file: file.path, name, folder: fill(options['cwd'] ?? '.') }, call, context, (inner) =>
        commands.forEach((text) => runRecipe(fill(text), call, inner)),
      );
    }
  }
}
