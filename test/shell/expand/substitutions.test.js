import { expect, test } from 'vitest';
import { analyze } from '../../../src/shell/analyze.ts';

test('the file that $(<file) reads is reported like any redirection', () => {
  const { redirections } = analyze('keys=$(<~/.aliyun/config.json)', { guarded: [], home: '/home/ops' });
  expect(redirections).toMatchObject([{ access: 'read', path: { value: '/home/ops/.aliyun/config.json' } }]);
});
