import { expect, test } from 'vitest';
import { createFolder } from '../../helpers/folder.js';
import { callsOf, inspect, testBlindSpots, testCalls, testHarmless } from '../../helpers/shell.js';

const inheritedEnv = {
  CLI: '/opt/bin/aliyun',
  SIGNED: 'aliyun --access-key-secret hunter2',
  JOB: 'sudo aliyun ecs DeleteInstance --Password hunter2',
  TOOL: 'ls',
};

testCalls('an inherited variable that names a guarded program', [
  ['"$CLI" ecs List', 'ecs List', { inheritedEnv }],
  ['sudo timeout 5 ${CLI} ecs Delete', 'ecs Delete', { inheritedEnv }],
  ['c=$CLI; exec $c ecs Delete', 'ecs Delete', { inheritedEnv }],
  ['${CLI:-echo} ecs Delete', 'ecs Delete', { inheritedEnv }],
  ['bash -c "$CLI ecs Delete"', 'ecs Delete', { inheritedEnv }],
  ['$SIGNED ecs List', '* ecs List', { inheritedEnv }],
]);

testBlindSpots('an inherited variable that holds a whole call', [
  ['$JOB', 'cannot be read', { inheritedEnv }],
  ['eval "$JOB"', 'cannot be read', { inheritedEnv }],
]);

testHarmless('other uses of inherited variables', [
  ['$TOOL -l', { inheritedEnv }],
  ['echo $JOB; report "$CLI"', { inheritedEnv }],
  ['CLI=echo; $CLI hello', { inheritedEnv }],
  ['$constructor', { inheritedEnv }],
]);

test('nothing of an inherited value is reported', () => {
  const text = JSON.stringify(inspect('$SIGNED ecs List; $JOB; $CLI ecs List', { inheritedEnv }));
  expect(text).toContain('"program":"aliyun"');
  expect(text).not.toMatch(/hunter2|DeleteInstance|\/opt/);
});

testCalls('an unknown value that is one word', [
  ['aliyun --region $REGION ecs List', '--region ? ecs List', { inheritedEnv: { REGION: 'cn-beijing' } }],
  ['aliyun --region $TWO ecs List', '--region * ecs List', { inheritedEnv: { TWO: 'a b' } }],
  ['aliyun --region $UNSET ecs List', '--region * ecs List', { inheritedEnv }],
  ["ssh h 'aliyun --region $REGION ecs List'", '--region * ecs List', { inheritedEnv: { REGION: 'cn-beijing' } }],
  ['for r in $(regions) $MORE; do aliyun --region $r ecs List; done', '--region ? ecs List'],
  ['for r in "$@"; do aliyun --region $r ecs List; done', '--region * ecs List'],
  ['IFS=,; for r in $(regions); do aliyun --region $r ecs List; done', '--region * ecs List'],
]);

test.each([
  ['ali ecs Delete', ['--profile live ecs Delete'], 1],
  ['cd /tmp && a ecs List | head', ['ecs List'], 1],
  ['ll /tmp; gone ecs Delete', [], 0],
  ["bash -c 'a ecs Delete'", [], 0],
])("the user's own aliases are followed in %s", (command, calls, filesRead) => {
  const home = createFolder({
    '.zshrc': "alias ll='ls -l'\r\n# alias gone=aliyun\nalias a=aliyun\n  alias ali='aliyun --profile live'\n",
  });
  const analysis = inspect(command, { home });
  expect([callsOf(analysis), analysis.scripts.length]).toEqual([calls, filesRead]);
});
