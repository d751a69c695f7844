import { execFileSync } from 'node:child_process';
import { beforeAll, describe, expect, test } from 'vitest';
import { callsOf, reasonsOf } from '../helpers/shell.js';
import { compare, compareWithBash } from './differential/compare.js';

const call = (name) => `#!/bin/sh\naliyun ecs ${name}\n`;
const files = {
  'top.sh': call('Top'),
  'a/b/deep.sh': call('Deep'),
  'tools/release': call('Release'),
  'app/lib.zsh': 'call() { aliyun ecs $1 }',
  'app/run.zsh': 'source ${0:A:h}/lib.zsh; call Run',
  'app/load.zsh': 'source "${${(%):-%x}:a:h}/lib.zsh"; . $0:h/lib.zsh',
};

// `§` stands for `$`, which a template would take for its own.
const lines = (strings) => strings.raw[0].replaceAll('§', '$').trim().split('\n');

// The analysis names every call that zsh makes, word for word.
const NAMED = lines`
c="aliyun ecs Delete"; §{=c}
c="aliyun ecs Delete"; §=c --Id 1
c="aliyun --profile a"; §{=c} ecs Delete; "§{=c}" ecs Stop
c="aliyun ecs Delete"; §{(z)c}; §{(s: :)c}; "§{(@s/ /)c}"
c=aliyun,ecs,Delete; §{(s.,.)c}
c=(aliyun ecs Delete); §c; §{c[@]}; "§c[@]"; "§{(@)c}"
c=(ecs Delete); aliyun "§c" §{(j:-:)c} "§{(F)c}"
d="two words"; aliyun ecs Delete --Name §d
a=(Delete List); aliyun ecs §a[1] "§a[2]" §{a[-1]}
typeset -A m; m[x]=Delete; aliyun ecs §m[x] §{(k)m}
§commands[aliyun] ecs Delete; "§{commands[aliyun]}" ecs Stop
(( §+commands[aliyun] )) && =aliyun ecs Delete
n=op; op=Delete; aliyun ecs §{(P)n}
x=ECS; aliyun §{(L)x} §{x:l} §x:l §{(U)x}
f=/a/Delete.txt; aliyun ecs §{f:t:r} §f:e §f:h "§f:t"
x=aaDeletebb; aliyun ecs §{§{x#aa}%bb}
aliyun ecs §{§(echo Delete)} §{(L)§(echo A)} §{(U)missing+x}
for op in §{(f)"§(print -l Stop Delete)"}; do aliyun ecs §op; done
c='§(aliyun ecs Delete)'; echo §{(e)c}
for op (Stop Delete) aliyun ecs §op; aliyun ecs After
for op (Stop Delete); do aliyun ecs §op; done
for op (Stop Delete) { aliyun ecs §op }
for op in Stop Delete; aliyun ecs §op
foreach op (Stop Delete); aliyun ecs §op; end
for p op in ecs Stop rds Delete; do aliyun §p §op; done
repeat 2 aliyun ecs Delete
repeat 2 { aliyun ecs Delete }
repeat 2; do aliyun ecs Delete; done
if [[ -n §HOME ]] { aliyun ecs Stop } else { aliyun ecs Delete }
if (( 0 )) { : } elif [[ a = a ]] { aliyun ecs Stop } else { : }
if [[ -n §HOME ]] aliyun ecs Delete
i=0; while (( i++ < 2 )) { aliyun ecs Delete }
{ aliyun ecs Stop } always { aliyun ecs Delete }
{aliyun ecs Delete}
() { aliyun ecs §1 } Delete
function { aliyun ecs Delete }
f() { aliyun ecs "§@" }; f Delete "a }"
aliyun ecs Delete &| sleep 0
case a in a) aliyun ecs Stop ;| *) aliyun ecs Delete ;; esac
[[ ab == (a|b)* ]] && aliyun ecs Delete
cat =(aliyun ecs Delete)
echo 'aliyun ecs Delete' >! made; . ./made
print -r -- 'aliyun ecs Delete' | zsh
print -v op Delete; aliyun ecs §op
set -A c ecs Delete; aliyun §c
echo ecs Delete | read -A c; aliyun §c
echo Delete | read 'op?Which: '; aliyun ecs §op
emulate sh -c 'aliyun ecs Delete'
chpwd() { aliyun ecs Delete }; cd a
TRAPEXIT() { aliyun ecs Delete }
noglob aliyun ecs Delete; nocorrect aliyun ecs Stop
§(whence -p aliyun) ecs Delete
for f in **/*.sh; do bash §f; done
for f in a/**/*.sh(.N); do §f; done
for f (**/deep.sh(N)) source §f
list=(*.sh(N)); for f in §list; do bash §f; done
bash (top|none).sh
x=§(for f (top.sh) bash §f)
path=(tools §path); release
READNULLCMD=cat; < top.sh | bash
zsh app/run.zsh
source app/load.zsh; call Loaded
x=; aliyun ecs {§x,Delete} {,Stop}
x=De; aliyun ecs §x{lete,tach} {§x,y}lete
aliyun ecs {m}\{a,b}c Delete
aliyun ecs {fd} >/dev/null Delete
set -- 1 2 3 4 5 6 7 8 9 Delete; aliyun ecs §10
a=(ecs Delete); aliyun §{a:1} §{#a}
a=(Delete); aliyun ecs §{#a} §{a:1}
a=(xa xb); aliyun ecs "§{a#x}" "§{a[*]/x/y}"
x=xDelete; aliyun ecs "§{x[@]:1}" §{#x[@]}
unset x; aliyun ecs "§{x[@]}" Delete
a=(List Stop); a=Delete; aliyun ecs §a
a=(List Stop); read a <<< Delete; aliyun ecs §a
a=(ecs); a+=Delete; aliyun §a
a=('' 'a b'); aliyun ecs §a
a=(); aliyun ecs "§{a[@]+Delete}" "§{a[@]:+x}"
IFS=,; x=a,b; aliyun ecs §x §(echo c,)
unset x; aliyun ecs §{x:-a b}
op=List; local op=Delete; aliyun ecs §op
f() { local x; aliyun ecs §{x+Delete} }; f
op=List; f() { declare -x op=Delete }; f; aliyun ecs §op
op=DELETE; declare -l op; aliyun ecs §op
op=; declare -l op; aliyun ecs §{op:=Delete}
export op={a,b}; aliyun ecs §op
op=Delete; other=List; declare -n op=other; aliyun ecs §op
op=Delete; export -n op=List; aliyun ecs §op
op=(Delete); mapfile -t op <<< List; aliyun ecs §op
op=(Delete); read -a op <<< List; aliyun ecs §op
op=; x=§{op:=List} env; aliyun ecs §{op}Delete
f() { break }; for i in 1; do op=Delete; f; op=List; done; aliyun ecs §op
f() { for j in 1; do continue 2; done }; for i in 1; do op=Delete; f; op=List; done; aliyun ecs §op
f() { op=Delete; echo | return; op=List }; f; aliyun ecs §op
eval 'op=Delete; : §{op^^}; op=List'; aliyun ecs §op
f() { eval 'op=Delete; return'; op=List }; f; aliyun ecs §op
aliyun ecs §(echo Delete; return; echo List)
`;

