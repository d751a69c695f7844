// Finds what a script imports by its text alone, which needs no parser and holds whatever the arguments are.
import path from 'node:path';
import { isKnown } from '../gaps.ts';
import type { Script, Start } from '../types.ts';
import { DATA_FILE, findNodeScript } from './node.ts';
import { listPythonPath } from './python.ts';

const PYTHON_IMPORT = /\b(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^()]{0,5000}\)|(?:[\w., \t]|\\\r?\n)*)/g;
const NODE_IMPORT = /\b(?:from|import|require)[\s(]{0,20}['"`]([./][^'"`\n]{0,300})['"`]/g;

/** The main script, and every local file that it may import, directly or not. */
export function listSources(launch: Start): Script[] {
  const { language, main, cwd } = launch;
  const first = typeof main === 'string' ? { text: `import ${main}.__main__` } : main;
  const folderOf = (script: Script) => (script.path ? path.dirname(script.path) : cwd);
  const roots = [folderOf(first), cwd, `${cwd}/src`, ...listPythonPath(launch)];
  const folders = [...new Set(roots.filter(isKnown).map((root) => path.resolve(cwd, root)))];
  const sources = new Map([[first.path, first]]);
  const tried = new Set<string>();
  for (const script of sources.values()) {
    const names =
      language === 'python'
        ? listPythonPaths(script.text, folderOf(script), folders, launch)
        : listNodePaths(script.text, folderOf(script));
    for (const name of names.filter((each) => !tried.has(each))) {
      tried.add(name);
      const found = language === 'python' ? { path: name, text: launch.read(name) } : findNodeScript(name, launch.read);
      if (found?.text !== undefined && !sources.has(found.path)) {
        sources.set(found.path, { path: found.path, text: found.text });
      }
    }
  }
  return [...sources.values()];
}

function listNodePaths(text: string, folder: string): string[] {
  const names = Array.from(text.matchAll(NODE_IMPORT), ([, name]) => path.resolve(folder, name!));
  return names.filter((name) => !DATA_FILE.test(name));
}

function listPythonPaths(text: string, folder: string, roots: string[], { isFolder }: Start): string[] {
  const modules = Array.from(text.matchAll(PYTHON_IMPORT), ([, origin, list]) =>
    (list!.replaceAll(/#.*/g, '').match(/[\w.]+/g) ?? ['']).map((name) =>
      origin ? origin.replace(/(?<=\w)$/, '.') + name : name,
    ),
  );
  return [...new Set(modules.flat())].flatMap((name) => {
    const dots = /^\.*/.exec(name)![0].length;
    return (dots > 0 ? [path.resolve(folder, '../'.repeat(dots - 1))] : roots).flatMap((root) => {
      const paths = dots > 0 ? [`${root}/__init__.py`] : [];
      let base = root;
      for (const part of name.split('.').filter(Boolean)) {
        base = `${base}/${part}`;
        paths.push(`${base}.py`);
        if (!isFolder(base)) {
          break;
        }
        paths.push(`${base}/__init__.py`);
      }
      return paths;
    });
  });
}
