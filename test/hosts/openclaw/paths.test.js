import path from 'node:path';
import { expect, test } from 'vitest';
import { resolveConfigFile, resolveStateDirectory } from '../../../src/hosts/openclaw/paths.ts';
import { createFolder } from '../../helpers/folder.js';

test("OpenClaw's state and config are found as OpenClaw finds them", () => {
  const home = createFolder();
  const former = createFolder({ '.clawdbot/clawdbot.json': {} });
  expect(resolveStateDirectory({}, home)).toBe(path.join(home, '.openclaw'));
  expect(resolveStateDirectory({ OPENCLAW_HOME: '~/bot' }, home)).toBe(path.join(home, 'bot/.openclaw'));
  expect(resolveConfigFile({ OPENCLAW_STATE_DIR: ' ~/state ' }, home)).toBe(path.join(home, 'state/openclaw.json'));
  expect(resolveConfigFile({ OPENCLAW_CONFIG_PATH: '/etc/claw.json' }, home)).toBe('/etc/claw.json');
  expect(resolveConfigFile({}, former)).toBe(path.join(former, '.clawdbot/clawdbot.json'));
});
