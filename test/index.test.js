import { expect, test } from 'vitest';
import { check, createChecker, SettingsError } from '../src/index.ts';
import { createFolder } from './helpers/folder.js';

test("a command's own variables are known, and inherited ones are not", () => {
  const variables = { ACTION: 'DescribeRegions' };
  expect(check('aliyun ecs "$ACTION"', { home: createFolder(), env: variables }).decision).toBe('allow');
  expect(check('aliyun ecs "$ACTION"', { home: createFolder(), inheritedEnv: variables }).decision).toBe('ask');
});

test("the gate's own settings and signing key are protected", () => {
  const options = {
    home: createFolder({ 'keys/audit.jwk': {} }),
    inheritedEnv: {},
    settings: { audit: { key: 'file:~/keys/audit.jwk' } },
  };
  const settingsFile = new URL('../config.json', import.meta.url).pathname;
  for (const command of [`echo {} > '${settingsFile}'`, 'rm ~/keys/audit.jwk', 'cat ~/keys/audit.jwk']) {
    expect(check(command, options).operations, command).toMatchObject([{ decision: 'ask', rule: 'self-protection' }]);
  }
});

test('bad settings and a command that is no string throw', () => {
  expect(() => createChecker({ settings: { efects: {} } })).toThrow(SettingsError);
  expect(() => check(['aliyun'])).toThrow('Expected the command as a string, got object.');
});
