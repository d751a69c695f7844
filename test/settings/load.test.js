import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { SettingsError } from '../../src/settings/error.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { pluginRoot } from '../../src/settings/paths.ts';
import { createFolder } from '../helpers/folder.js';

const load = (base, overrides) =>
  loadSettings(overrides, { files: [path.join(createFolder({ 'config.json': base }), 'config.json')] });

test('the shipped config.json holds the built-in defaults', () => {
  const shipped = JSON.parse(readFileSync(path.join(pluginRoot, 'config.json'), 'utf8'));
  expect(loadSettings({}, { files: [path.join(createFolder(), 'absent.json')] })).toEqual(shipped);
});

test('a settings file that is a link to nothing is an error, and does not give the defaults', () => {
  const file = path.join(createFolder(), 'settings.json');
  symlinkSync('gone.json', file);
  expect(() => loadSettings({}, { files: [file] })).toThrow(`Cannot read ${file}`);
});

test('overrides are merged over config.json by key, and a list replaces a list', () => {
  const [first, second] = ['aliyun ecs', 'aliyun rds'].map((match) => ({ match, decision: 'deny' }));
  const settings = load(
    { hitl: { mode: 'required', cacheSeconds: 1 }, rules: [first] },
    { hitl: { cacheSeconds: 0 }, rules: [second] },
  );
  expect(settings.hitl).toEqual({ mode: 'required', cacheSeconds: 0, transport: 'auto', timeoutSeconds: 5 });
  expect(settings.rules).toEqual([second]);
});

test('a file with a BOM, CRLF, comments and a trailing comma reads like a clean one', () => {
  expect(load('\uFEFF{\r\n // stricter\r\n "language": "zh",\r\n}\r\n').language).toBe('zh');
});

test('a choice may have any letter case, and a reason may be blank', () => {
  const rules = [null, ' '].map((reason) => ({ match: 'aliyun', effect: 'Write', decision: ' DENY ', reason }));
  expect(loadSettings({ rules }).rules).toMatchObject([{ effect: 'write', decision: 'deny' }, { reason: '' }]);
});

describe('errors', () => {
  test.each([
    [{ hitl: { mod: 'off' } }, 'hitl.mod is not a setting. Did you mean "mode"?'],
    [{ confirmationTimeout: 5 }, 'confirmationTimeout is not a setting. Did you mean "confirmationTimeoutSeconds"?'],
    [{ audit: { colour: 1 } }, 'audit.colour is not a setting. Expected one of scope, key, retentionDays.'],
    [{ enabled: 'false' }, 'enabled: expected true or false, got "false".'],
    [{ confirmationTimeoutSeconds: 0 }, 'confirmationTimeoutSeconds: expected a number from 1 to 86400, got 0.'],
    [{ effects: { write: 'block' } }, 'effects.write: expected one of "allow", "ask", "deny", got "block".'],
    [{ hitl: [] }, 'hitl: expected an object, got an empty list.'],
    [{ rules: {} }, 'rules: expected a list, got an object.'],
    [
      { rules: [{ mach: 'aliyun', decision: 'deny' }] },
      'rules[0].mach is not a setting. Did you mean "match"? rules[0].match is missing.',
    ],
    [
      { hitl: { endpoint: 'http://ims.example' } },
      'hitl.endpoint: expected a host name, an https address, or http on loopback, got text (not shown).',
    ],
    [{ simplaix: { gatewayUrl: 'https://gateway.example' } }, 'simplaix.providerId is missing.'],
    [
      { cerone: { baseUrl: 'https://cerone.example' } },
      'cerone: expected an "apiKey", or "trial": true, got an object.',
    ],
    [null, 'expected an object, got null.'],
  ])('%j names the key, what was expected and what arrived', (overrides, message) => {
    expect(() => loadSettings(overrides)).toThrow(
      new SettingsError(`Invalid settings in plugins.entries.cloud-hitl.config: ${message}`),
    );
  });

  test('name the layer that holds each fault', () => {
    expect(() => load({ hitl: { mode: 'on' } }, { hitl: { cacheSeconds: -1 } })).toThrow(
      /config\.json: hitl\.mode: .* Invalid settings in plugins\.entries\.cloud-hitl\.config: hitl\.cacheSeconds/,
    );
    expect(() => load('{\n  "enabled": tru\n}')).toThrow(/^Cannot read .*config\.json: .* at 3:0$/);
  });

  test.each([
    { simplaix: 'hunter2' },
    { simplaix: { tokn: 'hunter2' } },
    { simplaix: { token: ['hunter2'] } },
    { cerone: { baseUrl: 'https://me:hunter2@cerone.example' } },
    { audit: { key: 'hunter2' } },
    { rules: [{ match: 'aliyun', decision: 'deny', arguments: '--Password=hunter2' }] },
    '{"simplaix": {"token": hunter2}}',
  ])('never show the secret in %j', (base) => {
    expect(() => load(base)).toThrow(
      expect.objectContaining({ name: 'SettingsError', message: expect.not.stringContaining('unter2') }),
    );
  });

  test('treat __proto__ as an unknown key', () => {
    expect(() => loadSettings(JSON.parse('{"__proto__": {"enabled": false}}'))).toThrow('__proto__ is not a setting');
  });
});

test.each(['ims.aliyuncs.com', 'https://ims.example:8443', 'http://127.0.0.1:9'])(
  'hitl.endpoint may be %s',
  (endpoint) => {
    expect(loadSettings({ hitl: { endpoint } }).hitl.endpoint).toBe(endpoint);
  },
);
