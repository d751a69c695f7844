import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describePolicy } from '../../src/prompt/policy.ts';
import { grantKey } from '../../src/gate/grant.ts';
import { rankRulings } from '../../src/policy/verdict.ts';
import { strictest } from '../../src/model/risk.ts';
import { toVerdict } from '../../src/policy/verdict.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { createFinding, judgeFindings } from '../helpers/policy.js';

const read = createFinding('aliyun ecs DescribeInstances', 'read');
const write = createFinding('aliyun ecs StopInstance', 'write');
const deletion = createFinding('aliyun ecs DeleteInstance', 'destructive');
const rule = (settings, finding, caller) => judgeFindings(settings, [finding], caller).rulings[0];

describe('a ruling', () => {
  test.each([
    [{}, 'ask', 'default', 'effects.write'],
    [{ effects: { write: 'deny' } }, 'deny', 'effects', 'effects.write'],
    [
      {
        rules: [
          { match: 'aliyun rds', decision: 'deny' },
          { match: 'aliyun', decision: 'ask' },
        ],
      },
      'ask',
      'rule',
      'rules[1]',
    ],
    [{ effects: { write: 'deny' }, rules: [{ match: 'aliyun', decision: 'allow' }] }, 'allow', 'rule', 'rules[0]'],
    [{ enabled: false, effects: { write: 'deny' } }, 'allow', 'effects', 'enabled'],
  ])('under %j names what decided', (settings, decision, basis, name) => {
    expect(rule(settings, write)).toMatchObject({ decision, basis, rule: name });
  });

  test('never falls below self-protection, and may rise above it', () => {
    const [asked, denied] = ['ask', 'deny'].map((protection) =>
      createFinding('aliyun ecs StopInstance', 'write', { protection }),
    );
    const lax = { effects: { write: 'allow' }, rules: [{ match: '*', decision: 'allow' }] };
    expect(rule(lax, asked)).toMatchObject({ decision: 'ask', basis: 'protection', rule: 'self-protection' });
    expect(rule({}, asked).basis).toBe('protection');
    expect(rule(lax, denied).decision).toBe('deny');
    expect(rule({ rules: [{ match: '*', decision: 'deny' }] }, asked).decision).toBe('deny');
  });

  test('takes the stricter outcome when the agent is not known', () => {
    expect(rule({ rules: [{ match: '*', agent: 'analyst', decision: 'deny' }] }, read, {}).decision).toBe('deny');
    expect(rule({ rules: [{ match: '*', agent: 'main', decision: 'allow' }] }, write, {}).decision).toBe('ask');
  });

  test('comes from the first of the strictest matching rules, among any number', async () => {
    const rules = fc.record({
      match: fc.constantFrom('*', 'aliyun ecs Stop*', 'aliyun * *Instance', 'aliyun rds', 'aliyun ecs Start*'),
      decision: fc.constantFrom('allow', 'allow', 'allow', 'allow', 'ask', 'deny'),
      agent: fc.constantFrom('main', 'other', 'other', 'other', 'other'),
    });
    const property = fc.property(fc.array(rules, { maxLength: 90, size: 'max' }), (list) => {
      const matching = list.filter(({ match, agent }) => agent === 'main' && !/rds|Start/.test(match));
      const first = matching.find(({ decision }) => decision === strictest(matching.map((each) => each.decision)));
      expect(rule({ rules: list }, write).rule).toBe(first ? `rules[${list.indexOf(first)}]` : 'effects.write');
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

test('a verdict keeps the order of operations, gives the riskiest reason and holds no raw argument', () => {
  const secretive = { ...write, flags: [['Password', 'hunter2']] };
  const judgement = judgeFindings({}, [read, secretive, deletion]);
  const verdict = toVerdict(judgement);
  expect(verdict).toMatchObject({ decision: 'ask', reason: 'It is a destructive.' });
  expect(verdict.operations.map(({ effect }) => effect)).toEqual(['read', 'write', 'destructive']);
  expect(JSON.stringify(verdict)).not.toContain('hunter2');
  expect(rankRulings(judgement.rulings).map(({ finding }) => finding)).toEqual([deletion, secretive, read]);
});

const keyOf = (name, details, settings = {}) =>
  grantKey(rule(settings, createFinding(`aliyun ${name}`, 'write', details)));
const keyIdentity = (accessKeyId) => ({ identity: { kind: 'key', accessKeyId } });

describe('a grant', () => {
  test('covers every spelling of one operation, identity and region', () => {
    expect(keyOf('ECS stop-instance')).toBe(keyOf('ecs StopInstance'));
    const keys = [
      keyOf('ecs StartInstance'),
      keyOf('cs POST /clusters/c-1'),
      keyOf('cs POST /clusters/c1'),
      ...[{}, { profile: 'prod' }, { region: 'cn-beijing' }, keyIdentity('a'), keyIdentity('b')].map((details) =>
        keyOf('ecs StopInstance', details),
      ),
    ];
    expect(new Set(keys.filter(Boolean)).size).toBe(keys.length);
  });

  test.each([
    { effect: 'destructive' },
    { effect: 'secret' },
    { uncertain: { profile: true } },
    { uncertain: { flags: true } },
    { identity: { kind: 'unknown', reason: 'It runs on another machine.' } },
    { protection: 'ask' },
    { warnings: ['open-to-internet'] },
  ])('is not offered with %j', (details) => {
    expect(keyOf('ecs StopInstance', details)).toBeUndefined();
  });

  test('is not offered where a rule asks, or for what is no API call', () => {
    expect(keyOf('ecs StopInstance', {}, { rules: [{ match: 'aliyun', decision: 'ask' }] })).toBeUndefined();
    expect(grantKey(rule({}, { ...write, signer: undefined }))).toBeUndefined();
  });
});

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