// These are not followed exactly. The calls must still be named, fit a report with unknown parts, or ask.
const COVERED = lines`
echo top.sh(e:'aliyun ecs Delete':)
f() aliyun ecs Delete; f
c="aliyun ecs 'Delete'"; §{(Q)§{(z)c}}
c=(aliyun ecs Delete x); §c[1,3]
c=xaliyun; §c[2,-1] ecs Delete
c=(aliyun x); §{c:#x} ecs Delete
x=Lxst; aliyun ecs §{x:s/x/i/} §{x[1]} §#x
x=List; aliyun ecs §x:s/List/Delete/ "§x:gs List Stop " §x:fu
a=(Stop Delete); aliyun ecs §{^a}Instance §{(O)a}
functions[f]='aliyun ecs Delete'; f
alias -g D='aliyun ecs Delete'; eval D
echo <1-2>(N) *(N:t); ./top.sh
echo a(b|c)d(N) && ./top.sh
set -- ecs Delete; aliyun {a,b}"§@"
aliyun {a,b}§(echo ecs Delete)
aliyun {§(echo ecs Delete | cat -u),b}
n=2; for i in {1..§n}; do aliyun ecs Delete §i; done
x=; aliyun "§x §{x:=y}"{a,b}
set -- a; aliyun ecs §#§1 §#@
x=ab; y=§#§{x: -1}; aliyun ecs "§y"
x=a; unset y; aliyun ecs §x:qb §y:t Delete
a=(xa 'y b'); aliyun ecs §{a/x*/}
x='*'; y=Delete; aliyun ecs §{y##§x}
x=; y=lete; aliyun ecs §{y/§x/De} "§{y/l/'l'}"
unset x; aliyun ecs "§{x/*/Delete}"
IFS=,; set -- a b; x=§@; aliyun ecs "§x"
IFS=, read x y <<< a,b,; aliyun ecs "§y"
read -A a <<< 'a b '; aliyun ecs "§{a[@]}"
`;

beforeAll(() => execFileSync('zsh', ['--version']));

describe('under real zsh', () => {
  const programs = [...NAMED, ...COVERED];
  let result;
  beforeAll(() => {
    result = compare(programs, { shell: 'zsh', files });
  });

  test.each(programs)('no call is missed in %s', (program) => {
    expect(result.recorded[programs.indexOf(program)]).not.toEqual([]);
    expect(result.faults.filter((fault) => fault.program === program)).toEqual([]);
  });

  test.each(NAMED)('each call is named in %s', (program) => {
    const index = programs.indexOf(program);
    const analysis = result.analyses[index];
    expect(callsOf(analysis)).toEqual(expect.arrayContaining(result.recorded[index].map((words) => words.join(' '))));
    expect(reasonsOf(analysis)).toBe('');
  });
});

test.each(['static', 'dynamic', 'expansion'])(
  'no call of a generated %s program is missed under real zsh',
  async (kind) => {
    const { totals, faults } = await compareWithBash(kind, { seed: 1, count: 400, shell: 'zsh' });
    expect(faults.filter(({ fault }) => fault !== 'unknown')).toEqual([]);
    // An analysis that answered "unknown" to everything would cover every call too.
    expect(totals.exact).toBeGreaterThan(Math.max(100, totals.calls * 0.8));
  },
);
