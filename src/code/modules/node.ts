import path from 'node:path';
import { GAP, isKnown } from '../gaps.ts';
import { recordObstacle } from '../run/deeds.ts';
import { getNamed, getOutside } from '../run/members.ts';
import { run } from '../run/state.ts';
import type { Script } from '../types.ts';
import { createThing } from '../values/things.ts';
import type { Thing, Value } from '../values/types.ts';
import { UNKNOWN } from '../values/value.ts';
import { importerFolder, loadModule } from './load.ts';

/** What may be imported and is no code. */
export const DATA_FILE = /\.(?:json|css|svg)$/;
const ENDINGS = ['', '.js', '.cjs', '.mjs', '.ts', '.cts', '.mts', '.tsx', '.jsx'];

export function runNodeScript(script: Script, isMain = false): Thing {
  const file = script.path ?? `${run.launch.cwd}/[eval]`;
  const own = () => {
    const exports = [createThing('record')];
    const place = [
      ['filename', [file]],
      ['dirname', [path.dirname(file)]],
      ['url', [`file://${file}`]],
    ] as const;
    return {
      exports,
      module: [
        createThing('record', [
          ['exports', exports],
          ['parent', [isMain ? null : GAP]],
          ['%unique', []],
        ]),
      ],
      __filename: [file],
      __dirname: [path.dirname(file)],
      '%meta': [createThing('record', [...place, ['main', [isMain]], ['env', UNKNOWN]])],
    };
  };
  return loadModule(script.path ?? `\0${script.text}`, script, own, isMain);
}

/** What `require` or `import` gives. */
export function importNode(specifier: string): Value {
  const name = specifier.replace(/^(?:node|npm):|^file:\/\//, '').replace(/^fs\/promises$/, 'fs');
  if (isKnown(name) && !/^(?:[./#~]|@\/|\w+:\/\/|data:)/.test(name)) {
    return getOutside(run.globals, name);
  }
  const isLocal = isKnown(name) && /^[./]/.test(name) && !name.endsWith('.json');
  const script = isLocal ? findNodeScript(path.resolve(importerFolder(), name), run.launch.read) : undefined;
  if (!script && !DATA_FILE.test(name)) {
    recordObstacle('imported');
  }
  return script ? getNamed(getNamed([runNodeScript(script)], 'module'), 'exports') : UNKNOWN;
}

/** The file that Node runs for a path: with an ending, as a package's `main`, or as a folder's index. */
export function findNodeScript(name: string, read: (file: string) => string | undefined): Script | undefined {
  const findFile = (base: string) => {
    // TypeScript is imported under the name that it compiles to.
    for (const file of [...ENDINGS.map((ending) => base + ending), base.replace(/\.([cm]?)js$/, '.$1ts')]) {
      const text = read(file);
      if (text !== undefined) {
        return { text, path: file };
      }
    }
    return undefined;
  };
  const findMain = () => {
    const main = /"main"\s*:\s*"([^"]+)"/.exec(read(path.join(name, 'package.json')) ?? '')?.[1];
    return main === undefined
      ? undefined
      : (findFile(path.join(name, main)) ?? findFile(path.join(name, main, 'index')));
  };
  return findFile(name) ?? findMain() ?? findFile(path.join(name, 'index'));
}
