import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createFolder } from '../../helpers/folder.js';
import { callsOf, inspect, reasonsOf } from '../../helpers/shell.js';

const manifest = JSON.stringify({ name: 'web', scripts: { ship: 'aliyun Web' } });
const createWorkspace = (text) =>
  createFolder({ 'package.json': '{"workspaces":["apps/*"]}', 'apps/web/package.json': text });
const command = 'npm run ship --workspaces';

test.each([
  ['a byte order mark and CRLF', `\uFEFF${manifest}\r\n`],
  ['three million blank lines', manifest + '\n'.repeat(3_000_000)],
])('a package whose manifest has %s is followed', (_, text) => {
  expect(callsOf(inspect(command, { cwd: createWorkspace(text) }))).toEqual(['Web']);
});

test('a manifest past the limit on bytes is refused, and not passed over', () => {
  const cwd = createWorkspace(`${manifest}\n`);
  truncateSync(`${cwd}/apps/web/package.json`, 1_000_000_000);

  expect(reasonsOf(inspect(command, { cwd }))).toContain('32,000,000');
});

test('a FIFO in the place of a manifest is not waited for', () => {
  const cwd = createWorkspace(manifest);
  execFileSync('mkfifo', [`${cwd}/lerna.json`, `${cwd}/apps/web/project.json`]);

  expect(callsOf(inspect(command, { cwd }))).toEqual(['Web']);
});

test('the packages that a sandbox sees under another name are found', () => {
  const mount = { folder: createWorkspace(manifest), mountedAt: '/sandbox/project' };

  expect(callsOf(inspect(command, { cwd: mount.mountedAt, mount }))).toEqual(['Web']);
});

test.each(['pnpm -r exec ./ship', 'lerna exec -- ./ship', 'npm run ship --workspaces'])(
  'the last of many packages is followed by %s',
  (each) => {
    const text = JSON.stringify({ scripts: { ship: 'node ship' } });
    const packages = Array.from({ length: 60 }, (_, index) => [`apps/p${index + 10}/package.json`, text]);
    const files = {
      'package.json': '{"workspaces":["apps/*"]}',
      ...Object.fromEntries(packages),
      'apps/p69/ship': '#!/usr/bin/env node\nrequire("child_process").execSync("aliyun Last")',
    };

    expect(callsOf(inspect(each, { files }))).toEqual(['Last']);
  },
);
