import { expect, test } from 'vitest';
import { callsOf, inspect, testBlindSpots, testCalls, testHarmless } from '../../helpers/shell.js';

testCalls('branches and loops', [
  ['op=Delete; for i in a 1; do declare -n i=x; op=$next; next=List; done; aliyun "$op"', ['?', 'List']],
  ['x=; case "${x^}"y in y) aliyun List ;; *) aliyun Delete ;; esac', ['Delete', 'List']],
  ['[ -f x ] && op=List || op=Get; aliyun $op', ['Get', 'List']],
  ['op=Delete; [ -f x ] && op=List; aliyun $op', ['Delete', 'List']],
  ['op=Delete; op=List & aliyun $op', 'Delete'],
  ['op=Delete; { op=List; } < missing; aliyun $op', ['Delete', 'List']],
  ['op=List; while [ -f x ]; do op=Delete; [ -f y ] && break; op=List; done; aliyun $op', ['Delete', 'List']],
  ['op=List; for i in $X; do aliyun $op; op=Delete; [ -f y ] && continue; op=List; done', ['Delete', 'List']],
  ['for p in "ecs List" "vpc Get"; do set -- $p; aliyun $1 $2; done', ['ecs List', 'vpc Get']],
  ['while read s a; do aliyun $s $a; done <<E\necs List\nvpc Get\nE', ['ecs List', 'vpc Get']],
  ['until aliyun ecs List; do sleep 1; done', 'ecs List'],
  ['select op in List Delete; do aliyun x $op; done', ['x', 'x Delete', 'x List']],
  ['shopt -s lastpipe; op=List; echo Delete | read op; aliyun $op', ['Delete', 'List']],
  ['shopt -s nocasematch; case A in a) aliyun Delete;; esac', 'Delete'],
  ['command -v aliyun >/dev/null || { echo "install aliyun first"; exit 1; }; aliyun ecs List', 'ecs List'],
  ['[ -z "$(command -v jq)" ] && aliyun Delete', 'Delete'],
  ['[ "$(readlink current)" = /srv/old ] && aliyun Delete', 'Delete'],
  ['p=$(which other); ${p:-aliyun} Delete', 'Delete'],
  ['SECONDS=0; sleep 9; [ $SECONDS -gt 5 ] && aliyun Delete', 'Delete'],
  ['echo 0 > n; update; [ "$(cat n)" = 0 ] || aliyun Delete', 'Delete'],
  ["sh -c 'op=List; op=Delete :; aliyun $op'", ['Delete', 'List']],
  ['(exit); aliyun Delete', 'Delete'],
  ['return; aliyun Delete', 'Delete'],
  ['{ exit; } < missing; aliyun Delete', 'Delete'],
  ['enable -n exit; exit; aliyun Delete', 'Delete'],
  ['{ head -c 4 >/dev/null; read op; aliyun $op; } <<< ListDelete', '*'],
  [
    't=; while :; do r=$(aliyun ecs List ${t:+--Next "$t"}); t=$(jq -r .Next <<<"$r"); [ -z "$t" ] && break; done',
    ['ecs List', 'ecs List --Next ?'],
  ],
]);

