// npm, pnpm, yarn and bun.
import type { Context, ShellCall } from '../../context.ts';
import { runInSh } from '../../programs/child.ts';
import { runPackage } from '../../programs/wrappers/payloads.ts';
import { enter } from '../../state/enter.ts';
import { hasOption, type Options, optionTexts, optionValues, readOptions } from '../../values/options.ts';
import { concat, literal, textsOf, type Value } from '../../values/value.ts';
import { enterFolders } from '../tasks/arguments.ts';
import { findTaskFiles } from '../tasks/files.ts';
import { inTask } from '../tasks/recipes.ts';
import { runInPackages, runScripts } from './scripts.ts';
import { findWorkspace, type Package, selectPackages } from './workspaces.ts';

const FOLDERS = '--prefix -C --dir --cwd';
const FILTERS = '--workspace --filter --filter-prod -F --include --from';
const VALUED = `${FOLDERS} ${FILTERS} -c --call --package --exclude --jobs --loglevel --registry --reporter --workspace-concurrency --env-file`;
const EVERY_PACKAGE = '--workspaces -r --recursive';
const INSTALL = ['install', 'prepare', 'prepublish'];
const LIFECYCLES = new Map(
  Object.entries({
    install: INSTALL,
    i: INSTALL,
    ci: INSTALL,
    t: ['test'],
    restart: ['restart', 'stop', 'start'],
    pack: ['pack', 'prepare'],
    publish: ['publish', 'prepublishOnly', 'pack', 'prepare'],
  }),
);
// No manager has all of these, and all but npm run the script of a name that they lack.
const OWN_COMMANDS =
  /^(?:add|audit|bin|cache|config|create|dedupe|env|global|help|info|init|licenses|link|list|login|ls|outdated|patch|pm|prune|rebuild|remove|rm|root|search|set|store|un(?:install|link|plug|publish)?|up|update|upgrade|view|why|-v)$/;

/** Returns whether it was the package manager that ran, since `bun FILE` is an interpreter. */
export function runPackageManager(call: ShellCall, context: Context): boolean {
  const { program } = call;
  const parsed = parse(call);
  const [verb = literal('install'), ...rest] = parsed.operands;
  const isRun = /^(?:run|run-script|rum|urn)$/.test(verb.text);
  const name = isRun ? rest.shift()?.text : verb.text;
  const names = (isRun ? undefined : LIFECYCLES.get(verb.text)) ?? [name ?? ''];
  const isInstall = names === INSTALL;
  const isIdle =
    hasOption(parsed, '-v --version -h --help') ||
    (isInstall && (rest.length > 0 || hasOption(parsed, '--ignore-scripts')));
  const isCode = hasOption(parsed, '-e --eval -p --print') || /\.[cm]?[jt]sx?$/.test(name ?? '');
  if (program === 'bun' && isCode) {
    return false;
  }
  const isOwn = !isRun && OWN_COMMANDS.test(verb.text);
  if (name === undefined || isIdle || (isOwn && program === 'npm')) {
    return true;
  }
  enterFolders(parsed, FOLDERS, context);
  const packages = choosePackages(parsed, call, context);
  if (/^(?:exec|x|dlx)$/.test(verb.text)) {
    runBinary(rest, packages, parsed, call, context);
    return true;
  }

  // The manager's own work is let through even where the package.json is yet to come.
  const looking = isInstall || isOwn ? { ...context, inStartupFile: true } : context;
  const files = findTaskFiles(['package.json'], true, call, looking);
  const runsRoot = !packages || isInstall || hasOption(parsed, '--include-workspace-root -A --all');
  const inRoot = runsRoot ? files.map((file) => runScripts(file, names, rest, call, context)) : [];
  let ran = (packages !== undefined && runInPackages(packages, names, rest, call, context)) || inRoot.includes(true);
  if (!ran && !packages && !isOwn) {
    // Some versions take the choice of packages after the script's name too.
    const late = choosePackages(readOptions(rest, FILTERS, Infinity), call, context);
    ran = runInPackages(late ?? [], names, [], call, context);
  }
  if (!ran && !isOwn && program !== 'npm' && !LIFECYCLES.has(name)) {
    runBinary([literal(name), ...rest], packages, parsed, call, context);
  }
  return true;
}

/** Runs an installed program, here or in each of the packages. */
function runBinary(
  words: Value[],
  packages: Package[] | undefined,
  parsed: Options,
  call: ShellCall,
  context: Context,
): void {
  const name = textsOf(words).join(' ');
  for (const folder of packages?.map((each) => each.folder) ?? ['.']) {
    inTask({ file: folder, name, folder }, call, context, (inner) => {
      const withStreams = { ...inner, streams: context.streams };
      optionValues(parsed, '-c --call').forEach((code) => runInSh(code, call.program, call.place, withStreams));
      if (words.length > 0) {
        runPackage(words, call.place, withStreams);
      }
    });
  }
}

/** Reads the options up to the script's name, and spells each way to choose packages as one. */
function parse({ program, words }: ShellCall): Options {
  if (program === 'npm') {
    const dashes = textsOf(words).indexOf('--');
    const spelled = words.map((word, index) => (dashes === -1 || index < dashes ? withLongOption(word) : word));
    const parsed = readOptions(spelled, `${VALUED} -w -p`, Infinity);
    const options = parsed.options.map((option) =>
      option.name === '-w' ? { ...option, name: '--workspace' } : option,
    );
    return { ...parsed, options };
  }
  const parsed: Options = { options: [], operands: [] };
  for (let rest = words; ;) {
    const { options, operands } = readOptions(rest, VALUED);
    const [first, second] = operands;
    parsed.options.push(...options);
    rest = operands.slice(1);
    if (first?.text === 'workspace') {
      parsed.options.push({ name: '--workspace', value: second });
      rest = operands.slice(2);
    } else if (/^(?:workspaces|foreach|recursive|multi)$/.test(first?.text ?? '')) {
      parsed.options.push({ name: '--workspaces' });
    } else if (parsed.operands.length === 0 && /^(?:run|run-script|exec|x|dlx)$/.test(first?.text ?? '')) {
      parsed.operands.push(first!);
    } else {
      parsed.operands.push(...operands.filter(({ text }, index) => index !== 1 || text !== '--'));
      return parsed;
    }
  }
}

// To npm, `-env=prod` is one option and not a row of letters.
function withLongOption(word: Value): Value {
  if (word.text === '-ws') {
    return literal('--workspaces');
  }
  return /^-\w[\w-]{2}/.test(word.text) ? concat(literal('-'), word) : word;
}

function choosePackages(parsed: Options, { program }: ShellCall, context: Context): Package[] | undefined {
  const filters = optionTexts(parsed, FILTERS);
  if (program === 'pnpm' && hasOption(parsed, '-w --workspace-root')) {
    enter([findWorkspace(context).root], context);
  }
  return filters.length > 0 || hasOption(parsed, EVERY_PACKAGE)
    ? selectPackages(findWorkspace(context), filters, context)
    : undefined;
}
