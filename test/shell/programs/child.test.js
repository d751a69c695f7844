import { expect, test } from 'vitest';
import { classify, createHome } from '../../helpers/classify.js';

// To zsh, `:l` after a variable means "in lower case".
const script = 'ID=I-1; aliyun ecs DeleteInstance --InstanceId $ID:last';
const { home } = createHome({
  'package.json': { scripts: { drop: script } },
  Makefile: `drop:\n\t${script.replace('$', '$$$$')}\n`,
  justfile: `drop:\n  #!/bin/zsh\n  ${script}\n`,
});

test.each([
  ['npm run drop', 'zsh', 'I-1:last'],
  ['make drop', 'zsh', 'I-1:last'],
  [`python3 -c 'import os; os.system("${script}")'`, 'zsh', 'I-1:last'],
  [script, 'zsh', 'i-1ast'],
  ['just drop', 'bash', 'i-1ast'],
])('%s is read for the shell that runs it, when the user has %s', (command, shell, target) => {
  const { findings } = classify(command, { home, cwd: home, shell });
  expect(findings.flatMap(({ operation }) => operation.targets)).toEqual([target]);
});
