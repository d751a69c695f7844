import { testBlindSpots, testCalls, testHarmless } from '../../helpers/shell.js';

const files = { Makefile: 'ship:\n\taliyun Ship', 'package.json': { scripts: { ship: 'aliyun Ship' } } };

testCalls('letters that are no row of options', [
  ['make -Oline ship', 'Ship', { files }],
  ['make -kOnone ship', 'Ship', { files }],
  ['make -O ship', 'Ship', { files }],
  ['npm run ship -env=prod', 'Ship', { files }],
  ['npm run ship -watch', 'Ship', { files }],
  ['npm run ship -- -env=prod', 'Ship -env=prod', { files }],
  ["bash -login -c 'aliyun Ship'", 'Ship'],
  ["bash -noprofile -norc -c 'aliyun Ship'", 'Ship'],
  ['echo aliyun Ship | bash -restricted', 'Ship'],
  ['list | xargs -0iX aliyun ecs X', 'ecs ?'],
  ['list | xargs -i= aliyun ecs =', 'ecs ?'],
  ['list | xargs -eDONE aliyun ecs', 'ecs *'],
]);

testBlindSpots('a suffix that is no row of options', [["sed -i.new 's/x/aliyun ecs Delete/e' notes", 'sed script']]);

testHarmless('a row of options', [
  ['make -kn -Oline ship', { files }],
  ['npm run ship -v', { files }],
  "bash -nc 'aliyun Ship'",
]);
