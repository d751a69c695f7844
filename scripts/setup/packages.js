import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { installOnce } from './install.js';
import { root, run } from './spawn.js';

/** Installs the project's packages and the OpenClaw that it is tested in, unless they match their lock files already. */
export function installPackages(env) {
  // OpenClaw's own install scripts finish its set-up. The project's would only build it, which each task does itself.
  installLocked(root, ['--ignore-scripts'], env);
  installLocked(path.join(root, 'test/host'), [], env);
}

export function installLocked(folder, flags, env) {
  const digest = createHash('sha256')
    .update(readFileSync(path.join(folder, 'package-lock.json')))
    .digest('hex');
  installOnce(path.join(folder, 'node_modules/.installed-lock'), digest, () => {
    console.error(`Installing the packages of ${path.relative(root, folder) || 'the project'}…`);
    run(['npm', 'ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error', ...flags], { cwd: folder, env });
  });
}
