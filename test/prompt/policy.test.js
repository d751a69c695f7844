import { describe, expect, test } from 'vitest';
import { describePolicy } from '../../src/prompt/policy.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { createFolder } from '../helpers/folder.js';

describe("the agent's note", () => {
  const settings = loadSettings({
    rules: [
      { match: '*', agent: 'analyst', effect: ['write', 'destructive', 'secret'], decision: 'deny' },
      { match: 'aliyun rds Delete*', agent: 'main', profile: 'prod', decision: 'deny', reason: 'Use a ticket' },
    ],
  });

  test('states the defaults and the rules of this agent only', () => {
    const note = describePolicy(settings, 'main');
    expect(note).toContain(
      '- Runs freely: reads.\n- Waits for a person to approve: changes, calls that cannot be read',
    );
    expect(note).toContain('- Refused: aliyun rds Delete* (profile prod). Use a ticket');
    expect(note).toMatch(/literally[^]*Never work round a refusal/);
  });

  test('promises a read-only agent no approval', () => {
    const note = describePolicy(settings, 'analyst');
    expect(note).toContain(
      '- Refused: changes, calls that cannot be read from the command, calls that reveal credentials, deletions.',
    );
    expect(note).not.toMatch(/Waits for a person|aliyun rds/);
  });

  test('stays short under many rules, and is empty when the gate is off', () => {
    const rules = Array.from({ length: 100 }, (_, index) => ({ match: `aliyun p${index}`, decision: 'deny' }));
    expect(describePolicy(loadSettings({ rules }), 'main')).toContain('- Refused: aliyun p7.\n- And 92 more.');
    expect(describePolicy(loadSettings({ enabled: false }), 'main')).toBe('');
  });
});

test('the note names the clouds that this machine has, and no others', () => {
  const PATH = createFolder({ aliyun: '', kubectl: '' });
  expect(describePolicy(loadSettings(), 'main', { PATH })).toContain('Cloud commands (aliyun, kubectl), ');
});
