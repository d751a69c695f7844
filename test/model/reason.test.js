import { expect, test } from 'vitest';
import { both, defineReasons, explain, mapValues, say, verbatim } from '../../src/model/reason.ts';

const because = defineReasons('sample', { opens: { en: 'It opens {port}.', zh: '它会开放 {port}。' } });

test('a reason is said in either language, and its values stay text', () => {
  const reason = both(because('opens', { port: '{port} $&' }), verbatim('Ask first.'));
  expect([say(reason), say(reason, 'zh')]).toEqual([
    'It opens {port} $&. Ask first.',
    '它会开放 {port} $&。Ask first.',
  ]);
});

test('every text in a reason can be changed, however deep', () => {
  expect(say(mapValues(both(because('opens', { port: 'a' }), verbatim('b')), () => '***'))).toBe('It opens ***. ***');
});

test('a record with no code, or with one from a later release, is shown in its own English', () => {
  expect(explain({ reason: 'Old.' }, 'zh')).toBe('Old.');
  expect(explain({ reason: 'New.', why: { code: 'later.code' } }, 'zh')).toBe('New.');
});
