import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { createFolder } from '../helpers/policy.js';

const source = new URL('../../src/cli/code-cache.ts', import.meta.url).href;
const starter = `(await import(process.argv[1])).runFromCache(process.argv[2], 'bundle.cjs')`;
const cacheName = `bundle.cjs.${process.version}.cache`;

async function run(folder) {
  const { stdout } = await execa(process.execPath, ['--input-type=module', '--eval', starter, source, folder]);
  return stdout;
}

test('a bundle that changes but keeps its length never runs from the old bytecode', async () => {
  const folder = createFolder({ 'bundle.cjs': 'console.log("old")' });
  expect(await run(folder)).toBe('old');
  expect(readFileSync(path.join(folder, cacheName)).length).toBeGreaterThan(100);
  expect(await run(folder)).toBe('old');
  writeFileSync(path.join(folder, 'bundle.cjs'), 'console.log("new")');
  expect(await run(folder)).toBe('new');
});

test.each([
  ['holds no bytecode', { [cacheName]: 'console.log("ran")rubbish' }],
  ['can be neither read nor written', { [`${cacheName}/file`]: '' }],
])('the bundle runs when the cache %s', async (_, files) => {
  expect(await run(createFolder({ 'bundle.cjs': 'console.log("ran")', ...files }))).toBe('ran');
});
