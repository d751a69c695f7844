// The packages of a repository that has several.
import path from 'node:path';
import { parseYaml } from '../../../text/formats.ts';
import { matchesGlob } from '../../../text/glob.ts';
import type { Context } from '../../context.ts';
import { spend, spendOnText } from '../../limits.ts';
import { locatePath, textOf } from '../../programs/locate.ts';
import { ABSENT } from '../../state/cells.ts';
import { isFile, listFolder, peekText, readText } from '../../state/disk.ts';
import { currentFolders } from '../../state/folders.ts';
import { fileKey } from '../../state/keys.ts';
import { HOLE, isKnown } from '../../values/holes.ts';
import { asTable, asTexts, listAbove, type Section } from '../tasks/files.ts';

export type Package = { folder: string; name: string; manifest: Section };
export type Workspace = { root: string; packages: Package[] };

const DEEPEST = 4;

/** The nearest workspace at or above the working folder. Without one, every package below that folder counts. */
export function findWorkspace(context: Context): Workspace {
  const [start = ''] = currentFolders(context);
  const globsIn = (folder: string) => {
    const { workspaces } = peek(`${folder}/package.json`, context);
    const others = ['pnpm-workspace.yaml', 'lerna.json'].map((name) => peek(`${folder}/${name}`, context)['packages']);
    return [workspaces, asTable(workspaces)['packages'], ...others].flatMap(asTexts);
  };
  const root = [start, ...listAbove(start)].find((folder) => globsIn(folder).length > 0) ?? start;
  const globs = globsIn(root);
  const folders = (globs.length > 0 ? globs : ['**'])
    .filter((glob) => glob[0] !== '!')
    .flatMap((glob) => expand(root, glob.split('/')));
  const packages = [...new Set(context.remote || !isKnown(root) ? [] : folders)].flatMap((folder) => {
    const manifest = { ...peek(`${folder}/project.json`, context), ...peek(`${folder}/package.json`, context) };
    return Object.keys(manifest).length > 0
      ? { folder, name: asTexts(manifest['name'])[0] ?? path.basename(folder), manifest }
      : [];
  });
  return { root, packages };
}

function expand(folder: string, [segment, ...rest]: string[], depth = 0): string[] {
  if (segment === undefined) {
    return [folder];
  }
  if (!segment.includes('*')) {
    return expand(path.join(folder, segment), rest, depth);
  }
  const fits = (name: string) =>
    segment === '**' ? !name.includes('.') : name[0] !== '.' && matchesGlob(name, segment);
  const names = depth < DEEPEST ? listFolder(folder) : [];
  const below = names.filter((name) => name !== 'node_modules' && fits(name)).map((name) => path.join(folder, name));
  return segment === '**'
    ? [...expand(folder, rest, depth), ...below.flatMap((each) => expand(each, [segment, ...rest], depth + 1))]
    : below.flatMap((each) => expand(each, rest, depth + 1));
}

/** Those that a filter may select: by name, with or without the scope, or by folder. Anything cleverer selects all. */
export function selectPackages({ root, packages }: Workspace, filters: readonly string[], context: Context): Package[] {
  const [start] = currentFolders(context);
  const wanted = filters
    .flatMap((filter) => filter.split(','))
    .map((filter) => filter.replace(HOLE, '*').replace(/^\{(.*)\}$/, '$1'));
  spend(packages.length * wanted.length);
  const isSelected = ({ name, folder }: Package, filter: string) =>
    /^!|\.\.\.|[[{:]/.test(filter) ||
    [name, name.replace(/^@.*\//, '')].some((each) => matchesGlob(each, filter)) ||
    [start!, root].some((base) => matchesGlob(`${folder}/`, `${path.resolve(base, filter)}/*`));
  return packages.filter((each) => wanted.length === 0 || wanted.some((filter) => isSelected(each, filter)));
}

/** Reads a JSON or YAML file only to choose by it. It is not counted among the files that an approval rests on. */
export function peek(file: string, context: Context): Section {
  const text = peekAt(file, context);
  if (text === undefined) {
    return {};
  }
  spendOnText(text);
  try {
    // turbo.json and nx.json may have comments.
    const withoutComments = () => text.replace(/^[ \t]*\/\/.*/gm, '').trim();
    return asTable(file.endsWith('.json') ? JSON.parse(withoutComments()) : parseYaml(text)[0]);
  } catch {
    return {};
  }
}

function peekAt(file: string, context: Context): string | undefined {
  if (context.store.get(fileKey(file)) !== ABSENT) {
    return textOf(locatePath(file, context)[0]!, context);
  }
  const isOnDisk = !context.remote && isFile(file);
  // A file that is too large to peek at may still hold a script, so it is read like one, within the same limit.
  return isOnDisk ? (peekText(file) ?? readText(file, context)) : undefined;
}
