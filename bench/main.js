// Times the built product beside its peers: npm run bench -- [--commands FILE] [--dippy FOLDER] [--lived-in] [MEASURE…]
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { furnish } from './home.js';

const {
  values: { 'lived-in': isLivedIn, ...files },
  positionals,
} = parseArgs({
  options: { commands: { type: 'string' }, dippy: { type: 'string' }, 'lived-in': { type: 'boolean' } },
  allowPositionals: true,
});
const names = readdirSync(path.join(import.meta.dirname, 'measures')).map((file) => path.basename(file, '.js'));
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) {
  throw new Error(`Expected one of ${names.join(', ')}, but got ${unknown}.`);
}

// npm runs this in the project's root, and a version manager's shim for Python would add its own start to Dippy's.
const options = Object.fromEntries(
  Object.entries(files).map(([name, file]) => [name, path.resolve(process.env.INIT_CWD ?? '.', file)]),
);
options.python =
  options.dippy && execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();

const home = mkdtempSync(path.join(tmpdir(), 'cloud-hitl-bench-'));
const cwd = path.join(home, 'work');
mkdirSync(cwd);
const env = furnish(home, isLivedIn);
console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0].model}`);
try {
  // Each measure has a process of its own, in a scratch home, so that none inherits another's heap or optimised code.
  for (const name of positionals.length > 0 ? positionals : names) {
    const source = `const { measure } = await import(process.argv[1]); console.table(await measure(JSON.parse(process.argv[2]))); process.exit();`;
    const words = ['--expose-gc', '--no-warnings', '--input-type=module', '--eval', source];
    console.log(`\n${name}`);
    execFileSync(process.execPath, [...words, import.meta.resolve(`./measures/${name}.js`), JSON.stringify(options)], {
      cwd,
      env,
      stdio: 'inherit',
    });
  }
} finally {
  rmSync(home, { recursive: true });
}
