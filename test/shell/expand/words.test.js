import { expect, test } from 'vitest';
import { callsOf, inspect, testBlindSpots, testCalls } from '../../helpers/shell.js';

testCalls('spellings of a word', [
  ['aliyun ecs {Stop,Delete}Instance', 'ecs StopInstance DeleteInstance'],
  ['aliyun x {a,b}{}{c,d} {a,b}{}c,d}', 'x a{}c a{}d b{}c b{}d a{}c,d} b{}c,d}'],
  ['aliyun x i-{08..10}', 'x i-08 i-09 i-10'],
  ['aliyun x i-{1..99999}', 'x *'],
  ['ALIYUN.EXE ecs Delete', 'ecs Delete'],
  ['~/bin/aliyun ecs ~/a "~"', 'ecs /home/me/a ~'],
  ["$'ali\\x79un\\0x' ecs Delete", 'ecs Delete'],
  ['aliyun${IFS}ecs${IFS}Delete', 'ecs Delete'],
  ['aliyun ecs De*', 'ecs *'],
  [
    'aliyun cs GET /clusters?name=a --Ids ["i-1"] rows=A.B[] oss://b/*',
    'cs GET /clusters?name=a --Ids [i-1] rows=A.B[] oss://b/*',
  ],
  ['aliyun x --query Items[0].Id', 'x --query Items[0].Id'],
  ['aliyun x \uFDD0\u3400', 'x \uFFFD\u3400'],
  ['aliyun x --Start $(date -u +%FT%TZ) --Page $((n + 1)) $RANDOM', 'x --Start ? --Page ? ?'],
  ['aliyun x $A "$B" "${C[@]}"', 'x * ? *'],
]);

testCalls('parameter expansion', [
  ['IFS=,; set -- "" a; aliyun x $@', 'x *'],
  ['IFS=,; r=(a b); x="${!r[@]}"; aliyun "$x"', '?'],
  ['op=List; export "a="$X; aliyun $op', ['*', 'List']],
  ['IFS=:; set -- a b; x=${@%z}; aliyun "$x" "${@%z}"', '? a b'],
  ['x=xDelete; aliyun ${x#x} ${x:1:3} ${x/Del/Obsol} ${x,,} ${#x}', 'Delete Del xObsolete xdelete 7'],
  ['ALIYUN=${ALIYUN:-aliyun}; $ALIYUN ecs List', 'ecs List'],
  [': "${CLI:=aliyun}"; "$CLI" ecs List', 'ecs List'],
  ['"$ALIYUN_BIN" ecs Delete', 'ecs Delete'],
  ['$(command -v aliyun || echo ~/aliyun) ecs List', 'ecs List'],
  ['$(command -v aliyun) ecs List', 'ecs List'],
  ['CLI=$(which aliyun || echo /opt/aliyun); "$CLI" ecs List', 'ecs List'],
  ['aliyun ecs List ${P:+--profile "$P"}', ['ecs List', 'ecs List --profile ?']],
  ['IFS=,; c=aliyun,ecs,Delete; $c', 'ecs Delete'],
  ['IFS=$X; op=ListXDelete; aliyun ecs $op', 'ecs *'],
  ['declare -n r=op; op=List; r=Delete; aliyun ecs $op', 'ecs Delete'],
  ['declare -l c=ALIYUN; $c ecs Delete', 'ecs Delete'],
  ['declare -A m=([a]=List [b]=Delete); aliyun ecs "${m[a]}"', 'ecs List'],
  ['declare -A m=([a]=One [b]=Two); for k in "${!m[@]}"; do aliyun $k; done', ['a', 'b']],
  ['a=(List Get); for ((i = 0; i < 2; i++)); do aliyun ${a[i]}; done', ['', 'Get', 'List']],
  ['a=(ecs List); a[1]=Delete; aliyun "${a[@]}"', 'ecs Delete'],
  ['a=(ecs List); unset "a[0]"; aliyun "${a[@]}"', '*'],
  ['a=(ecs List); [ -f x ] && a+=(--All true); aliyun "${a[@]}"', ['ecs List', 'ecs List --All true']],
  ['aliyun ecs $OP', 'ecs Delete', { env: { OP: 'Delete' } }],
  ['a=([1]=Delete [0]=ecs); s="${a[@]}"; aliyun $s', '*'],
  ["[ -f x ] && set -a; op=List; bash -c 'aliyun $op'", ['*', 'List']],
  ['declare -l op; declare -u op=delete; aliyun $op', 'DELETE'],
  ['export op={List,Delete}; aliyun $op', 'Delete'],
  ['o=List; op=Delete; aliyun $o\\\np', 'Delete'],
  ['set -- $X b; aliyun a"$@"', '*'],
  ['readonly op=Delete; declare op=List; aliyun $op', 'Delete'],
]);