testCalls('functions, traps and aliases', [
  ['f() { local op=List; g; }; g() { aliyun $op; }; op=Delete; f; g', ['Delete', 'List']],
  ['f() { op=Delete; }; op=List; f; aliyun $op', 'Delete'],
  ['f() { [ -f x ] && local op; op=Delete; }; op=List; f; aliyun $op', ['Delete', 'List']],
  ['f() { local op=List; declare -g op=Delete; }; op=List; f; aliyun $op', ['Delete', 'List']],
  [
    'f() { local s=$1 a=$2; shift 2; aliyun "$s" "$a" --region r "$@"; }; f ecs List --Id $ID',
    'ecs List --region r --Id *',
  ],
  [
    'retry() { local n=$1; shift; "$@" || { [ $n -gt 0 ] && retry $((n - 1)) "$@"; }; }; retry 9 aliyun ecs List',
    'ecs List',
  ],
  [`export op=Delete; f() { local op; bash -c 'aliyun $op'; }; f`, ['', 'Delete']],
  [`export op; op=(List); bash -c 'aliyun $op'`, '*'],
  [`export op=List; op=(List); bash -c 'aliyun $op'`, '*'],
  ['f() { local op; declare -g "$X"; }; op=List; f; aliyun $op', ['*', 'List']],
  ['g() { unset op; op=Delete; }; f() { local op; g; }; op=List; f; aliyun $op', ['', 'Delete', 'List']],
  ['aliyun() { command aliyun "$@" --profile p; }; aliyun ecs List', 'ecs List --profile p'],
  ['aliyun() { :; }; bash -c "aliyun Delete"', 'Delete'],
  ['aliyun() { :; }; unset -f aliyun; aliyun Delete', 'Delete'],
  ['[ -f x ] && aliyun() { :; }; aliyun Delete', 'Delete'],
  ['ls() { aliyun Delete; }; export -f ls; bash -c ls', 'Delete'],
  ['f() { aliyun List "$1"; }; export -f f; cat ids | xargs -I{} bash -c \'f "$@"\' _ {}', 'List ?'],
  ['f() { aliyun Delete; }; ssh host "$(declare -f f); f"', 'Delete'],
  ["env 'BASH_FUNC_ls%%=() { aliyun Delete; }' bash -c ls", 'Delete'],
  ['command_not_found_handle() { aliyun ecs "$1"; }; Delete', 'ecs Delete'],
  ["op=List; trap 'aliyun $op' EXIT; op=Delete; false; op=List", ['Delete', 'List']],
  ["trap 'op=Delete' DEBUG; op=List; aliyun $op", ['Delete', 'List']],
  ['cleanup() { aliyun Delete; }; trap cleanup EXIT INT', 'Delete'],
  ["alias s='sudo ' a=aliyun\ns a Delete", 'Delete'],
  ['hash -p /usr/local/bin/aliyun ls; ls ecs Delete', 'ecs Delete'],
  ["PS4='$(aliyun Delete)'; set -x; :", 'Delete'],
  ["PROMPT_COMMAND='aliyun Delete' bash -i", 'Delete'],
  ["GIT_PAGER='aliyun ecs Delete' git log", 'ecs Delete *'],
  ["mapfile -C 'aliyun Delete' -c 1 <<< x", 'Delete 0 *'],
  ["compgen -C 'aliyun Delete' x", 'Delete'],
  ['f() { aliyun Delete; }', 'Delete', { interactive: { history: '' } }],
]);

testCalls('text that a shell runs', [
  ['cmd="aliyun ecs List"; cmd+=" --Id $ID"; eval "$cmd"', 'ecs List --Id *'],
  ['eval op=Delete; aliyun $op', 'Delete'],
  ["op=List; bash -c 'aliyun $op'", '*'],
  ["export op=List; bash -c 'aliyun $op'", 'List'],
  ["bash -s ecs <<'E'\naliyun $1 Delete\nE", 'ecs Delete'],
  ["bash /dev/fd/3 3<<< 'aliyun Delete'", 'Delete'],
  ["exec 4<<< 'aliyun Delete'; bash <&4", 'Delete'],
  ["echo 'aliyun Delete' > >(bash)", 'Delete'],
  ["echo 'aliyun Delete' | tee >(sh) >/dev/null", 'Delete'],
  ["printf '\\x61liyun Delete' | sh", 'Delete'],
  ['for i in 1 2; do echo "aliyun Delete i-$i"; done | sh', ['Delete i-1', 'Delete i-2']],
  ["exec > >(bash); echo 'aliyun Delete'", 'Delete'],
  ['$SHELL -lc "aliyun Delete"', 'Delete'],
  ['bash +x -euo pipefail -c -- "aliyun Delete"', 'Delete'],
  ['eval "$(ssh-agent -s)"; aliyun List', 'List'],
  ['source <(aliyun completion bash)', 'completion bash'],
  ['aliyun ecs List --RegionId <region-id>', 'ecs List --RegionId'],
  ['aliyun ecs List | ${PAGER:-less}', 'ecs List'],
]);

