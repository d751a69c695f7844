import { existsSync, mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { tarball } from '../../gateway/helpers/host.js';
import { startRegistry } from '../../gateway/helpers/registry.js';
import { createFolder, writeFiles } from '../../helpers/folder.js';
import { hosts } from './hosts.js';

const nodeFolder = path.dirname(process.execPath);
const namespaces = [
  ...(process.getuid() === 0 ? [] : ['--map-root-user']),
  '--net',
  '--pid',
  '--fork',
  '--mount-proc',
  '--kill-child',
];

/** Installs the packed package outside the checkout, as a user would. Gives the folder that holds it. */
export async function installPackage() {
  const prefix = createFolder();
  const registry = await startRegistry();
  const flags = [
    '--global',
    '--prefix',
    prefix,
    '--registry',
    registry.url,
    '--no-audit',
    '--no-fund',
    '--no-update-notifier',
  ];
  try {
    await execa('npm', ['install', ...flags, tarball], {
      cwd: prefix,
      env: { HOME: prefix, PATH: `${nodeFolder}:/usr/bin:/bin` },
      extendEnv: false,
    });
  } finally {
    await registry.close();
  }

  return prefix;
}

/** A scratch home with one host set up in it, and a stand-in `aliyun` that notes its calls. */
export function createMachine(name, prefix) {
  const host = hosts[name];
  if (!existsSync(host.bin)) {
    throw new Error(`${name} is not installed. Run "node scripts/setup/agents.js".`);
  }

  const home = mkdtempSync(path.join(prefix, `${name}-`));
  const at = (file) => path.join(home, file);
  const PATH = `${home}/bin:${prefix}/bin:${nodeFolder}:/usr/bin:/bin:/usr/sbin`;
  const env = { HOME: home, TMPDIR: at('tmp'), PATH, SHELL: '/bin/bash', LANG: 'C.UTF-8', ...host.env(home) };
  writeFiles(home, {
    ...host.files(),
    'bin/aliyun': `#!/bin/sh\necho "$*" >>'${at('work/calls.log')}'\necho '{"RequestId":"stand-in"}'\n`,
    // A login shell would otherwise reset it.
    '.profile': `export PATH='${PATH}'\n`,
    'work/calls.log': '',
    'tmp/.keep': '',
  });
  symlinkSync(host.bin, at(`bin/${name}`));

  // Nothing that a host starts can reach beyond loopback, or outlive the run.
  const run = (...words) =>
    execa('unshare', [...namespaces, 'sh', '-c', 'ip link set lo up && "$@"', 'sh', ...words], {
      cwd: at('work'),
      env,
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      timeout: 200_000,
      killSignal: 'SIGKILL',
    });

  return {
    host,
    env,
    at,
    write: (file, content) => writeFiles(home, { [file]: content }),
    run,
    calls: () => readFileSync(at('work/calls.log'), 'utf8').split('\n').filter(Boolean),
    /** Resolves with what the model was told of each step. */
    async drive(steps) {
      const session = JSON.stringify({ bin: host.bin, words: host.words, steps });
      const { failed, stdout, stderr } = await run('node', path.join(import.meta.dirname, 'drive.js'), session);
      if (failed) {
        throw new Error(`${name} did not finish its turn:\n${stdout}\n${stderr}`);
      }

      return JSON.parse(stdout);
    },
  };
}
