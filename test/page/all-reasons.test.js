import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { say } from '../../src/model/reason.ts';

const source = path.join(import.meta.dirname, '../../src');

test('whatever describes a record can say every reason that a verdict, an adviser or a request can give', async () => {
  await import('../../src/page/calls/describe.ts');
  const files = globSync('{shell,code,grammar,providers,classify,policy,advisers,approval,gate}/**/*.ts', {
    cwd: source,
  });
  const codes = files.flatMap((file) => {
    const [, topic, name] =
      /defineReasons\('([\w-]+)', \{(?:\s*\/[/*].*)*\s*'?([\w-]+)/.exec(
        readFileSync(path.join(source, file), 'utf8'),
      ) ?? [];
    return topic ? `${topic}.${name}` : [];
  });

  expect(codes.length).toBeGreaterThan(10);
  expect(codes.filter((code) => say({ code }, 'zh') === code)).toEqual([]);
});