testCalls('quotes that bash evaluates anyway', [
  ["(( '$(aliyun a)' ))", 'a'],
  ["echo $(( 'x[$(aliyun a)]' ))", 'a'],
  ["x['$(aliyun a)']=1", 'a'],
  ["let 'x[$(aliyun a)]'", 'a'],
  ["[[ 'x[$(aliyun a)]' -eq 0 ]]", 'a'],
  ["declare -a 'x=($(aliyun a))'", 'a'],
  ["cat <<E\n${x:-'$(aliyun a)'}\nE", 'a'],
  ["v='x[$(aliyun a)]'; echo $((v))", 'a'],
  ["v='x[$(aliyun a)]'; echo ${!v}", 'a'],
  ["v='$(aliyun a)'; echo ${v@P}", 'a'],
  ["test -v 'x[$(aliyun a)]'", 'a'],
  ["printf -v 'x[$(aliyun a)]' 1", 'a'],
  ["read 'x[$(aliyun a)]' <<< 1", 'a'],
  ["declare -i n='x[$(aliyun a)]'", 'a'],
  ["x=(1); unset 'x[$(aliyun a)]'", 'a'],
  ['echo ${x#$(aliyun a)} ${y/$(aliyun b)/$(aliyun c)} ${z:$(aliyun d)} ${w[$(aliyun e)]}', ['a', 'b', 'c', 'd', 'e']],
  ['echo `echo \\`aliyun a\\``', 'a'],
  ['echo $[ $(aliyun a) ] > "$(aliyun b)"', ['a', 'b']],
  ['echo {a,$(aliyun a)} @(x|$(aliyun b)) [$(aliyun c)]', ['a', 'b', 'c']],
  ['echo ${ aliyun a; }', 'a'],
]);

testBlindSpots('names that are put together', [
  ['/usr/local/bin/al[i]y* ecs Delete', 'may be aliyun'],
  ['ali$X ecs Delete', 'may be aliyun'],
  ['$(echo nuyila | rev) ecs Delete', 'decoded'],
  ['$(echo aliyum | tr m n) ecs Delete', 'computed'],
  ['$(ls /usr/bin | grep aliyun) ecs Delete', 'may be aliyun'],
  ['$(ls /usr/local/bin/aliy*) ecs Delete', 'may be aliyun'],
  [`$(python3 -c 'print(chr(97) + "liyun")') ecs Delete`, 'computed'],
  ['op=Delete; aliyun $\\\nop', 'line continuation'],
  ['$(cat name) ecs Delete', 'put together', { files: { name: 'aliyun\n' } }],
  ['read c < name; $c ecs Delete', 'put together', { files: { name: 'aliyun\n' } }],
  ['which aliyun; $_ ecs Delete', 'may be aliyun'],
  ['[[ aliyunx =~ (.*)x ]]; ${BASH_REMATCH[1]} ecs Delete', 'computed'],
]);

test('a partly known word keeps its known pieces and its typed text', () => {
  const [word] = inspect('aliyun "ecs.$REGION.aliyuncs.com"').invocations[0].arguments;
  expect(word).toEqual({
    value: undefined,
    text: 'ecs.$REGION.aliyuncs.com',
    pieces: ['ecs.', '.aliyuncs.com'],
    spans: [{ start: 7, end: 33 }],
  });
});

test('the first of an unknown number of arguments has the text before them, but not the text after', () => {
  const { invocations } = inspect('set -- a$X; aliyun "$1"; set -- ${X}b; aliyun "$1"');
  expect(invocations.map((call) => call.arguments[0].pieces)).toEqual([
    ['a', ''],
    ['', ''],
  ]);
});

test('the content of a data file never becomes a word', () => {
  const analysis = inspect('aliyun x --Password "$(cat secret)" "$(<secret)"', { files: { secret: 'hunter2' } });
  expect(callsOf(analysis)).toEqual(['x --Password ? ?']);
  expect(JSON.stringify(analysis.invocations)).not.toContain('hunter2');
});
