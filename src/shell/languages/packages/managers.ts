// npm, pnpm, yarn and bun.
import type { Context, ShellCall } from '../../context.ts';
import { listed } from '../../programs/catalog.ts';
import { runInShell } from '../../programs/child.ts';
import { runPackage } from '../../programs/payloads.ts';
import { enter } from '../../state/enter.ts';
import { hasOption, optionValues, readOptions } from '../../values/options.ts';
import type { Options } from '../../values/options.ts';
import { literal } from '../../values/value.ts';
import type { Value } from '../../values/value.ts';
import { findTaskFiles } from '../tasks/files.ts';
import { inTask } from '../tasks/recipes.ts';
import { runInPackages, runScripts } from './scripts.ts';
import { findWorkspace, selectPackages } from './workspaces.ts';
import type { Package } from './workspaces.ts';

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
const OWN_COMMANDS =
  /^(?:add|audit|bin|cache|config|create|dedupe|env|global|help|info|init|licenses|link|list|login|ls|outdated|patch|pm|prune|rebuild|remove|rm|root|search|set|store|un\w+|up|update|upgrade|view|why|-v)$/;

/** Returns whether it was the package manager that ran, since `bun FILE` is an interpreter. */
export function runPackageManager(call: ShellCall, context: Context): boolean {
  const { program, place } = call;
  const parsed = parse(call);
  const [verb = literal('install'), ...rest] = parsed.operands;
  const isRun = /^(?:run|run-script|rum|urn)$/.test(verb.text);
  const name = isRun ? rest.shift()?.text : verb.text;
  const names = (isRun ? undefined : LIFECYCLES.get(verb.text)) ?? [name ?? ''];
  const isInstall = names === INSTALL;
  const isIdle =
    hasOption(parsed, ['-v', '--version', '-h', '--help']) ||
    (isInstall && (rest.length > 0 || hasOption(parsed, ['--ignore-scripts'])));
  if (
    program === 'bun' &&
    (hasOption(parsed, ['-e', '--eval', '-p', '--print']) || /\.[cm]?[jt]sx?$/.test(name ?? ''))
  ) {
    return false;
  }
  if (name === undefined || isIdle || (!isRun && OWN_COMMANDS.test(name))) {
    return true;
  }
  for (const { text } of optionValues(parsed, listed(FOLDERS))) {
    enter([text], context);
  }
  const packages = choosePackages(parsed, call, context);
  const runBinary = (words: Value[]) => {
    for (const folder of packages?.slice(0, 20).map((each) => each.folder) ?? ['.']) {
      inTask({ file: folder, name: words.map(({ text }) => text).join(' '), folder }, call, context, (inner) => {
        optionValues(parsed, ['-c', '--call']).forEach((code) =>
          runInShell(code, program, place, { ...inner, streams: context.streams }),
        );
        if (words.length > 0) {
          runPackage(words, place, { ...inner, streams: context.streams });
        }
      });
    }
  };
  if (/^(?:exec|x|dlx)$/.test(verb.text)) {
    runBinary(rest);
    return true;
  }

  // Installing is let through even where the package.json is yet to come.
  const files = findTaskFiles(['package.json'], true, call, isInstall ? { ...context, inStartupFile: true } : context);
  const runsRoot = !packages || isInstall || hasOption(parsed, ['--include-workspace-root', '-A', '--all']);
  const ran = [
    ...(runsRoot ? files.map((file) => runScripts(file, names, rest, call, context)) : []),
    packages && runInPackages(packages, names, rest, call, context),
  ];
  // Some versions take the choice of packages after the script's name too.
  const late =
    ran.includes(true) || packages
      ? undefined
      : choosePackages(readOptions(rest, listed(FILTERS), Infinity), call, context);
  ran.push(late && runInPackages(late, names, [], call, context));
  if (!ran.includes(true) && program !== 'npm' && !LIFECYCLES.has(name)) {
    runBinary([literal(name), ...rest]);
  }
  return true;
}

/** Reads the options up to the script's name, and spells each way to choose packages as one. */
function parse({ program, words }: ShellCall): Options {
  if (program === 'npm') {
    const spelled = words.map((word) => (word.text === '-ws' ? literal('--workspaces') : word));
    const parsed = readOptions(spelled, listed(VALUED, '-w -p'), Infinity);
    return {
      ...parsed,
      options: parsed.options.map((option) => (option.name === '-w' ? { ...option, name: '--workspace' } : option)),
    };
  }
  const parsed: Options = { options: [], operands: [] };
  for (let rest = words; ;) {
    const { options, operands } = readOptions(rest, listed(VALUED));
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

function choosePackages(parsed: Options, { program }: ShellCall, context: Context): Package[] | undefined {
  const filters = optionValues(parsed, listed(FILTERS)).map(({ text }) => text);
  if (program === 'pnpm' && hasOption(parsed, ['-w', '--workspace-root'])) {
    enter([findWorkspace(context).root], context);
  }
  return filters.length > 0 || hasOption(parsed, listed(EVERY_PACKAGE))
    ? selectPackages(findWorkspace(context), filters, context)
    : undefined;
}
