import { testCalls, testHarmless } from '../../helpers/shell.js';

const files = { Makefile: 'ship:\n\taliyun Ship', 'package.json': { scripts: { ship: 'aliyun Ship' } } };

testCalls('letters that are no row of options', [
  ['make -Oline ship', 'Ship', { files }],
  ['make -kOnone ship', 'Ship', { files }],
  ['make -O ship', 'Ship', { files }],
  ['npm run ship -env=prod', 'Ship', { files }],
  ['npm run ship -watch', 'Ship', { files }],
  ['npm run ship -- -env=prod', 'Ship -env=prod', { files }],
  ['list | xargs -0iX aliyun ecs X', 'ecs ?'],
  ['list | xargs -i= aliyun ecs =', 'ecs ?'],
  ['list | xargs -eDONE aliyun ecs', 'ecs *'],
]);

testHarmless('a row of options', [
  ['make -kn -Oline ship', { files }],
  ['npm run ship -v', { files }],
]);
