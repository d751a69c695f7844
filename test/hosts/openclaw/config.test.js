import path from 'node:path';
import { expect, test } from 'vitest';
import { readPluginSettings } from '../../../src/hosts/openclaw/config.ts';
import { createFolder } from '../../helpers/folder.js';

const hostConfig = (config) => ({ plugins: { entries: { 'cloud-hitl': { config } } } });

function read(files, env = {}) {
  const stateRoot = createFolder(files);
  return readPluginSettings(
    { ...env, OPENCLAW_STATE_DIR: stateRoot },
    stateRoot,
    path.join(stateRoot, Object.keys(files)[0]),
  );
}

test("tells a settings file from OpenClaw's config", () => {
  expect(read({ 'mine.json': { language: 'zh' } }).values).toEqual({ language: 'zh' });
  expect(read({ 'copy.json': hostConfig({ language: 'zh' }) }).values).toEqual({ language: 'zh' });
  expect(read({ 'openclaw.json': '{ gateway: { port: 1 }, }' }).values).toBeUndefined();
});

test('follows includes from their own folder, joining lists and letting siblings win', () => {
  const { values } = read({
    'openclaw.json': { plugins: { $include: 'parts/plugins.json5' } },
    'parts/plugins.json5':
      "{ entries: { 'cloud-hitl': { config: { $include: ['a.json', 'b.json'], language: 'en' } } } }",
    'parts/a.json': { rules: [1], language: 'zh' },
    'parts/b.json': { rules: { $include: 'list.json' } },
    'parts/list.json': [2],
  });
  expect(values).toEqual({ rules: [1, 2], language: 'en' });
});

test('stops at an include that is missing or circular', () => {
  expect(() => read({ 'openclaw.json': { $include: 'gone.json' } })).toThrow(/Cannot read .*gone\.json/);
  expect(() => read({ 'openclaw.json': { $include: 'openclaw.json' } })).toThrow('at most 10 files deep');
});

test('fills in variables from the process, then .env, then the config', () => {
  const config = {
    env: { vars: { A: 'config', B: 'config', C: 'config' } },
    ...hostConfig({ list: ['${A} ${B} ${C} $${D} ${e}'] }),
  };
  const { values } = read({ 'openclaw.json': config, '.env': 'A=file\r\nB=file\r\n' }, { A: 'process' });
  expect(values).toEqual({ list: ['process file config ${D} ${e}'] });
});

test('stops at a variable that is not set, unless it holds a token', () => {
  expect(() => read({ 'openclaw.json': hostConfig({ rules: [{ profile: '${PROFILE}' }] }) })).toThrow(
    'rules[0].profile uses ${PROFILE}, which is not set here',
  );
  expect(read({ 'openclaw.json': hostConfig({ cerone: { apiKey: '${KEY}' } }) }).values).toEqual({
    cerone: { apiKey: { source: 'env', id: 'KEY' } },
  });
});

test.each([
  [{ enabled: false }, true],
  [{ entries: { 'cloud-hitl': { enabled: false } } }, true],
  [{ deny: ['cloud-hitl'] }, true],
  [{ allow: ['other'] }, true],
  [{ allow: ['cloud-hitl'] }, false],
  [{ allow: [] }, false],
])('with plugins %j, that the plugin is off is %s', (plugins, isPluginOff) => {
  expect(read({ 'openclaw.json': { plugins } }).notice !== undefined).toBe(isPluginOff);
});
