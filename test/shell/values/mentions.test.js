import { beforeEach, expect, test } from 'vitest';
import { resetSteps } from '../../../src/shell/limits.ts';
import { findMention, setGuarded } from '../../../src/shell/values/mentions.ts';

const COMMANDS = { helm: ['install', 'uninstall'], s: ['deploy', 'remove'], sam: ['deploy'], az: ['vm', 'group'] };

beforeEach(() => {
  resetSteps();
  setGuarded({
    guarded: ['aliyun', 'aws', ...Object.keys(COMMANDS)],
    isCall: (program, [first]) => COMMANDS[program]?.includes(first),
  });
});

test.each([
  ['system("helm uninstall shop")', 'helm'],
  ['run(["s", "remove", "-y"])', 's'],
  ['cd app && s deploy', 's'],
  ['ssh host az vm delete', 'az'],
  ['"helm $verb shop"', 'helm'],
  [String.raw`"set -e\naws s3 rm s3://b"`, 'aws'],
  ['/usr/bin/aliyun.exe ecs DeleteInstance', 'aliyun'],
  ['aws and not slow', undefined],
  ['sam said so', undefined],
  ['helm chart my-shop', undefined],
  ['cd helm', undefined],
  ['echo az', undefined],
])('the call in %s is to %s', (text, program) => {
  const mention = findMention(text);
  expect(mention?.call ? mention.program : undefined).toBe(program);
});

test.each([
  'pip install awscli',
  's',
  'for s in a b',
  "it's deploy day",
  '%s deploy',
  'sed s,a,b,',
  'us-east-1-az',
  'aws.yml',
  'a@aws',
])('%s mentions nothing', (text) => {
  expect(findMention(text)).toBeUndefined();
});
