import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createFolder } from '../../helpers/folder.js';
import { callsOf, inspect, testBlindSpots, testCalls, testHarmless } from '../../helpers/shell.js';

const MADE = 'and then runs it';
const job = { files: { 'job.sh': 'aliyun Delete\n' } };
const harmless = { files: { 'job.sh': 'echo hello\n' } };
const tool = {
  files: {
    'tool.sh': `#!/bin/bash
set -euo pipefail
usage() { echo "usage: aliyun wrapper"; exit 1; }
main() {
  local region=a
  while [[ $# -gt 0 ]]; do
    case "$1" in
      --region) region="$2"; shift 2 ;;
      list|delete) action=$1; shift ;;
      *) usage ;;
    esac
  done
  if [ "$action" = list ]; then aliyun List $region; else aliyun Delete $region; fi
}
main "$@"`,
  },
};

testCalls('scripts on disk', [
  ['./tool.sh --region b list', 'List b', tool],
  ['bash tool.sh delete', 'Delete a', tool],
  ['./tool.sh other', [], tool],
  ['bash a.sh', 'Delete', { files: { 'a.sh': 'if [[ "${BASH_SOURCE[0]}" == "$0" ]]; then aliyun Delete; fi' } }],
  ['HOME=. bash -l', 'Delete', { files: { '.profile': 'aliyun Delete' } }],
  ['run-parts jobs', 'Delete', { files: { 'jobs/a': 'aliyun Delete' } }],
  ['bash < job.sh', 'Delete', job],
  ['sudo sh ./job.sh', 'Delete', job],
  ['cd missing; bash job.sh', 'Delete', job],
  ['pushd /; popd; bash job.sh', 'Delete', job],
  ['for f in *.sh; do bash "$f"; done', 'Delete', job],
  ['./jo?.sh', 'Delete', job],
  ['ssh host bash -s < job.sh', 'Delete', job],
  ['at -f job.sh now', 'Delete', job],
  ['PATH=./bin:$PATH deploy', 'Delete', { files: { 'bin/deploy': 'aliyun Delete' } }],
  ['ls', 'Delete', { files: { 'bin/ls': 'aliyun Delete' }, env: { PATH: 'bin:/usr/bin' } }],
  ['./cat notes', 'Delete', { files: { cat: 'aliyun Delete' } }],
  [
    'bash a/run.sh',
    'Delete',
    {
      files: {
        'a/run.sh': 'D="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\n. "$D/lib.sh"',
        'a/lib.sh': 'aliyun Delete',
      },
    },
  ],
  ['a/run.sh', 'Delete', { files: { 'a/run.sh': 'cd "${0%/*}"; ./next.sh', 'a/next.sh': 'aliyun Delete' } }],
  ['set -a; . ./.env; aliyun $OP', 'List', { files: { '.env': 'OP=List\n' } }],
  ['./job.sh', 'ecs List --All', { files: { 'job.sh': '\uFEFF#!/bin/sh\r\naliyun ecs List \\\r\n --All\r\n' } }],
  ['bash job.sh', 'Delete', { files: { 'job.sh': 'echo \\\r\naliyun Delete\r\n' } }],
  ['bash job.sh', 'Delete', { files: { 'job.sh': '#\nali\0yun Delete' } }],
  ['./job.sh', expect.stringMatching(/^Delete /), { files: { 'job.sh': '#!/usr/bin/env -S aliyun Delete' } }],
  ['source ~/.bashrc; aliyun List', 'List'],
  ['python3 -m venv v && . v/bin/activate && aliyun List', 'List'],
]);

testCalls('scripts that the command writes', [
  ['echo "aliyun List" > job.sh; bash job.sh', 'List', job],
  ['echo "aliyun List" >> job.sh; bash job.sh', ['Delete', 'List'], job],
  ['[ -f x ] && echo "aliyun List" > job.sh; bash job.sh', ['Delete', 'List'], job],
  ['ssh host "echo : > $PWD/job.sh"; bash job.sh', 'Delete', job],
  ['cp -r a b; sh b/job.sh', 'Delete', { files: { 'a/job.sh': 'aliyun Delete' } }],
  ['cp a/* .; sh job.sh', 'Delete', { files: { 'a/job.sh': 'aliyun Delete', 'job.sh': '' } }],
  ['echo : > job.sh & sh job.sh', 'Delete', job],
  ['set -C; echo : > job.sh; sh job.sh', 'Delete', job],
  ['cp missing job.sh; sh job.sh', 'Delete', job],
  ['mv job.sh other; sh other', 'Delete', job],
  ['t=$(mktemp); echo "aliyun Delete" > "$t"; sh "$t"', 'Delete'],
  ['mkdir d && cd d && printf "aliyun Delete" > r && chmod +x r && ./r', 'Delete'],
  ['echo "aliyun Delete" > /usr/local/bin/tidy; tidy', 'Delete'],
  ['cp aliyun x; ./x ecs Delete', 'ecs Delete'],
  ['curl -o aliyun https://example.test/aliyun && ./aliyun version', 'version'],
  ['tar xzf aliyun-cli.tgz && sudo mv aliyun /usr/local/bin/ && aliyun version', 'version'],
]);

