import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { resetSteps } from '../../../../src/shell/limits.ts';
import { readFilter } from '../../../../src/shell/programs/text/filters.ts';

const lines = ['', '  b two', '# note', 'A_KEY=x=1', 'a one', 'a one', 'key+1,2,3'];

function apply(words) {
  resetSteps();
  return readFilter(words)?.apply(lines);
}

test.each([
  [['grep', '-i', 'key']],
  [['grep', '-v', '-e', '^#', '-e', '^$']],
  [['grep', 'one\\|two']],
  [['grep', 'y+1']],
  [['grep', '-Ev', '^[[:space:]]*(#|$)']],
  [['grep', '-o', '^[A-Z_]\\+']],
  [['grep', '-wF', 'a']],
  [['cut', '-d=', '-f1']],
  [['cut', '-d', ',', '-f2-']],
  [['cut', '-c1-3']],
  [['awk', '{print $2}']],
  [['awk', '-F,', 'NR>1 { print $1 }']],
  [['sed', 's/=.*/=***/']],
  [['sed', '-E', 's/(.)_.*/\\1/']],
  [['sed', '/^#/d']],
  [['sed', 's|=.*||']],
  [['awk', '-F=', '/KEY|^a/ {print $1}']],
  [['tr', ',', '\\n']],
  [['uniq']],
  [['head', '-2']],
  [['tail', '-n', '+3']],
])('%j leaves what the real program does', (words) => {
  const { stdout } = spawnSync(words[0], words.slice(1), { input: `${lines.join('\n')}\n`, encoding: 'utf8' });
  expect(apply(words)).toEqual(stdout.split('\n').slice(0, -1));
});

test.each([
  [['grep', '-C1', 'a']],
  [['grep', '-E', '(a+)+$']],
  [['grep', '[']],
  [['sed', 'y/a/b/']],
  [['awk', '{print $NF}']],
])('%j is not worked out', (words) => {
  expect(apply(words)).toBeUndefined();
});
