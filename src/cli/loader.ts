import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

/** How often a run adds the functions that it compiled to a cache that exists. Saving takes some milliseconds. */
const RENEWAL_CHANCE = 0.02;

type Exports = Record<string, (...values: unknown[]) => unknown>;
type Compiled = { script: Script; isCached: boolean; save(): void };

/** Runs the bundle that `rolldown.config.js` builds, and loads no more of it than is used. */
export function runBundle(mainFile: string, cacheFolder: string): void {
  const folder = path.dirname(mainFile);
  const mainStamp = stampFile(mainFile);
  const loaded = new Map<string, Exports | undefined>();
  const compiled: Compiled[] = [];

  function load(name: string): Exports {
    if (!loaded.has(name)) {
      if (stampFile(mainFile) !== mainStamp) {
        throw new Error('The package was replaced while it ran.');
      }

      const file = path.join(folder, name);
      const module = { exports: Object.create(null) };
      loaded.set(name, undefined);
      compiled.push(compile(file, cacheFolder));
      compiled.at(-1)!.script.runInThisContext()(module.exports, require, module, file, folder);
      loaded.set(name, module.exports);
    }

    const exports = loaded.get(name);
    if (!exports) {
      throw new Error(`${name} is used before it has loaded. Call no function of a part at the top of a module.`);
    }

    return exports;
  }

  function require(name: string): unknown {
    if (name.startsWith('./')) {
      return name.startsWith('./main-part-') ? standIn(() => load(name)) : load(name);
    }

    return process.getBuiltinModule(name) ?? process.getBuiltinModule('node:module').createRequire(mainFile)(name);
  }

  // A run that needed a new file has probably called new functions in the others too.
  process.once('exit', () => {
    if (compiled.some(({ isCached }) => !isCached) || Math.random() < RENEWAL_CHANCE) {
      compiled.forEach(({ save }) => attempt(save));
    }
  });
  load(`./${path.basename(mainFile)}`);
}

// A part exports only functions, which the build checks, so it can wait until one of them is called.
function standIn(load: () => Exports): Exports {
  let part: Exports | undefined;
  const forward = (_: object, name: string, exports: object) => {
    const value = (...values: unknown[]) => (part ??= exitOnError(load))[name]!(...values);
    Object.defineProperty(exports, name, { value });
    return value;
  };

  return Object.create(new Proxy({}, { get: forward }));
}

// The caller could take an error for a script that cannot be read, and go on to a verdict.
function exitOnError(load: () => Exports): Exports {
  try {
    return load();
  } catch (error) {
    writeSync(2, `cloud-hitl: A part of the gate could not be loaded. ${(error as Error).message}\n`);
    return process.exit(2);
  }
}

// Compiling is most of a hook's time. Node's own cache is saved before any function has been called, so it holds next
// to none of them.
function compile(file: string, cacheFolder: string): Compiled {
  // V8 would take the code of any source of the same length, so the cache says which file it is for.
  const stamp = Buffer.from(stampFile(file).padEnd(64));
  const cacheFile = path.join(cacheFolder, `${path.basename(file)}.v8`);
  const saved = attempt(() => readFileSync(cacheFile));
  const cachedData = saved?.subarray(0, stamp.length).equals(stamp) ? saved.subarray(stamp.length) : undefined;
  const script = new Script(readFileSync(file, 'latin1'), { filename: file, cachedData });
  return {
    script,
    isCached: script.cachedDataRejected === false,
    save: () => replaceFile(cacheFile, Buffer.concat([stamp, script.createCachedData()])),
  };
}

function stampFile(file: string): string {
  const { ino, size, ctimeMs } = statSync(file);
  return `${process.version} ${ino} ${size} ${ctimeMs}`;
}

function replaceFile(file: string, content: Buffer): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.${process.pid}`, content, { flush: true });
  renameSync(`${file}.${process.pid}`, file);
}

// Without its cache the command is only slower.
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
