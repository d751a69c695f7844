import { execaNode } from 'execa';
import { expect, test } from 'vitest';
import { createFolder } from '../helpers/folder.js';

const program = `import { formatTime, resolveZone } from '${import.meta.resolve('../../src/audit/time.ts')}';
console.log(resolveZone('No/Where'), formatTime(0, resolveZone()));`;

test.each([
  ['Asia/Shanghai', 'Asia/Shanghai 1970-01-01 08:00:00'],
  ['CST-8', '+08:00 1970-01-01 08:00:00'],
  ['', '+00:00 1970-01-01 00:00:00'],
])('under TZ="%s" the machine has a zone that times can be shown in', async (TZ, expected) => {
  const cwd = createFolder({ 'zone.mjs': program });
  expect(await execaNode('zone.mjs', { cwd, env: { TZ } })).toMatchObject({ stdout: expected });
});
