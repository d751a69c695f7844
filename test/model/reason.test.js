import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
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

test('every sentence in the grammars has the same values in both languages', () => {
  const folder = path.join(import.meta.dirname, '../../grammars');
  const sentences = readdirSync(folder).flatMap((file) =>
    Object.values(JSON.parse(readFileSync(path.join(folder, file), 'utf8')).reasons ?? {}),
  );
  const names = (text) => String(text.match(/\{\w+\}/g)?.toSorted());
  expect(sentences.length).toBeGreaterThan(50);
  expect(sentences.filter(({ en, zh }) => names(en) !== names(zh) || !/\p{Script=Han}/u.test(zh))).toEqual([]);
});
