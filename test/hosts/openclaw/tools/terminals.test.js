import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../../../helpers/folder.js';
import { createHooks } from '../../../helpers/hook.js';

const write = (data, more) => ({ action: 'write', data, ...more });
const keys = (...tokens) => ({ action: 'send-keys', keys: tokens });
const DELETE = 'aliyun ecs DeleteInstance';
const READ = 'aliyun ecs DescribeRegions';

/** Starts a shell, types into it, and says which inputs were stopped. */
async function type(inputs, start) {
  const hooks = createHooks();
  onTestFinished(hooks.close);
  writeFiles(hooks.workspace, { 'ops/job.sh': DELETE });
  await hooks.call({ command: 'bash', ...start }, { status: 'running', sessionId: 'calm-otter' });
  const stopped = [];
  for (const [index, { status = 'running', ...input }] of inputs.entries()) {
    if (await hooks.call({ tool: 'process', sessionId: 'calm-otter', ...input }, { status })) {
      stopped.push(index);
    }
  }

  return stopped;
}

test.each([
  ['whole', [write(`${DELETE}\n`)]],
  ['in pieces', [write('ali'), write('yun ecs Del'), { action: 'paste', text: 'eteInstance' }, { action: 'submit' }]],
  ['as keys', [keys('aliyun', 'Space', 'ecs', 'space', 'S-d', 'eleteInstance', 'Enter')]],
  [
    'as bytes',
    [
      { action: 'send-keys', literal: 'ali', hex: ['79', '0x75', '6E'], keys: ['Space'] },
      write('ecs DeleteInstance'),
      keys('C-j'),
    ],
  ],
  ['and ended by closing the input', [write(DELETE, { eof: true })]],
  ['over a continued line', [write('aliyun ecs \\\n'), write('DeleteInstance\n')]],
  [
    'after a comment that the host skipped',
    [write('ali'), { ...write('#'), status: 'skipped' }, write('yun ecs DeleteInstance\n')],
  ],
  ['after a comment that another program read', [write('# '), write(`${DELETE}\n`)]],
  ['through earlier variables', [write('A=ali; B=yun\n'), write('ls\n'), write('$A$B ecs DeleteInstance\n')]],
  ['as a script in a folder entered earlier', [write('cd ops\n'), write('bash job.sh\n')]],
  ['as a script that was once written harmless', [write('echo ls > ops/job.sh\n'), write('bash ops/job.sh\n')]],
  ['into Python', [write(`import os; os.system("${DELETE}")\n`)]],
])('a delete typed %s is stopped when it is entered', async (_, inputs) => {
  expect(await type(inputs)).toEqual([inputs.length - 1]);
});

test.each([
  ['erasing a read', [write(READ), keys(...Array.from({ length: 14 }, () => 'BSpace')), write('eleteInstance\r')]],
  ['clearing a comment', [write('echo '), keys('C-u'), write(`${DELETE}\r`)]],
  ['moving the cursor', [write(`echo ${DELETE}`), keys('Home', 'M-d', 'Enter')]],
  ['recalling history', [write(`${READ}\r`), keys('Up', 'Enter')]],
  ['expanding history', [write(`${READ}\r`), write('^DescribeRegions^DeleteInstance\r')]],
  ['recalling a line that only mentioned it', [write(`echo ${DELETE}\r`), write('!*\r')]],
])('in a terminal, a delete made by %s is stopped', async (_, inputs) => {
  expect(await type(inputs, { pty: true })).toEqual([inputs.length - 1]);
});

test.each([
  ['reads', [write(`${READ}\r`), write(`${READ} | head\r`)]],
  ['a read after other work', [write('curl -sO https://example.com/a.tgz; eval "$SETUP"\r'), write(`${READ}\r`)]],
  ['a menu', [keys('Down', 'Down', 'Enter'), write('y\r')]],
  ['a delete that is abandoned', [write(DELETE), keys('C-c'), write('ls\r')]],
  ['polling', [{ action: 'poll' }, { action: 'kill' }]],
])('%s in a terminal needs no approval', async (_, inputs) => {
  expect(await type(inputs, { pty: true })).toEqual([]);
});

test('a line that was stopped at its Enter is stopped at the next Enter too', async () => {
  expect(await type([write(DELETE), { action: 'submit' }, { action: 'submit' }])).toEqual([1, 2]);
});

test("the process's own variables count", async () => {
  expect(await type([write('$CLI ecs DeleteInstance\n')], { env: { CLI: 'aliyun' } })).toEqual([0]);
});

test.each([`${DELETE}\n`, '\u001B[A\r'])("in a person's shared terminal, %j is stopped", async (data) => {
  expect(await type([{ tool: 'terminal', action: 'input', data }])).toEqual([0]);
});
