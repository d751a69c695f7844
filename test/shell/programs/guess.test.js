import { describe, expect, test } from 'vitest';
import { inspect } from '../../helpers/shell.js';

describe.each(['job.json', '任务.json', 'données/job.json', 'My Jobs/job (1).json', 'c++/job@2.json'])('%s', (name) => {
  const files = { [name]: { run: 'aliyun ecs DeleteInstance' } };

  test('is searched when what a program makes of it is run', () => {
    expect(inspect(`jq -r .run '${name}' | sh`, { files }).blindSpots).toMatchObject([{ program: 'aliyun' }]);
  });

  test('is among the files that an approval rests on when a word is made from it', () => {
    const { scripts } = inspect(`aliyun ecs Delete "$(jq -r .id '${name}')"`, { files });
    expect(scripts.map(({ path }) => path)).toEqual([expect.stringContaining(name)]);
  });
});
