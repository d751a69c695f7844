import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createHome, findOne, protectionOf } from '../helpers/classify.js';

const call = 'aliyun ecs DescribeRegions';
const configure = (current) => ({ current, profiles: [{ name: 'one' }, { name: 'two' }] });

test('a changed configuration or inherited variable counts in the very next command', () => {
  const place = createHome({ '.aliyun/config.json': configure('one') });
  expect(findOne(call, place).operation.profile).toBe('one');
  writeFileSync(path.join(place.home, '.aliyun/config.json'), JSON.stringify(configure('two'), undefined, 1));
  expect(findOne(call, place).operation.profile).toBe('two');
  place.inheritedEnv.ALIBABA_CLOUD_PROFILE = 'one';
  expect(findOne(call, place).operation.profile).toBe('one');
});

test.each(['cat notes/config.json', 'cat missing/../notes/config.json'])(
  'a new link counts at once in `%s`',
  (command) => {
    const place = createHome({ '.aliyun/config.json': configure('one') });
    expect(protectionOf(command, place)).toBeUndefined();
    symlinkSync(path.join(place.home, '.aliyun'), path.join(place.cwd, 'notes'));
    expect(protectionOf(command, place)).toBe('ask');
  },
);
