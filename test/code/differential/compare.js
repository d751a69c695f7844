// Runs generated programs for real, and checks that each call they make was named, or covered by an `unknown`.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { foldName } from '../../../src/grammar/names.ts';
import { createOfflineCheck } from '../../../src/hosts/offline.ts';
import { findInstallation } from '../../../src/hosts/setup.ts';
import { loadSettings } from '../../../src/settings/load.ts';
import { createFolder, writeFiles } from '../../helpers/folder.js';
import { startServer } from '../../helpers/server.js';
import { createProgram, LIBRARIES } from './programs.js';

const root = path.join(import.meta.dirname, '../../..');

// One process runs a whole batch, since starting Python with boto3 takes far longer than a program.
const LANGUAGES = {
  python: {
    ending: 'py',
    command: 'python3',
    program: path.join(root, '.cache/tools/moto/bin/python'),
    runner: `import atexit, os, random, runpy, sys
for folder in sys.argv[1:]:
    os.chdir(folder)
    random.seed(os.path.basename(folder))
    sys.argv, sys.path[0] = ["main.py", "list"], folder
    sys.modules.pop("lib", None)
    names = {"__name__": "__main__"}
    code = compile(open("main.py").read(), "main.py", "exec")
    try: exec(code, names)
    except ValueError: pass
    atexit._run_exitfuncs()
    if "pool" in names: names["pool"].shutdown()`,
  },
  javascript: {
    ending: 'js',
    command: 'node',
    program: process.execPath,
    runner: `const folders = process.argv.slice(2);
process.on('uncaughtException', (error) => { if (error.message !== '') throw error; });
process.on('beforeExit', () => folders.length > 0 && setImmediate(() => {
  process.chdir(folders.shift());
  let state = Number(process.cwd().split('/').at(-1)) % 2147483646 + 1;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  process.argv = ['node', 'main.js', 'list'];
  require(process.cwd() + '/main.js');
}));`,
  },
};

export async function compareWithRuntime(language, { seed, count }) {
  const { ending, command, program, runner } = LANGUAGES[language];
  const index = Object.keys(LANGUAGES).indexOf(language);
  const home = createFolder({ 'bin/aliyun': '#!/bin/sh\necho "$2" >> calls\n', [`runner.${ending}`]: runner });
  const seeds = Array.from({ length: count }, (_, offset) => seed + offset);
  const sent = new Map(seeds.map((each) => [`key${each}`, []]));
  const recorder = await startServer(({ request, body, response }) => {
    const all = `${request.url} ${body} ${request.headers.authorization}`;
    sent.get(/key\d+/.exec(all)[0]).push(/Action=(\w+)/.exec(all)[1]);
    response.setHeader('connection', 'close').end(language === 'python' ? '<Response/>' : '{}');
  });

  try {
    for (const each of seeds) {
      writeFiles(home, {
        [`${each}/main.${ending}`]: await createProgram(index, each, { url: recorder.url, key: `key${each}` }),
        [`${each}/lib.${ending}`]: LIBRARIES[index],
      });
    }

    // The stand-in is all that is on the PATH.
    const env = {
      PATH: path.join(home, 'bin'),
      HOME: home,
      NODE_PATH: path.join(root, 'node_modules'),
      AWS_EC2_METADATA_DISABLED: 'true',
      PYTHONDONTWRITEBYTECODE: '1',
    };
    await execa(program, [`runner.${ending}`, ...seeds.map((each) => path.join(home, String(each)))], {
      cwd: home,
      env,
      extendEnv: false,
    });

    const check = createOfflineCheck(loadSettings(), findInstallation({ HOME: home }, home));
    const totals = { programs: count, cliCalls: 0, sdkCalls: 0, named: 0, covered: 0, withoutUnknown: 0 };
    const faults = [];
    for (const each of seeds) {
      const cwd = path.join(home, String(each));
      const started = existsSync(`${cwd}/calls`) ? readFileSync(`${cwd}/calls`, 'utf8').trim().split('\n') : [];
      const { operations } = check({ kind: 'shell', command: `${command} main.${ending} list`, cwd });
      const names = new Set(operations.map(({ action }) => foldName(action)));
      const unnamed = [...started, ...sent.get(`key${each}`)].filter((action) => !names.has(foldName(action)));
      // An operation that is unknown only for its product covers no other action.
      const isCovered = operations.some(
        ({ effect, action, why }) => effect === 'unknown' && !/^\w+$/.test(action) && why.code !== 'shell.crashed',
      );
      totals.cliCalls += started.length;
      totals.sdkCalls += sent.get(`key${each}`).length;
      totals.named += started.length + sent.get(`key${each}`).length - unnamed.length;
      totals.covered += isCovered ? unnamed.length : 0;
      totals.withoutUnknown += Number(!isCovered);
      if (unnamed.length > 0 && !isCovered) {
        faults.push({ seed: each, unnamed, source: readFileSync(`${cwd}/main.${ending}`, 'utf8') });
      }
    }

    return { totals, faults };
  } finally {
    await recorder.close();
    rmSync(home, { recursive: true });
  }
}
