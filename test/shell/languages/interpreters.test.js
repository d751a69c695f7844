import { expect, test } from 'vitest';
import { inspect, testBlindSpots, testHarmless } from '../../helpers/shell.js';

const python =
  'import subprocess\nsubprocess.run([\n  "aliyun",\n  "ecs",\n  "DeleteInstance",\n  "--Password", "hunter2"])\n';
const makefile = {
  files: {
    Makefile:
      'CLI ?= aliyun\nbuild:\n\t@echo "aliyun ecs Delete"\nclean: stop\n\trm -f a\nstop:\n\t-$(CLI) ecs \\\n\t  Stop\nship:\n\t./ship.sh\nall:\n\t$(MAKE) clean\n',
    'ship.sh': 'aliyun oss cp a oss://b',
  },
};
const scripts = {
  build: 'tsc',
  predeploy: 'aliyun ecs Stop',
  deploy: 'true',
  release: 'npm run deploy',
  both: 'run-s build dep*',
};
const npm = { files: { 'package.json': JSON.stringify({ scripts, dependencies: { aliyun: '1' } }), 'src/a.js': '' } };

testBlindSpots('other languages that start a guarded program', [
  ['python3.12 -u job.py', 'job.py may run aliyun', { files: { 'job.py': python } }],
  ['./job', 'job may run aliyun', { files: { job: `#!/usr/bin/env python3\n${python}` } }],
  ['python -m tools.job', 'job.py', { files: { 'tools/job.py': python } }],
  ['uv run job.py', 'job.py', { files: { 'job.py': python } }],
  ['cat job.py | python3', 'may run aliyun', { files: { 'job.py': python } }],
  ['python3 main.py', 'helper.py', { files: { 'main.py': 'import helper', 'helper.py': python } }],
  ['node main.js', 'run.js', { files: { 'main.js': "require('./run')", 'run.js': "spawn('aliyun', process.argv)" } }],
  ['python3 -c "import os; os.system(\'./job.sh\')"', 'may run a script', { files: { 'job.sh': 'aliyun Delete' } }],
  ["python3 -c \"import os; os.system('ali' + 'yun ecs Delete')\"", 'may run aliyun'],
  ['python3 -c "import os, sys; os.system(sys.argv[1])" "aliyun ecs Delete"', 'aliyun'],
  ['C="aliyun ecs Delete" python3 -c "import os; os.system(os.environ[\'C\'])"', 'is given a call'],
  ['python3 -c "print(\'aliyun ecs Delete\')" | sh', 'put together'],
  ["perl -e '`aliyun ecs Delete`'", 'may run aliyun'],
  ["perl -ne 'system qw(aliyun ecs Delete)' ids", 'may run aliyun'],
  ["ruby -e '%x(aliyun ecs Delete)'", 'may run aliyun'],
  ['php -r \'shell_exec("aliyun ecs Delete");\'', 'may run aliyun'],
  ['awk \'{ print "aliyun ecs Delete " $1 | "sh" }\' ids', 'may run aliyun'],
  ['awk \'BEGIN { "aliyun ecs Delete" | getline }\'', 'may run aliyun'],
  ['awk -v c=aliyun \'BEGIN { system(c " ecs Delete") }\'', 'aliyun'],
  ['go run main.go', 'main.go', { files: { 'main.go': 'exec.Command("aliyun", "ecs", "Delete")' } }],
  ['node .', 'index.js', { files: { 'index.js': "exec('aliyun ecs Delete')" } }],
  ['node --run deploy', 'package.json', npm],
  ['python3 -c \'import os; os.system("timeout 5 aliyun " + x)\'', 'may run aliyun'],
  ['C=aliyun make', 'Makefile', { files: { Makefile: 'a:\n\t$C ecs Delete' } }],
  ['make clean', 'Makefile', makefile],
  ['make -j 4 all', 'Makefile', makefile],
  ['make ship', 'Makefile', makefile],
  [
    'make -C ops',
    'Makefile',
    { files: { 'ops/Makefile': 'include a.mk', 'ops/a.mk': 'X := $(shell aliyun ecs Delete)\nall:' } },
  ],
  ['npm run deploy', 'package.json', npm],
  ['cd src && yarn release', 'package.json', npm],
  ['pnpm both', 'package.json', npm],
  ['npm ci', 'package.json', { files: { 'package.json': '\uFEFF{"scripts":{"postinstall":"aliyun ecs Stop"}}' } }],
]);

testHarmless('other languages that only hold the name', [
  'python3 -c "from aliyunsdkcore.client import AcsClient; import aliyun.log, subprocess"',
  'python3 -c "import os; os.system(\'pip install -i https://mirrors.aliyun.com/pypi/simple x\')"',
  'python3 -c "print(\'aliyun ecs DeleteInstance\')"',
  'python3 -c "import os; os.system(\'ls /data/aliyun\')"',
  'node -e "console.log(/x/.exec(\'aliyun ecs Delete\'))"',
  [
    'python3 job.py',
    { files: { 'job.py': '# Like aliyun ecs DeleteInstance\nimport subprocess\nsubprocess.run(["ls"])' } },
  ],
  [
    'python3 job.py',
    {
      files: {
        'job.py': '"""Reads the output of aliyun ecs DescribeInstances."""\nprint("system disk")\ncursor.execute(q)',
      },
    },
  ],
  "perl -pi -e 's/aliyun ecs Delete/x/' notes",
  ['make', makefile],
  ['make -n clean', makefile],
  ['npm run build; npm install aliyun; npm test', npm],
]);

test('a blind spot names the operation that can be seen, and no argument', () => {
  const { blindSpots } = inspect('python3 job.py', { files: { 'job.py': python } });
  expect(blindSpots).toMatchObject([{ program: 'aliyun', glimpse: ['ecs', 'DeleteInstance'] }]);
  expect(JSON.stringify(blindSpots)).not.toContain('hunter2');
});