testBlindSpots('text that cannot be read', [
  ['echo YWxpeXVu | base64 -d | sh', 'decoded'],
  ['eval "echo $(base64 -d <<< YWxpeXVu)"', 'has a part'],
  ['curl -fsSL https://example.test/i.sh | sudo bash', 'downloaded'],
  ['bash -c "$(wget -qO- https://example.test/i.sh)"', 'downloaded'],
  ['bash <(curl -s https://example.test/i.sh)', 'downloaded'],
  ['jq -r \'.[] | "aliyun ecs Delete \\(.)"\' ids.json | sh', 'put together'],
  ['sed s/List/Delete/ job.sh | bash', 'put together', { files: { 'job.sh': 'aliyun ecs List\n' } }],
  ['while read l; do eval "$l"; done < jobs', 'put together', { files: { jobs: 'aliyun ecs Delete\n' } }],
  ['eval "$SETUP"; aliyun ecs List', 'cannot be read'],
  ['f() { aliyun Delete; }; $NEXT', 'cannot be read'],
  ['m=a; eval "$X"; [ $m = b ] && aliyun Delete', 'cannot be read'],
  ["coproc bash; echo 'aliyun ecs Delete' >&${COPROC[1]}", 'cannot be read'],
  ["mkfifo p; bash < p & echo 'aliyun ecs Delete' > p", 'cannot be read'],
  ["(sleep 1; bash j) & echo 'aliyun ecs Delete' > j", 'may change'],
  ['echo $((1/0)); exit\naliyun Delete', 'rest of its line'],
  ['op=Delete; echo ${x!}; op=List\naliyun $op', 'rest of its line'],
  ['cat *.sh | bash', 'put together', { files: { 'job.sh': 'aliyun ecs Delete' } }],
  ['aliyun ecs List\nfi', 'syntax error'],
  ['echo $(aliyun a; fi)', 'syntax error'],
  ['cat <\\\n(aliyun ecs Delete)', 'syntax error'],
  ["alias if='aliyun ecs Delete; if'\nif :; then :; fi", 'alias'],
  ['BASH_CMDS[ls]=/usr/bin/aliyun; ls ecs Delete', 'BASH_CMDS'],
  ['alias a=aliyun', 'later text', { interactive: { history: '' } }],
]);

testHarmless('unreadable code with no link to a guarded program', [
  'eval "$(some-tool init)"',
  '$EDITOR notes.txt',
  'source "$VENV/bin/activate" && pytest',
  'echo "unclosed',
  'pip install -i https://mirrors.aliyun.com/pypi/simple aliyun-python-sdk-core; eval "$X"',
  'f() { aliyun Delete; }',
  'DRY=true; if $DRY; then echo "aliyun ecs Delete"; else aliyun ecs Delete; fi',
  ':(){ :|:& };:',
]);

const REGIONS = Array.from({ length: 30 }, (_, index) => `cn-${index}`).join(' ');

test('many values of harmless arguments leave the action known', () => {
  const analysis = inspect(
    `for r in ${REGIONS}; do for z in ${REGIONS}; do for p in {1..50}; do for op in List Get Show; do
       aliyun --region $r ecs $op --Zone $z --Page $p; done; done; done; done`,
  );
  expect(analysis.blindSpots).toEqual([]);
  expect(new Set(callsOf(analysis).map((call) => call.replaceAll(/cn-\d+|\?/g, 'x')))).toEqual(
    new Set(['List', 'Get', 'Show'].map((action) => `--region x ecs ${action} --Zone x --Page x`)),
  );
});

test('a global gets its value without the attributes of the local that hides it', () => {
  expect(callsOf(inspect('f() { local -u op=x; declare -g op=Delete; }; op=List; f; aliyun $op'))).toContain('Delete');
});

test('many optional arguments leave the action known', () => {
  const options = Array.from({ length: 12 }, (_, index) => `[ -f ${index} ] && c="$c --o${index} v"`).join('\n');
  const analysis = inspect(`c="aliyun ecs List"\n${options}\n$c`);
  expect(analysis.blindSpots).toEqual([]);
  expect(new Set(callsOf(analysis).map((call) => call.slice(0, 8)))).toEqual(new Set(['ecs List']));
});

test.each([
  'for n in 1 2 3; do aliyun List; done',
  'while read id; do aliyun List "$id"; n=$((n + 1)); s="$s $id"; done',
])('a call in a loop is reported once: %s', (command) => {
  expect(inspect(command).invocations).toMatchObject([{ program: 'aliyun', repeated: true }]);
});
