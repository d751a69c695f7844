import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { createFolder, writeFiles } from '../folder.js';
import { until } from '../until.js';

const toolsFolder = fileURLToPath(new URL('../../../.cache/tools', import.meta.url));

/**
 * A place to run real cloud CLIs: a scratch home, a cleared environment and a network that has only loopback.
 * `tools` maps each folder of `.cache/tools` to the programs that are taken from it.
 */
export async function startSandbox({ tools, env: variables = {}, files = {} }) {
  const home = createFolder();
  const cwd = path.join(home, 'work');
  const env = { HOME: home, LANG: 'C.UTF-8', PATH: `${linkTools(tools, home)}:/usr/bin:/usr/sbin:/bin`, ...variables };
  const options = { cwd, env, extendEnv: false, reject: false, all: true };
  fs.mkdirSync(cwd);

  // Everything in the namespace ends with this process, and it ends with ours, since its input closes.
  const holder = execa(
    'unshare',
    ['--map-root-user', '--net', '--pid', '--kill-child', 'sh', '-c', 'ip link set lo up && echo up && exec cat'],
    options,
  );
  const first = await Promise.race([once(holder.stdout, 'data'), holder]);
  if (!Array.isArray(first)) {
    throw new Error(`Expected a new network namespace, but unshare said: ${first.all || first.shortMessage}`);
  }

  const namespace = (flag, name = flag) => `--${flag}=/proc/${holder.pid}/ns/${name}`;
  const entry = ['--preserve-credentials', namespace('user'), namespace('net'), namespace('pid', 'pid_for_children')];
  const servers = [];
  const sandbox = {
    home,
    cwd,
    env,
    /** The words that start a program inside. */
    enter: ['nsenter', ...entry],
    read: (name) => fs.readFileSync(path.join(home, name), 'utf8'),
    /** Runs a command line in bash. `all` has what it printed. */
    run: (line, more) =>
      execa('nsenter', [...entry, 'timeout', '-s', 'KILL', '60', 'bash', '-c', line], {
        ...options,
        stdin: 'ignore',
        ...more,
      }),
    /** The same for a step of the set-up, which must work. */
    must: (line) => sandbox.run(line, { reject: true }),
    /** Starts a server in the home, and waits until the command line `probe` succeeds. */
    async serve([program, ...words], probe) {
      const log = { file: path.join(home, `${program}.log`), append: true };
      const server = execa('nsenter', [...entry, program, ...words], {
        ...options,
        cwd: home,
        all: false,
        buffer: false,
        stdio: ['ignore', log, log],
      });
      let ended = false;
      servers.push(server.then(() => (ended = true)));
      await until(async () => ended || !probe || (await sandbox.run(probe)).exitCode === 0, 180_000);
      if (ended) {
        throw new Error(
          `Expected ${program} to keep running, but it said: ${sandbox.read(`${program}.log`).slice(-2000)}`,
        );
      }
    },
    async stop() {
      holder.stdin.end();
      await Promise.all([holder, ...servers]);
      fs.rmSync(home, { recursive: true, force: true });
    },
  };
  writeFiles(home, files);
  return sandbox;
}

// These come first on the search path, ahead of any copy that the machine has.
function linkTools(tools, home) {
  const folder = path.join(home, 'bin');
  fs.mkdirSync(folder);
  for (const [name, programs] of Object.entries(tools)) {
    for (const program of programs) {
      const target = path.join(toolsFolder, name, 'bin', program);
      if (!fs.existsSync(target)) {
        throw new Error(`Expected ${target}. Install it with "node scripts/setup/clouds.js".`);
      }

      fs.symlinkSync(target, path.join(folder, program));
    }
  }

  return folder;
}
