// An `import` of a built-in module would cost start-up time.
const fs = process.getBuiltinModule('node:fs');

/**
 * Runs a CommonJS bundle from bytecode, on a Node that has no compile cache of its own. The bytecode is kept beside
 * the bundle, so whoever can change it could change the program anyway.
 */
export function runFromCache(folder: string, name: string, require: NodeJS.Require): void {
  const { Script } = process.getBuiltinModule('node:vm');
  const filename = `${folder}/${name}`;
  const cacheFile = `${filename}.${process.version}.cache`;
  const source = fs.readFileSync(filename);
  const code = `(function (exports, require, __filename, __dirname) {${source}\n})`;
  const cachedData = readCache(cacheFile, source);
  const script = new Script(code, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    // By the end, the bytecode also has the functions that were compiled on first use.
    process.once('exit', () => writeCache(cacheFile, Buffer.concat([source, script.createCachedData()])));
  }

  script.runInThisContext()({}, require, filename, folder);
}

// V8 compares only the length of the source, so the file begins with a copy of it.
function readCache(file: string, source: Buffer): Buffer | undefined {
  try {
    const content = fs.readFileSync(file);
    return source.equals(content.subarray(0, source.length)) ? content.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(file: string, content: Buffer): void {
  const partial = `${file}.${process.pid}`;
  try {
    fs.writeFileSync(partial, content, { flush: true });
    fs.renameSync(partial, file);
  } catch {
    // A folder that is read-only or full only makes the next start slower.
    if (fs.existsSync(partial)) {
      fs.rmSync(partial);
    }
  }
}
