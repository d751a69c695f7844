import { expect, test } from 'vitest';
import { isIncomplete } from '../../src/shell/incomplete.ts';

test.each([
  'echo "a\n',
  "echo 'a",
  'echo `a',
  'echo $(a\n',
  'echo ${a',
  'a |\n',
  'a &&\n',
  'a || # note\n',
  'a \\\n',
  'a \\',
  'if a; then\n',
  'for x in a b\n',
  'while a; do b\n',
  'case x in\n',
  'f() {\n',
  'f()\n',
  '(a\n',
  'x=(a\n',
  '[[ a\n',
  'cat <<E\ntext\n',
  'cat <<E\n',
  'if a; then cat <<E\nfi\n',
  'x=$(cat <<E\n)\n',
])('a shell waits after %j', (text) => {
  expect(isIncomplete(text)).toBe(true);
});

test.each([
  '',
  '\n',
  'a b\n',
  'a &\n',
  'a \\\\\n',
  'a # \\\n',
  "# it's\n",
  'cat <<E\nx\nE\n',
  'fi\n',
  'a >\n',
  'a; )\n',
  'if a; then b; fi\n',
])('a shell runs or refuses %j', (text) => {
  expect(isIncomplete(text)).toBe(false);
});
