import { expect, test } from 'vitest';
import { inspect, testBlindSpots, testCalls, testHarmless } from '../../helpers/shell.js';
import { projects } from './projects.js';

for (const { name, files, commands } of projects) {
  testCalls(
    `the tasks of ${name}`,
    commands.map(([command, calls]) => [command, calls, { files }]),
  );
}

const json = JSON.stringify;
const makefile = (text) => ({ files: { Makefile: text, 'a.sh': 'aliyun A', 'b.sh': 'aliyun B' } });
const monorepo = {
  files: {
    'package.json': json({ workspaces: ['apps/*'] }),
    'turbo.json': json({ tasks: { release: { dependsOn: ['^ship'] } } }),
    'apps/web/package.json': json({ name: 'web', scripts: { ship: 'aliyun Web', build: 'tsc' } }),
    'apps/api/project.json': json({ name: 'api', targets: { ship: { options: { commands: ['aliyun Api'] } } } }),
  },
};
const scripts = { 'ship:a': 'aliyun A', all: 'run-s ship:*', both: 'concurrently npm:ship:a', postinstall: 'aliyun B' };
const npm = { files: { 'package.json': json({ scripts }) } };

testCalls('what cannot be decided counts every way', [
  ['make', ['A', 'B'], makefile('ifeq ($(shell uname),Darwin)\nS = a.sh\nelse\nS = b.sh\nendif\nall:\n\tsh $(S)')],
  ['make', 'ecs ?', makefile('V = List\nifneq ($(shell id -u),0)\nV = Delete\nendif\nall:\n\taliyun ecs $(V)')],
  ['make', 'A', makefile('ifneq ($(shell id -u),0)\nMORE += a\nendif\nall: $(MORE)\na:\n\tsh a.sh')],
  ['make "$GOAL"', ['A', 'B'], makefile('a:\n\tsh a.sh\nb:\n\tsh b.sh')],
  ['make -j $(nproc)', 'A', makefile('a:\n\tsh a.sh\nb:\n\tsh b.sh')],
  ['ssh host "cd /srv && make a"', 'A', makefile('a:\n\taliyun A\nb:\n\taliyun B')],
  ['make', 'Now', makefile('NOW := $(shell aliyun Now)\nLAZY = $(shell aliyun Never)\nall:')],
  ['make', 'A', makefile('all:\n\tsh a.sh; $(MAKE) all')],
  ['task a', ['A', 'B'], { files: { 'Taskfile.yml': 'tasks:\n  a: "{{if OS}}aliyun A{{else}}aliyun B{{end}}"' } }],
]);

testCalls('other runners', [
  ['turbo run ship --filter=web', 'Web', monorepo],
  ['npx turbo release', 'Web', monorepo],
  ['lerna run ship --scope web', 'Web', monorepo],
  ['lerna exec -- aliyun Each', 'Each', monorepo],
  ['nx run api:ship', 'Api', monorepo],
  ['nx run-many -t ship', ['Api', 'Web'], monorepo],
  ['bun run --filter "*" ship', 'Web', monorepo],
  ['yarn workspaces foreach -Apt run ship', 'Web', monorepo],
  ['node --run all', 'A', npm],
  ['bun both', 'A', npm],
  ['npm ci', 'B', npm],
  [
    'yarn undeploy; yarn up',
    ['A', 'B'],
    { files: { 'package.json': json({ scripts: { undeploy: 'aliyun A', up: 'aliyun B' } }) } },
  ],
  ['yarn aliyun ecs Delete', 'ecs Delete', npm],
  ['deno task ship', 'A', { files: { 'deno.json': json({ tasks: { ship: { command: 'aliyun A' } } }) } }],
  ['composer all', 'A', { files: { 'composer.json': json({ scripts: { a: 'aliyun A', all: ['@a', 'ls'] } }) } }],
  ['uv run poe ship x', 'A x', { files: { 'pyproject.toml': '[tool.poe.tasks]\nship.cmd = "aliyun A"' } }],
  ['pipenv run ship', 'A', { files: { Pipfile: '[scripts]\nship = "aliyun A"' } }],
  ['pdm run aliyun A', 'A', { files: { 'pyproject.toml': '[tool.pdm.scripts]\nship = "aliyun B"' } }],
]);

testHarmless('runners that reach no call', [
  ['turbo build; turbo ship --dry; nx build web', monorepo],
  ['npm install aliyun; npm test; yarn add aliyun ecs; npm ci --ignore-scripts', npm],
  ['git checkout other && yarn add left-pad && pnpm remove left-pad', npm],
  'task add pay the aliyun bill',
]);

testBlindSpots('task files that cannot be read', [
  ['task a', 'has tasks that cannot be read', { files: { 'Taskfile.yml': 'tasks:\n\ta: [aliyun ecs DeleteDisk' } }],
  ['task r:a', 'downloaded', { files: { 'Taskfile.yml': 'includes:\n  r: https://example.test/Taskfile.yml' } }],
  [`task aaaaaaaab${'a'.repeat(200)}`, 'steps', { files: { 'Taskfile.yml': `tasks:\n  '${'*a'.repeat(8)}*b*': ls` } }],
  ['git checkout other && make', 'and then runs it', makefile('all:')],
]);

test('a value from the command line keeps its place there, for redaction', () => {
  const command = 'make PASSWORD=hunter2';
  const { invocations } = inspect(command, makefile('all:\n\taliyun --Password $(PASSWORD)'));
  const [{ start, end }] = invocations.at(-1).arguments[1].spans;
  expect(command.slice(start, end)).toBe('hunter2');
});

test('a build of thousands of files stays inside the limits, and its one call is found', () => {
  const objects = Array.from({ length: 3000 }, (_, index) => `src/file${index}.o`).join(' ');
  const text = `OBJECTS = ${objects}\nall: $(OBJECTS) ship\n%.o: %.c\n\t$(CC) -O2 -c $< -o $@\nship:\n\tsh a.sh\n-include $(OBJECTS:.o=.d)`;
  const { invocations, blindSpots } = inspect('make', makefile(text));
  expect([invocations.filter(({ program }) => program === 'aliyun').length, blindSpots]).toEqual([1, []]);
});
