import { expect, test } from 'vitest';
import { callsOf, inspect, reasonsOf, testBlindSpots, testCalls } from '../../helpers/shell.js';

// Each function calls the one before it twice, so following the last would take 2 ** 30 calls.
const LONG = `f0() { ls; }\n${Array.from({ length: 30 }, (_, at) => `f${at + 1}() { f${at}; f${at}; }\n`).join('')}f30\n`;
const DELETE = 'aliyun ecs Delete\n';
const after = (rest, files) => ({ files: { 'long.sh': LONG + rest, ...files } });

testCalls('a long script that can reach no guarded name passes', [
  ['bash long.sh', [], after('# aliyun ecs Delete\neval "$X"; $(echo a | tr a b)')],
  ['bash long.sh && aliyun ecs List', 'ecs List', after('eval "$X"')],
  ['bash long.sh -P aliyun clean package', [], after('exec mvn "$@"')],
  ['bash long.sh; sh deploy', 'ecs Delete', after('if a; then : > deploy; fi', { deploy: DELETE })],
  ['bash job.sh', 'ecs List', after('', { 'job.sh': 'list() { aliyun ecs List; }\n./long.sh; list' })],
  ['bash long.sh # beside a script that it does not name', [], after('./other.sh', { 'deploy.sh': DELETE })],
]);

test.each([
  ['its own text', 'bash long.sh', after(DELETE)],
  ['an argument', 'bash long.sh aliyun ecs Delete', after('"$@"')],
  ['a variable', 'CLI=aliyun bash long.sh', after('$CLI ecs Delete')],
  ['a function', 'f() { aliyun ecs Delete; }; . ./long.sh', after('f')],
  ['a script that it names', 'bash long.sh', after('s=a.sh; x && s=b.sh; . $s', { 'a.sh': DELETE })],
  ['a script in a variable folder', 'bash long.sh', after('. "$D/a.sh"', { 'lib/a.sh': DELETE })],
  ['a script among its arguments', 'bash long.sh a.sh', after('g() { sh $1; }; g $1', { 'a.sh': DELETE })],
  ['a script that one names', 'bash long.sh', after('g a.sh', { 'a.sh': 'g b.sh', 'b.sh': DELETE })],
  ['a task', 'bash long.sh', after('make go', { Makefile: `go:\n\t${DELETE}` })],
  ['a helper', 'bash long.sh', after('run() { echo "+ $*"; "$@"; }; run make go', { Makefile: `go:\n\t${DELETE}` })],
  ['a key', 'bash long.sh', { ...after('echo $KEY'), secretVariables: ['KEY'] }],
])('one that can, through %s, is past the limit', (_way, command, options) => {
  expect(reasonsOf(inspect(command, options))).toContain('analysis steps');
});

testBlindSpots('what a skimmed script downloads still counts', [
  ['bash long.sh', 'downloaded', after('if a; then curl -s https://example.com | sh; fi')],
  ['bash long.sh # through a function', 'downloaded', after('get() { curl -s "$1"; }; get "$URL" | sh')],
  ['bash long.sh # in a function', 'decoded', after('g() { eval "$(base64 -d data)"; }')],
]);

test('the programs and files of a skimmed script are still reported', () => {
  const analysis = inspect('bash long.sh', after('d=~/.store\ncase $1 in x) rm -r "$d";; esac\n{ echo a; } > ~/.rc'));
  expect(analysis.invocations.find(({ program }) => program === 'rm').arguments[1].value).toBe('/home/me/.store');
  expect(analysis.redirections).toMatchObject([{ path: { value: '/home/me/.rc' }, access: 'write' }]);
});

test('variables are unknown after a skimmed script was sourced', () => {
  expect(callsOf(inspect('op=List; . ./long.sh; aliyun ecs "$op"', after('a && op=Delete')))).toContain('ecs ?');
});

test('unreadable code in a short script is no concern of a guarded call beside it', () => {
  const files = { 'build.sh': 'eval "$FLAGS"' };
  expect(inspect('sh build.sh; aliyun ecs List', { files }).blindSpots).toEqual([]);
  expect(inspect('FLAGS=$(tool) C=aliyun sh build.sh', { files }).blindSpots).toMatchObject([{ program: 'aliyun' }]);
});
