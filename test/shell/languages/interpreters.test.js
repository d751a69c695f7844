import { expect, test } from 'vitest';
import { inspect, testBlindSpots, testHarmless } from '../../helpers/shell.js';

const python =
  'import subprocess\nsubprocess.run([\n  "aliyun",\n  "ecs",\n  "DeleteInstance",\n  "--Password", "hunter2"])\n';
const node = "require('child_process').execSync('aliyun ecs DeleteInstance')";

test.each([
  ['python3.12 -u job.py', { 'job.py': python }],
  ['./job', { job: `#!/usr/bin/env python3\n${python}` }],
  ['python -m tools.job', { 'tools/job.py': python }],
  ['python -m tools', { 'tools/__main__.py': python }],
  ['python -m coverage run -m tools.job', { 'tools/job.py': python }],
  ['python tools', { 'tools/__main__.py': python }],
  ['uv run job.py', { 'job.py': python }],
  ['cat job.py | python3', { 'job.py': python }],
  ['python3 main.py', { 'main.py': 'import helper', 'helper.py': python }],
  ['pytest -q test_a.py', { 'test_a.py': 'import os\ndef test_a(): os.system("aliyun ecs DeleteInstance")' }],
  ['node .', { 'index.js': node }],
  ['node -r ./early main', { 'main.js': '', 'early.js': node }],
  ['python3 -c "import os; os.system(\'./job.sh\')"', { 'job.sh': 'aliyun ecs DeleteInstance' }],
  ["python3 -c \"import os; os.system('ali' + 'yun ecs DeleteInstance')\"", {}],
  ['python3 -c "import os, sys; os.system(sys.argv[1])" "aliyun ecs DeleteInstance"', {}],
  ['C="aliyun ecs DeleteInstance" python3 -c "import os; os.system(os.environ[\'C\'])"', {}],
])('the call in %s is named', (command, files) => {
  const { invocations } = inspect(command, { files });
  const calls = invocations.filter(({ program }) => program === 'aliyun');
  expect(calls.map((call) => call.arguments[1].value)).toEqual(['DeleteInstance']);
});

testBlindSpots('other languages that start a guarded program', [
  ['python3 -c "print(\'aliyun ecs Delete\')" | sh', 'put together'],
  ["perl -e '`aliyun ecs Delete`'", 'may run aliyun'],
  ["perl -ne 'system qw(aliyun ecs Delete)' ids", 'may run aliyun'],
  ["ruby -e '%x(aliyun ecs Delete)'", 'may run aliyun'],
  ['php -r \'shell_exec("aliyun ecs Delete");\'', 'may run aliyun'],
  ['awk \'{ print "aliyun ecs Delete " $1 | "sh" }\' ids', 'may run aliyun'],
  ['awk \'BEGIN { "aliyun ecs Delete" | getline }\'', 'may run aliyun'],
  ['awk -v c=aliyun \'BEGIN { system(c " ecs Delete") }\'', 'aliyun'],
  ['go run main.go', 'main.go', { files: { 'main.go': 'exec.Command("aliyun", "ecs", "Delete")' } }],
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
]);

test('a blind spot names the operation that can be seen, and no argument', () => {
  const { blindSpots } = inspect('ruby job.rb', {
    files: { 'job.rb': 'system("aliyun ecs DeleteInstance --Password hunter2")' },
  });
  expect(blindSpots).toMatchObject([{ program: 'aliyun', glimpse: ['ecs', 'DeleteInstance'] }]);
  expect(JSON.stringify(blindSpots)).not.toContain('hunter2');
});

test.each(['ship.sh', '部署.sh', 'opérations/ship.sh'])(
  'a script named %s is looked at when other code starts it',
  (name) => {
    const { blindSpots } = inspect(`ruby -e 'system("bash ${name}")'`, { files: { [name]: 'aliyun ecs Delete' } });
    expect(blindSpots).toMatchObject([{ program: 'aliyun' }]);
  },
);
