import { expect, test } from 'vitest';
import { escapeInvisible } from '../../src/text/escape.ts';

test.each([
  ['line breaks and tabs', 'a\r\n\tb\u2028', String.raw`a\r\n\tb\u2028`],
  ['terminal controls', '\u001B[2K\u009B\u007F\0', String.raw`\u001b[2K\u009b\u007f\u0000`],
  ['bidirectional marks', 'a\u202Eb\u2066\u061C', String.raw`a\u202eb\u2066\u061c`],
  ['blank characters', 'a\u200B\u3164\uFEFF\u{E0041}', String.raw`a\u200b\u3164\ufeff\udb40\udc41`],
  ['a lone surrogate', 'a\uD83D', String.raw`a\ud83d`],
])('spells out %s', (_, text, escaped) => {
  expect(escapeInvisible(text)).toBe(escaped);
});

test('leaves visible text in any script alone', () => {
  expect(escapeInvisible('删除 café \\ 😀')).toBe('删除 café \\ 😀');
});
