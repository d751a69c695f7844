import { expect, test } from 'vitest';
import { inspect, testBlindSpots, testCalls, testHarmless } from '../../helpers/shell.js';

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
  expect(text).not.toMatch(/hunter2|DeleteInstance|\/opt/);
});
