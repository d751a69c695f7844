import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

/** How often a run adds the functions that it compiled to a cache that exists. Saving takes some milliseconds. */
const RENEWAL_CHANCE = 0.05;

const loaded = new Map<string, { exports: unknown }>();

/**
 * Runs a file of the bundle with the code that V8 compiled for it in earlier runs. Compiling is most of a hook's time,
 * and Node's own cache is saved before any function has been called, so it holds next to none of them.
 */
export function requireCached(file: string, cacheFolder: string): unknown {
  if (loaded.has(file)) {
    return loaded.get(file)!.exports;
  }

  // V8 would take the code of any source of the same length, so the cache says which file it is for.
  const { ino, size, ctimeMs } = statSync(file);
  const stamp = Buffer.from(`${process.version} ${ino} ${size} ${ctimeMs}`.padEnd(64));
  const cacheFile = path.join(cacheFolder, `${path.basename(file)}.v8`);
  const saved = attempt(() => readFileSync(cacheFile));
  const cachedData = saved?.subarray(0, stamp.length).equals(stamp) ? saved.subarray(stamp.length) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected || Math.random() < RENEWAL_CHANCE) {
    process.once('exit', () => attempt(() => save(cacheFile, [stamp, script.createCachedData()])));
  }

  const module = { exports: {} };
  const folder = path.dirname(file);
  const require = (name: string) =>
    name.startsWith('./')
      ? requireCached(path.join(folder, name), cacheFolder)
      : (process.getBuiltinModule(name) ?? process.getBuiltinModule('node:module').createRequire(file)(name));
  loaded.set(file, module);
  script.runInThisContext()(module.exports, require, module, file, folder);
  return module.exports;
}

function save(file: string, parts: Buffer[]): void {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.${process.pid}`, Buffer.concat(parts), { flush: true });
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
