import path from 'node:path';
import { isKnown } from '../gaps.ts';
import { processState } from '../run/cells.ts';
import { recordObstacle } from '../run/deeds.ts';
import { getOutside } from '../run/members.ts';
import { run, spend } from '../run/state.ts';
import type { Script, Start } from '../types.ts';
import { itemsOf, textsOf } from '../values/convert.ts';
import { listOf } from '../values/lists.ts';
import { createThing, fieldCell, getField } from '../values/things.ts';
import type { Thing, Value } from '../values/types.ts';
import { gather, is, NONE, orElse, present, union, UNKNOWN } from '../values/value.ts';
import { importerFolder, loadModule } from './load.ts';

/** A module's file, and its folder if it is a package. A namespace package has no file. */
type Found = { script?: Script; folders?: string[] };

export function runPythonScript(script: Script, name = '__main__', isMain = false): Thing {
  const own = () => ({ __name__: [name], __file__: script.path ? [script.path] : UNKNOWN, __package__: UNKNOWN });
  return loadModule(`${name === '__main__' ? name : ''}\0${script.path ?? script.text}`, script, own, isMain);
}

/** Runs a module as `python -m` does. Gives nothing if it is no local one. */
export function runPythonModule(name: string): Thing | undefined {
  const chain = findChain(name, run.launch.cwd);
  const last = chain.at(-1);
  const script = last?.folders ? findIn(last.folders, '__main__')?.script : last?.script;
  chain.filter(({ folders }) => folders).forEach(enter);
  return script && runPythonScript(script, '__main__', true);
}

/** `sys.path`, but for the folders of installed packages. */
export function searchPath(): Value {
  return processState('path', () => {
    const { main, cwd } = run.launch;
    const own = typeof main !== 'string' && main.path ? path.dirname(main.path) : cwd;
    const folders = [own, ...listPythonPath(run.launch)];
    return listOf(...folders.map((folder) => [folder]));
  });
}

export function listPythonPath({ variable }: Start): string[] {
  return variable('PYTHONPATH').flatMap((list) => list.split(':'));
}

/** What `import a.b`, or with `member` what `from a.b import member`, gives. */
export function importPython(name: string, member?: string): Value {
  if (!isKnown(name)) {
    recordObstacle('imported');
    return UNKNOWN;
  }
  const chain = findChain(name, importerFolder());
  if (chain.length === 0) {
    if (name[0] === '.' || (!isKnown(textsOf(itemsOf(searchPath())).join('')) && isUnfamiliar(name))) {
      recordObstacle('imported');
    }
    return importLibrary(name, member);
  }
  // A local file with a well-known name may or may not come before the library.
  return union(
    importLocal(chain, name, member),
    name[0] === '.' || isUnfamiliar(name) ? NONE : importLibrary(name, member),
  );
}

function importLibrary(name: string, member = ''): Value {
  const names = [...name.split('.'), member].filter(Boolean);
  return names.reduce<Value>(
    (value, part) => gather(value, (atom) => (is(atom, 'outside') ? getOutside(atom, part) : UNKNOWN)),
    [run.globals],
  );
}

function importLocal(chain: Found[], name: string, member: string | undefined): Value {
  const things = chain.map(enter);
  const names = name
    .split('.')
    .filter(Boolean)
    .slice(name[0] === '.' ? 0 : 1);
  names.forEach((part, index) => attach(things[index]!, part, things[index + 1]!));
  const thing = things.at(-1)!;
  if (member === undefined) {
    return [thing];
  }
  const inner = present(getField(thing, member)).length === 0 ? findIn(chain.at(-1)!.folders ?? [], member) : undefined;
  return inner ? [enter(inner)] : orElse(getField(thing, member), UNKNOWN);
}

// With an unknown folder on the path, only a name that no well-known library has is likely to come from it.
function isUnfamiliar(name: string): boolean {
  return !run.library.knows(`${name.split('.')[0]}.`) && !run.launch.sdks.some(({ modules }) => modules.test(name));
}

function attach(parent: Thing, name: string, inner: Thing): void {
  if (present(getField(parent, name)).length === 0) {
    fieldCell(parent, name).value = [inner];
  }
}

function enter({ script, folders }: Found): Thing {
  if (script) {
    return runPythonScript(script, path.basename(script.path!, '.py'));
  }
  return processState(`package ${folders![0]}`, () => [createThing('module')])[0] as Thing;
}

/** Each package on the way to a module, then the module. Empty if it is no local one. */
function findChain(name: string, folder: string): Found[] {
  const [, dots = '', rest = ''] = /^(\.*)(.*)$/s.exec(name)!;
  const chain: Found[] = [];
  if (dots) {
    const base = path.resolve(folder, '../'.repeat(dots.length - 1));
    chain.push(findIn([path.dirname(base)], path.basename(base), true) ?? { folders: [base] });
  }
  for (const part of rest.split('.').filter(Boolean)) {
    const found = findIn(chain.length > 0 ? (chain.at(-1)!.folders ?? []) : listRoots(), part);
    if (!found) {
      return [];
    }
    chain.push(found);
  }
  // A folder without `__init__.py` gives way to an installed package of its name.
  const isShadowed = !dots && chain.every(({ script }) => !script) && !isUnfamiliar(name);
  return isShadowed ? [] : chain;
}

function listRoots(): string[] {
  const { cwd } = run.launch;
  const folders = textsOf(itemsOf(searchPath())).map((folder) =>
    folder.startsWith('/') ? folder : `${cwd}/${folder}`,
  );
  // The working folder is often on an inherited PYTHONPATH, or installed in editable mode.
  return [...new Set([...folders, cwd, `${cwd}/src`])].filter((folder) => isKnown(folder));
}

function findIn(roots: readonly string[], name: string, isPackage = false): Found | undefined {
  const folders: string[] = [];
  spend(8 * roots.length);
  for (const root of roots) {
    const folder = path.join(root, name);
    for (const file of [`${folder}/__init__.py`, ...(isPackage ? [] : [`${folder}.py`])]) {
      const text = run.launch.read(file);
      if (text !== undefined) {
        return { script: { text, path: file }, folders: file === `${folder}.py` ? undefined : [folder] };
      }
    }
    if (run.launch.isFolder(folder)) {
      folders.push(folder);
    }
  }
  return folders.length > 0 ? { folders } : undefined;
}
