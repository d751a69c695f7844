// Installs the real task runners that the readers of their files are compared with: node scripts/setup/runners.js
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root, run } from './spawn.js';

const packages = ['make=4', 'go-task=3.51', 'just=1.48', 'mise=2026.4', 'pnpm=10', 'yarn=1'];
const prefix = path.join(root, '.cache/tools/runners');
const stamp = path.join(prefix, '.installed');

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== packages.join(' ')) {
  console.error(`Installing ${packages.join(', ')} into .cache/tools/runners…`);
  const verb = existsSync(path.join(prefix, 'conda-meta')) ? 'install' : 'create';
  const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  run(['micromamba', verb, ...options, ...packages]);
  writeFileSync(stamp, packages.join(' '));
}

// Without this, Node would take yarn's files for ES modules, as this project's own are.
writeFileSync(path.join(prefix, 'package.json'), '{ "type": "commonjs" }\n');
