// turbo, lerna and nx run one script, and what it depends on, in many packages.
import { toCall } from '../../call.ts';
import type { Context, ShellCall } from '../../context.ts';
import { listed } from '../../programs/catalog.ts';
import { hasOption, optionValues, readOptions } from '../../values/options.ts';
import type { Options } from '../../values/options.ts';
import { asList, asTable, asTexts, findTaskFiles, readOptionalFiles } from '../tasks/files.ts';
import { inTask, runRecipe } from '../tasks/recipes.ts';
import { runInPackages, runScripts } from './scripts.ts';
import { findWorkspace, peek, selectPackages } from './workspaces.ts';
import type { Package, Workspace } from './workspaces.ts';

const FILTERS = '--filter -F --scope -p --projects';
const VALUED = `${FILTERS} -t --target --targets --concurrency --ignore --exclude --base --head -c --configuration`;

export function runMonorepoTool(call: ShellCall, context: Context): boolean {
  const dashes = call.words.findIndex(({ text }) => text === '--');
  const parsed = readOptions(dashes === -1 ? call.words : call.words.slice(0, dashes), listed(VALUED), Infinity);
  const words = dashes === -1 ? [] : call.words.slice(dashes + 1);
  if (parsed.operands.length === 0 || (call.program === 'turbo' && hasOption(parsed, ['--dry', '--dry-run']))) {
    return true;
  }
  const files = findTaskFiles(['package.json'], true, call, context);
  const workspace = findWorkspace(context);
  const { names, filters } = readGoals(call.program, parsed);
  const packages = selectPackages(
    workspace,
    [...filters, ...optionValues(parsed, listed(FILTERS)).map(({ text }) => text)],
    context,
  );
  const command = [...parsed.operands.slice(1), ...words];
  if (parsed.operands[0]!.text === 'exec' && command.length > 0) {
    for (const { folder } of packages.slice(0, 20)) {
      inTask({ file: folder, name: 'exec', folder }, call, context, (inner) =>
        inner.shell.runProgram(toCall(command, call.place), inner),
      );
    }
    return true;
  }
  const needed = listNeeded(names, workspace, context);
  runInPackages(packages, names, words, call, context);
  runInPackages(workspace.packages, needed, [], call, context);
  runTargets(packages, names, call, context);
  runTargets(workspace.packages, needed, call, context);
  if (workspace.packages.length <= 1) {
    files.forEach((file) => runScripts(file, [...names, ...needed], words, call, context));
  }
  return true;
}

function readGoals(program: string, parsed: Options): { names: string[]; filters: string[] } {
  const [verb = '', ...rest] = parsed.operands.map(({ text }) => text);
  const targets = optionValues(parsed, ['-t', '--target', '--targets']).flatMap(({ text }) => text.split(','));
  if (program !== 'nx') {
    const names = verb === 'run' || verb === 'watch' ? rest : program === 'turbo' ? [verb, ...rest] : [];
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
  const rules = tables.flatMap((table) => Object.entries(asTable(table)));
  const all = new Set(names);
  const needed = new Set<string>();
  for (const name of all) {
    for (const need of rules
      .filter(([own]) => bare(own) === name)
      .flatMap(([, rule]) => asList(asTable(rule)['dependsOn']))) {
      const other = bare(String(asTable(need)['target'] ?? need));
      all.add(other);
      needed.add(other);
    }
  }
  return [...needed];
}

function bare(name: string): string {
  return name.replace(/^\^|^.*#/, '');
}

/** nx also keeps commands in each project.json. */
function runTargets(packages: readonly Package[], names: readonly string[], call: ShellCall, context: Context): void {
  for (const { folder, manifest } of call.program === 'nx' ? packages : []) {
    for (const name of names) {
      const target = asTable(asTable(manifest['targets'] ?? asTable(manifest['nx'])['targets'])[name]);
      const layers = [
        target,
        asTable(target['options']),
        ...Object.values(asTable(target['configurations'])).map(asTable),
      ];
      const commands = layers.flatMap(({ command, commands: more }) => [...asList(command), ...asList(more)]);
      for (const { path: file } of commands.length > 0
        ? ['project', 'package']
            .flatMap((each) => readOptionalFiles(`${folder}/${each}.json`, call, context))
            .slice(0, 1)
        : []) {
        const fill = (text: unknown) =>
          String(text).replaceAll('{projectRoot}', folder).replaceAll('{workspaceRoot}', '.');
        inTask({ file, name, folder: fill(layers[1]!['cwd'] ?? '.') }, call, context, (inner) => {
          for (const text of commands.flatMap((each) => asTexts(asTable(each)['command'] ?? each))) {
            runRecipe(fill(text), call, inner);
          }
        });
      }
    }
  }
}
