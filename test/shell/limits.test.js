import { expect, test } from 'vitest';
import { callsOf, inspect, reasonsOf } from '../helpers/shell.js';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

test.each([
  ['substitutions', `${'echo $('.repeat(5000)}aliyun x${')'.repeat(5000)}`],
  ['subshells', `${'( '.repeat(5000)}aliyun x${' )'.repeat(5000)}`],
  ['conditions', `${'if a; then '.repeat(5000)}aliyun x${'; fi'.repeat(5000)}`],
  ['defaults', `echo ${'${x:-'.repeat(5000)}$(aliyun x)${'}'.repeat(5000)}`],
  ['wrappers', `${'sudo '.repeat(5000)}aliyun x`],
  ['evaluations', `x='eval "$x"'; eval "$x"`],
  ['braces', `aliyun ${'{a,'.repeat(5000)}b${'}'.repeat(5000)}`],
])('deeply nested %s are past a limit', (_name, command) => {
  expect(reasonsOf(inspect(command))).toContain('limit');
});

test('a script that starts itself is a blind spot only when it is linked', () => {
  expect(inspect('bash a.sh', { files: { 'a.sh': 'bash a.sh' } }).blindSpots).toEqual([]);
  expect(reasonsOf(inspect('bash a.sh', { files: { 'a.sh': 'aliyun x; bash a.sh' } }))).toContain('starts itself');
});

test('too many files are past a limit', () => {
  const files = Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`${index}.sh`, ':']));
  expect(reasonsOf(inspect('for f in *.sh; do . ./$f; done', { files }))).toContain('200 files');
});

test('a variable that was widened after many additions still links to what was put in it', () => {
  const command = `x='aliyun ecs Delete;'\n${lines(300, (index) => `x+="echo ${index};"`)}\neval "$x"`;
  expect(inspect(command).blindSpots[0]).toMatchObject({ program: 'aliyun' });
});

test('exploding braces are widened', () => {
  expect(callsOf(inspect(`aliyun ecs List ${'{a,b}'.repeat(100)}`))).toEqual(['ecs List *']);
  expect(inspect(`{aliyun,ecs}${'{,}'.repeat(100)}`).blindSpots).toMatchObject([{ program: 'aliyun' }]);
});

test.each([
  ['a here-document', `cat > notes <<'E'\n${'aliyun ecs DeleteInstance $x\n'.repeat(40_000)}E`],
  ['an expanded here-document', `cat > notes <<E\n${'some text with $x in it\n'.repeat(40_000)}E`],
  ['exports between programs', lines(10_000, (index) => `export v${index}=1; A=${index} sudo ls; ls`)],
  ['appended lines', lines(20_000, (index) => `echo "line ${index}" >> notes`)],
  ['additions to a string', lines(5000, (index) => `x="$x item${index}"`)],
  ['additions to an array', lines(10_000, (index) => `a+=(item${index}); m[${index}]=1`)],
  ['unreadable code between assignments', lines(3000, (index) => `v${index}=1; eval "$X"`)],
  ['branches', lines(10_000, (index) => `if [ -f a ]; then v${index}=1; else w=${index}; fi`)],
])('a large command of %s passes', (_name, command) => {
  expect(inspect(command).blindSpots).toEqual([]);
});

test('a large bundle in another language is searched, not refused', () => {
  expect(inspect('node big.js', { files: { 'big.js': 'console.log(1);'.repeat(400_000) } }).blindSpots).toEqual([]);
});

test('a long script whose words have many values each is read to its end', () => {
  const choose = (name) =>
    `case $1 in ${[1, 2, 3, 4, 5, 6].map((n) => `${n}) ${name}=${n};;`).join(' ')} *) exit;; esac`;
  const analysis = inspect(
    `${['a', 'b', 'c'].map(choose).join('\n')}\n${'tar c $a $b $c\n'.repeat(300)}aliyun ecs Delete`,
  );
  expect([callsOf(analysis), reasonsOf(analysis)]).toEqual([['ecs Delete'], '']);
});
