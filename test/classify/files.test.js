import fs from 'node:fs';
import { expect, test } from 'vitest';
import { classifyFileAccess } from '../../src/classify/files.ts';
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
