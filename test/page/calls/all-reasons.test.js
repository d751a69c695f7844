import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execaNode } from 'execa';
import { expect, test } from 'vitest';
import { createFolder } from '../../helpers/folder.js';

const source = path.join(import.meta.dirname, '../../../src');

// It runs in a process of its own, since in this one other tests have loaded the sentences already.
const listUnsaid = `import '${import.meta.resolve('../../../src/page/calls/describe.ts')}';
import { say } from '${import.meta.resolve('../../../src/model/reason.ts')}';
console.log(process.argv.slice(2).filter((code) => say({ code }) === code).join());`;

test('whatever describes a record can say every reason that a verdict, an adviser or a request can give', async () => {
  const files = globSync('{shell,code,grammar,providers,classify,policy,advisers,approval,gate}/**/*.ts', {
    cwd: source,
  });
  const codes = files.flatMap((file) => {
    const text = readFileSync(path.join(source, file), 'utf8');
    const [, topic, name] = /defineReasons\('([\w-]+)', \{(?:\s*\/[/*].*)*\s*'?([\w-]+)/.exec(text) ?? [];
    return topic ? `${topic}.${name}` : [];
  });

  expect(codes.length).toBeGreaterThan(10);
  const { stdout } = await execaNode('unsaid.mjs', codes, { cwd: createFolder({ 'unsaid.mjs': listUnsaid }) });
  expect(stdout).toBe('');
});
