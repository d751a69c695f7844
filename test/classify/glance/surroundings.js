// A home where many commands find something, and the ways in which a host may run a command there.
import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { createClassifyOptions, findInstallation } from '../../../src/hosts/setup.ts';
import { loadSettings } from '../../../src/settings/load.ts';
import { createFolder } from '../../helpers/folder.js';

export const call = 'aliyun ecs DeleteInstance --InstanceId i-1';

const script = `#!/bin/sh\n${call}\n`;
const files = {
  '.aliyun/config.json': {
    profiles: [
      { name: 'one', access_key_secret: 'keptonthedisk' },
      { name: 'two', access_key_secret: "kept'with'quotes" },
    ],
  },
  '.aws/credentials': '[default]\naws_secret_access_key = made-up\n',
  '.bashrc': "alias k=kubectl\nalias wipe='aliyun ecs DeleteInstance'\n",
  '.openclaw/openclaw.json': '{}',
  'bin/mine': script,
  'work/.git/hooks/pre-commit': script,
  'work/calls.txt': `${call}\n`,
  'work/job': script,
  'work/job.awk': `BEGIN { system("${call}") }\n`,
  'work/job.sh': script,
  'work/job.py': `import os\nos.system("${call}")\n`,
  'work/job.sed': `1e ${call}\n`,
  'work/Makefile': `all:\n\t${call}\n`,
  'work/package.json': { scripts: { test: call } },
  'work/pixi.toml': `[tasks]\nwipe = "${call}"\n`,
  'work/sub/terraform.tfstate': '{}',
  'work/table': `* * * * * ${call}\n`,
};
const links = { 'work/notes': '.aliyun', 'work/sub/up': '.', 'work/cron': '/etc/cron.d' };

const key = { AWS_SECRET_ACCESS_KEY: 'InheritedByTheShell' };
const ownSettings = {
  programs: { tool: { reads: ['status'] }, rm: { deletes: ['*'] } },
  rules: [{ match: 'openclaw status', decision: 'ask' }],
};

/** Calls `action` with the options of each surrounding, by name. */
export function inSurroundings(action) {
  const folder = createFolder(
    Object.fromEntries(
      ['me', 'm e'].flatMap((home) => Object.entries(files).map(([name, text]) => [`${home}/${name}`, text])),
    ),
  );
  try {
    return action(listSurroundings(linkHome(`${folder}/me`), linkHome(`${folder}/m e`)));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function listSurroundings(home, spacedHome) {
  const bash = surround(home);
  return Object.entries({
    bash,
    'bash with a key': { ...surround(home, key), cwd: home },
    'zsh with a key': surround(home, { ...key, SHELL: '/bin/zsh' }),
    'a space in the home': surround(spacedHome, { X: 'aliyun', KUBECONFIG: `${spacedHome}/work/out.txt` }),
    'own settings and a job': withJob(surround(home, {}, ownSettings), 'sh nightly'),
    'inside /proc': { ...surround(home, key), cwd: '/proc/self' },
    sandbox: { ...bash, cwd: '/workspace', mount: { folder: bash.cwd, mountedAt: '/workspace' } },
    powershell: { ...bash, shell: 'powershell' },
    'own variables': { ...bash, env: { X: `${home}/.aws/credentials` } },
    terminal: { ...bash, interactive: { history: 'cd ~/.aws\n' } },
    elsewhere: { ...bash, elsewhere: true },
    'no folder': { ...bash, cwd: undefined },
  });
}

function linkHome(home) {
  for (const [name, target] of Object.entries(links)) {
    symlinkSync(path.resolve(home, target), path.join(home, name));
  }

  return home;
}

function surround(home, env, overrides) {
  const settings = loadSettings(overrides, { hosts: ['openclaw'] });
  const installation = findInstallation({ PATH: `${home}/bin:/usr/bin`, ...env }, home);
  return { ...createClassifyOptions(settings, installation), cwd: path.join(home, 'work') };
}

function withJob(options, command) {
  const guards = options.guarded.guards.map((guard) => ({
    ...guard,
    listJobs: guard.listJobs && (() => [{ kind: 'shell', command }]),
  }));
  return { ...options, guarded: { ...options.guarded, guards } };
}
