// Times the built plugin beside cc-safety-net. Name measures to run only those: `npm run bench -- verdict hook`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { ALIYUN_CONFIG } from '../test/helpers/ims.js';

const names = ['verdict', 'processes', 'hook', 'service', 'growth', 'load'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : names;

const home = mkdtempSync(path.join(tmpdir(), 'cloud-hitl-bench-'));
const cwd = path.join(home, 'work');
mkdirSync(cwd);
mkdirSync(path.join(home, '.aliyun'));
writeFileSync(path.join(home, '.aliyun/config.json'), JSON.stringify(ALIYUN_CONFIG));
console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0].model}`);
try {
  // Each measure has a process of its own, in a scratch home, so that none inherits another's heap or optimised code.
  for (const name of chosen) {
    const source = `const { measure } = await import(process.argv[1]); console.table(await measure()); process.exit();`;
    const words = [
      '--expose-gc',
      '--no-warnings',
      '--input-type=module',
      '--eval',
      source,
      import.meta.resolve(`./measures/${name}.js`),
    ];
    console.log(`\n${name}`);
    execFileSync(process.execPath, words, {
      cwd,
      env: { PATH: process.env.PATH, HOME: home, TMPDIR: home },
      stdio: 'inherit',
    });
  }
} finally {
  rmSync(home, { recursive: true });
}
