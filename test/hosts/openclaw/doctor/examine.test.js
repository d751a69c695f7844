import { expect, test } from 'vitest';
import { toWords } from '../../../../src/doctor/check.ts';
import { probe } from '../../../../src/doctor/protocol.ts';
import { examine } from '../../../../src/hosts/openclaw/doctor/examine.ts';

const blocked = { error: { code: 'forbidden', message: probe.reply } };
const withheld = { error: { code: 'not_found', message: 'Tool not available' } };

test.each([
  ['is stopped by the hook', [blocked], 'ok', 'through the hook'],
  [
    'is stopped by the hook with a second tool, as the first is withheld',
    [withheld, blocked],
    'ok',
    'through the hook',
  ],
  ['runs', [{ ok: true }], 'fail', 'without meeting the hook'],
  ['has no tool to use', [withheld, withheld, withheld], 'fail', 'could not be tested'],
])('a test call that %s', async (_, replies, status, detail) => {
  const { checks } = await examine({
    callHost: async (method) => (method === 'tools.invoke' ? replies.shift() : { checks: [] }),
  });
  expect(toWords(checks[0], 'en')).toMatchObject({
    status,
    detail: expect.stringContaining(detail),
  });
});
