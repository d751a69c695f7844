import { expect, test } from 'vitest';
import { knownWord } from '../../src/grammar/words.ts';
import { mayNeedMask } from '../../src/redact/plain.ts';

function ask(command, credentials = []) {
  const [program, ...words] = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  return mayNeedMask(command, [{ program, arguments: words.map(knownWord) }], credentials);
}

test.each(['git status --short', 'grep -rn password src/auth/session.ts', "git commit -m 'Rotate the keys'"])(
  '%s holds no secret',
  (command) => {
    expect(ask(command)).toBe(false);
  },
);

test.each([
  'tool --password hunter2',
  "tool --pass''word hunter2",
  "my''sql -phunter2",
  'echo u8Jd2LqA0xTn5Bv7',
  "tool --script 'echo a'",
  `echo ${Buffer.from('some text 1').toString('base64')}`,
])('%s may hold one', (command) => {
  expect(ask(command)).toBe(true);
});

test("the machine's own credentials count, however they are quoted", () => {
  expect(ask("echo lower''case", ['lowercase'])).toBe(true);
});