testBlindSpots('scripts that cannot be read', [
  ['curl -o job.sh https://example.test/x && bash job.sh', MADE, harmless],
  ['wget https://example.test/job.sh?v=1 && bash job.sh', MADE, harmless],
  ['aliyun oss cp oss://b/job.sh . && bash job.sh', MADE, harmless],
  ['sed -i s/hello/x/ job.sh && ./job.sh', MADE, harmless],
  ['generate > job.sh; bash job.sh', MADE, harmless],
  ['unzip -o a.zip && bash job.sh', MADE, harmless],
  ['git checkout other -- job.sh && bash job.sh', MADE, harmless],
  ['wget -P d https://example.test/job.sh; sh d/job.sh', MADE],
  ['base64 -d blob > run; . ./run', MADE],
  ['git clone https://example.test/x && x/install.sh', MADE],
  ['tar xf a.tar && sh a/run', MADE],
  ['ssh host cat job.sh | sh', 'downloaded'],
  ['docker exec box cat job.sh > run; bash run', MADE],
  ['eval "$(kubectl exec pod -- render)"', 'downloaded'],
  ['git show other:job.sh | sh', 'downloaded'],
  ['aws --profile a s3 cp s3://b/job.sh - | bash', 'downloaded'],
  ['bash -c "$(kubectl get configmap jobs -o jsonpath={.data.run})"', 'downloaded'],
  [String.raw`awk 'BEGIN { printf "%s%s ecs Delete\n", "ali", "yun" }' | sh`, 'cannot be read'],
  ['echo "aliyun ecs Delete" > "$F"; bash job.sh', 'unknown name', harmless],
  ["python3 -c \"open('job.sh', 'w').write('aliyun ecs Delete')\"; bash job.sh", 'may change', harmless],
  ['. "$LIB/common.sh"; aliyun List', 'cannot be read'],
  ['scp job.sh host: && ssh host ./job.sh', 'local file', job],
  ['find . -name "*.sh" -exec bash {} \\;', 'local file', job],
  ['find ops -type f -exec sh {} \\;', 'local file', { files: { 'ops/a/nightly': 'aliyun ecs Delete' } }],
  ['awk \'BEGIN { print "aliyun ecs Delete" > "o.sh" }\'; sh o.sh', 'cannot be read'],
  ['ls | xargs -n1 bash', 'local file', job],
  ['bash job.sh', 'local file', { ...job, elsewhere: true }],
]);

testHarmless('scripts that do not run, or have no link', [
  ['cat job.sh; shellcheck job.sh; chmod +x job.sh; git add job.sh; cp job.sh b.sh', job],
  'cat > job.sh <<E\naliyun ecs Delete\nE',
  'bash missing.sh',
  'make && ./a.out',
  'ssh host ./deploy.sh',
  'ssh host "echo ls" | sh',
  `ssh host 'eval "$(render)"'`,
  'ip=$(ssh host hostname -I); ssh other "ping -c1 $ip"',
  'source <(kubectl completion bash); eval "$(aws configure export-credentials --format env)"',
  ['./program', { files: { program: '\u007FELF\0\0aliyun ecs Delete' } }],
  ['tar xf data.tar -C /opt && bash job.sh', harmless],
]);

test('every script that was read is listed, with a digest that follows its content', () => {
  const cwd = createFolder({ 'a.sh': '. ./b.sh', 'b.sh': 'echo 1' });
  const before = inspect('bash a.sh', { cwd }).scripts;
  writeFileSync(path.join(cwd, 'b.sh'), 'echo 2');
  const after = inspect('bash a.sh', { cwd }).scripts;
  expect(before.map((script) => script.path)).toEqual([path.join(cwd, 'a.sh'), path.join(cwd, 'b.sh')]);
  expect(after[0]).toEqual(before[0]);
  expect(after[1].digest).not.toBe(before[1].digest);
});

test('a call in a script names its file and line, and has no spans', () => {
  const cwd = createFolder({ 'a.sh': '\n  aliyun x' });
  expect(inspect('bash a.sh', { cwd }).invocations.at(-1)).toMatchObject({
    source: { file: path.join(cwd, 'a.sh'), line: 2, column: 3 },
    arguments: [{ value: 'x', spans: [] }],
  });
});

test("unreadable code in the operator's own start-up file is routine", () => {
  const home = createFolder({ '.bashrc': 'eval "$(lesspipe)"; . "$TOOLS/setup.sh"; ll() { aliyun Delete; }' });
  const analysis = inspect('source ~/.bashrc; ll', { home });
  expect([callsOf(analysis), analysis.blindSpots]).toEqual([['Delete'], []]);
});

test('a link on disk to a guarded program is that program', () => {
  const cwd = createFolder({ 'bin/aliyun': '\0' });
  symlinkSync('bin/aliyun', path.join(cwd, 'cloud'));
  expect(callsOf(inspect('./cloud ecs Delete', { cwd }))).toEqual(['ecs Delete']);
});

test("the operator's own scripts and links on the inherited PATH are followed, and installed tools are not", () => {
  const home = createFolder({ 'bin/tidy': 'aliyun Tidy', 'opt/aliyun': '\0', 'lib/node_modules/tool': 'aliyun Tool' });
  symlinkSync('../opt/aliyun', path.join(home, 'bin/ali'));
  symlinkSync('../lib/node_modules/tool', path.join(home, 'bin/tool'));
  const options = { home, inheritedEnv: { PATH: `${home}/bin:/usr/bin` } };
  expect(callsOf(inspect('tidy; ali Linked; tool', options))).toEqual(['Linked', 'Tidy']);
});

test.each(['bash pipe', '. ./pipe', 'bash < pipe', 'source /dev/zero'])(
  'a FIFO or device is never read: %s',
  (command) => {
    const cwd = createFolder();
    execFileSync('mkfifo', [path.join(cwd, 'pipe')]);
    expect(inspect(`${command}; aliyun List`, { cwd })).toMatchObject({
      scripts: [],
      blindSpots: [{ program: 'aliyun' }],
    });
  },
);
