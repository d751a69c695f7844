// Needs `node scripts/setup/runners.js`.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createFolder } from '../../helpers/folder.js';
import { projects } from './projects.js';

const tools = path.resolve(import.meta.dirname, '../../../.cache/tools/runners/bin');

describe.each(projects)('the real $name', ({ files, commands }) => {
  test.each(commands)('%s', (command, calls) => {
    const cwd = createFolder(files);
    const home = createFolder({ 'bin/aliyun': '#!/bin/sh\necho "$*" >> "$HOME/calls"\n', calls: '' });
    const env = {
      HOME: home,
      PATH: [path.join(home, 'bin'), tools, path.dirname(process.execPath), '/usr/bin', '/bin'].join(path.delimiter),
      MISE_OFFLINE: '1',
      MISE_TRUSTED_CONFIG_PATHS: cwd,
      YARN_DISABLE_SELF_UPDATE_CHECK: 'true',
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
    };
    const run = (text) => execFileSync('bash', ['-ec', text], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
    expect(run('command -v aliyun').trim()).toBe(path.join(home, 'bin/aliyun'));

    run(command);
    const made = readFileSync(path.join(home, 'calls'), 'utf8').split('\n').filter(Boolean);
    expect([...new Set(made)].toSorted()).toEqual(calls);
  });
});
