import { expect, test } from 'vitest';
import { createFolder } from '../../helpers/folder.js';
import { callsOf, inspect } from '../../helpers/shell.js';

function inSandbox(command) {
  const mount = { folder: createFolder({ 'ids.txt': 'i-1\ni-2\n', 'run.sh': 'ls' }), mountedAt: '/sandbox/project' };
  return inspect(command, { cwd: mount.mountedAt, mount });
}

test('a list of targets is read in a sandbox', () => {
  const call = inSandbox('xargs aliyun Delete < ids.txt').invocations.at(-1);
  expect(call.arguments.at(-1).items).toEqual(['i-1', 'i-2']);
});

test('a real path is the one that the sandbox sees', () => {
  expect(callsOf(inSandbox('aliyun Put "$(realpath ids.txt)"'))).toEqual(['Put /sandbox/project/ids.txt']);
  expect(callsOf(inSandbox('echo aliyun Delete > run.sh; sh "$(readlink -f run.sh)"'))).toEqual(['Delete']);
});
