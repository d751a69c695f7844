import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkInstallation } from '../../src/doctor/installation.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { KEYS, startIms } from '../helpers/ims.js';

const env = { ALIBABA_CLOUD_ACCESS_KEY_ID: 'LTAIprod', ALIBABA_CLOUD_ACCESS_KEY_SECRET: KEYS.LTAIprod };

async function check(settings, prepare) {
  const home = mkdtempSync(path.join(tmpdir(), 'cloud-hitl-doctor-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  prepare?.(home);
  const checks = await checkInstallation(loadSettings({ hitl: { mode: 'off' }, ...settings }), {
    env,
    home,
    dataDirectory: path.join(home, 'cloud-hitl'),
  });
  return Object.fromEntries(checks.map((result) => [result.name, result]));
}

test.each([
  ['auto', 'warn'],
  ['required', 'fail'],
])('in mode %s, a service that forbids the check is a %s that names the permission', async (mode, status) => {
  const ims = await startIms(() => ({ Code: 'NoPermission' }));
  onTestFinished(ims.close);
  const checks = await check({ hitl: { mode, endpoint: ims.url } });
  expect(checks['Alibaba Cloud']).toMatchObject({
    status,
    detail: expect.stringContaining('NoPermission'),
    fix: expect.stringContaining('ims:CheckHitlRule'),
  });
});

test('the identity is named without its key', async () => {
  const { Identity } = await check();
  expect(Identity.detail).toBe('Environment variables, access key …prod, region not set.');
});

test('settings that let deletions through are a warning', async () => {
  expect((await check({ effects: { destructive: 'allow' } })).Settings).toMatchObject({
    status: 'warn',
    fix: 'Set effects.destructive to "ask".',
  });
});

test('a store that cannot be written fails', async () => {
  const checks = await check({}, (home) => writeFileSync(path.join(home, 'cloud-hitl'), ''));
  expect(checks['Audit store']).toMatchObject({ status: 'fail', fix: expect.stringContaining('blocked until then') });
});
