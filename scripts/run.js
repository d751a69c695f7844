// Runs `npm test`, `npm run demo` and the like on a fresh clone. It must start on any Node, and imports no package.
import { findNode } from './setup/node.js';
import { installPackages } from './setup/packages.js';
import { exitWith, run } from './setup/spawn.js';

const tasks = {
  test: [['vitest', 'run', '--project=unit', '--project=gateway']],
  'test:all': [
    ['node', 'scripts/setup/tools.js'],
    ['vitest', 'run'],
  ],
  demo: [['node', 'scripts/demo.js']],
  bench: [
    ['npm', 'run', '--silent', 'build'],
    ['node', 'bench/main.js'],
  ],
  release: [['node', 'scripts/release.js']],
  lint: [['oxfmt', '--check'], ['oxlint', '--deny-warnings'], ['tsc'], ['knip']],
};

const [name, ...words] = process.argv.slice(2);
if (!Object.hasOwn(tasks, name)) {
  exitWith(`Expected one of ${Object.keys(tasks).join(', ')}, but got ${name}.`);
}

const env = findNode();
installPackages(env);
for (const command of tasks[name]) {
  run(command === tasks[name].at(-1) ? [...command, ...words] : command, { env });
}
