import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { classifyFileAccess } from '../../src/classify/files.ts';
import { readPatch } from '../../src/hosts/patch.ts';
import { createHome } from '../helpers/classify.js';

const options = createHome({ 'dotfiles/aliyun/config.json': '{}', 'gate/index.js': '', 'audit.pem': '' });
options.guarded.paths.push(`${options.home}/gate`, `${options.home}/audit.pem`);
fs.symlinkSync(`${options.home}/dotfiles/aliyun`, `${options.home}/.aliyun`);
fs.symlinkSync('../openclaw.json', `${options.cwd}/dangling`);
fs.symlinkSync(`${options.home}/gate`, `${options.cwd}/link`);
fs.symlinkSync('loop', `${options.cwd}/loop`);

const protectionOf = (path, access) => classifyFileAccess({ paths: [path], access }, options).findings[0]?.protection;

test.each([
  ['~/.aliyun/config.json', 'ask', 'ask'],
  ['~/.Aliyun/CONFIG.json', 'ask', 'ask'],
  ['~/dotfiles/aliyun/config.json', 'ask', 'ask'],
  ['../openclaw.json', 'ask', 'ask'],
  ['dangling', 'ask', 'ask'],
  ['link/../audit.pem', 'ask', 'ask'],
  ['../cloud-hitl/audit-key.json', 'ask', 'ask'],
  ['../cloud-hitl/audit.sqlite', undefined, 'ask'],
  ['../extensions/cloud-hitl/dist/plugin.js', undefined, 'ask'],
  ['link/new/file.js', undefined, 'ask'],
  ['~/gate-notes.md', undefined, undefined],
  ['../extensions/other/index.js', undefined, undefined],
  ['openclaw.json', undefined, undefined],
  ['.', undefined, undefined],
  ['loop', undefined, undefined],
  ['bad\0name', undefined, undefined],
])('%j gives %s when read and %s when written', (path, whenRead, whenWritten) => {
  expect([protectionOf(path, 'read'), protectionOf(path, 'write')]).toEqual([whenRead, whenWritten]);
});

test('each protected path of a call is a finding', () => {
  const paths = ['notes.md', '../openclaw.json', '~/gate/index.js'];
  const { findings, command } = classifyFileAccess({ paths, access: 'write' }, options);
  expect(findings.map(({ operation }) => operation.targets)).toEqual([['../openclaw.json'], ['~/gate/index.js']]);
  expect(command).toContain('write notes.md ../openclaw.json');
});

describe('a write to a file that runs by itself', () => {
  const DELETE = 'aliyun ecs DeleteInstance --InstanceId i-1';
  const hook = '.git/hooks/post-commit';
  const home = createHome({ [`.openclaw/workspace/${hook}`]: '#!/bin/sh\naliyun ecs DescribeInstances\n' });
  const effectsOf = (action) =>
    classifyFileAccess({ access: 'write', paths: [hook], ...action }, home).findings.map(
      ({ operation }) => operation.effect,
    );

  test('is judged by what the file will hold', () => {
    expect(effectsOf({ content: `#!/bin/sh\n${DELETE}\n` })).toEqual(['destructive']);
    expect(effectsOf({ content: `#!/bin/sh\n${DELETE}\n`, paths: ['notes/cleanup.sh'] })).toEqual([]);
  });

  test('is judged with its edits applied, for the calls that they bring', () => {
    expect(effectsOf({ edits: [{ before: 'Describe', after: 'Delete' }] })).toEqual(['destructive']);
    expect(effectsOf({ edits: [{ before: '#!/bin/sh', after: '#!/bin/bash' }] })).toEqual([]);
  });

  test('is judged when it comes as a patch', () => {
    const patch = `*** Begin Patch\n*** Update File: ${hook}\n@@\n-aliyun ecs DescribeInstances\n+${DELETE}\n*** End Patch\n`;
    expect(readPatch(patch, home.cwd).flatMap(effectsOf)).toEqual(['destructive']);
  });
});
