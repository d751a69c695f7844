import { expect, test } from 'vitest';
import { callKey } from '../../src/gate/identify.ts';

const keyOf = (command, action) =>
  callKey({ toolName: 'exec', parameters: { command }, actions: [{ kind: 'shell', command, ...action }] }, []);

test.each([
  ['tool a --b c', '  tool   a\t--b c\n'],
  ['tool a --b c', 'tool a \\\n  --b c'],
  ['tool a', '# Tidy up\ntool a # now'],
  ['one && two | three', 'one&&two|three'],
  ['one; two', 'one\n\ntwo'],
  ['tool "$(inner a)"', 'tool "$(inner a)" '],
])('%j and %j are the same call', (first, second) => {
  expect(keyOf(first)).toBe(keyOf(second));
});

test.each([
  ['tool "a b"', 'tool "a  b"'],
  ['tool a b', 'tool "a b"'],
  ['tool "$A"', "tool '$A'"],
  ['tool a#b', 'tool a #b'],
  ['tool "a # b"', 'tool "a # c"'],
  ['tool a\nb', 'tool a b'],
  ['rm -r a/b', 'rm -r a/ b'],
  ['one && two', 'one || two'],
  ['one; two', 'one & two'],
  ['tool 2>a', 'tool 2 >a'],
  ['A=1 tool', 'A= 1 tool'],
  ['cat <<E\n a\nE', 'cat <<E\na\nE'],
  ['cat <<E\n# a\nE', 'cat <<E\n# b\nE'],
  ["cat <<'E'\n$a\nE", 'cat <<E\n$a\nE'],
  ['A=1 tool', 'A=2 tool'],
  ['A=(1 2)', 'A=(1 3)'],
  ['((a = 1))', '((a = 2))'],
  ['for ((i = 0; i < 1; i++)); do a; done', 'for ((i = 0; i < 2; i++)); do a; done'],
  ['tool "$(inner a)"', 'tool "$(inner b)"'],
  ['tool "a', 'tool  "a'],
])('%j and %j are different calls', (first, second) => {
  expect(keyOf(first)).not.toBe(keyOf(second));
});

test('keys that are typed into a running shell count as they are', () => {
  const interactive = { history: '' };
  expect(keyOf('tool a', { interactive })).not.toBe(keyOf('tool a\n', { interactive }));
});
