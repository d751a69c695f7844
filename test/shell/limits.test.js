import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { callsOf, inspect, reasonsOf } from '../helpers/shell.js';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** Analyses the command in a process with a 512 MB heap, and returns the reasons of its blind spots. */
function reasonsInSmallHeap(command) {
  const script = `
    import { readFileSync } from 'node:fs';
    import { analyze } from ${JSON.stringify(new URL('../../src/shell/analyze.ts', import.meta.url).href)};
    import { say } from ${JSON.stringify(new URL('../../src/model/reason.ts', import.meta.url).href)};
    const { blindSpots } = analyze(readFileSync(0, 'utf8'), { guarded: ['aliyun'], cwd: '/' });
    console.log(blindSpots.map(({ reason }) => say(reason)).join());`;
  return execFileSync(process.execPath, ['--max-old-space-size=512', '--input-type=module', '-e', script], {
    input: command,
    encoding: 'utf8',
  });
}

test.each([
  ['an oversized command', 'a;'.repeat(10_000_000), '2,000,000 characters'],
  ['a million commands', 'a;'.repeat(1_000_000), 'limit'],
  ['a variable that doubles', `x=aliyun\n${lines(60, () => 'x=$x$x')}`, 'limit'],
  ['an array that doubles', `x=(a)\n${lines(60, () => 'x=("${x[@]}" "${x[@]}")')}`, 'analysis steps'],
  [
    'functions that double',
    `f0() { ls; }\n${lines(40, (index) => `f${index + 1}() { f${index}; f${index}; }`)}\nf40`,
    'analysis steps',
  ],
])('%s gets an answer that names the limit, in a small heap', (_name, command, limit) => {
  expect(reasonsInSmallHeap(command)).toContain(limit);
});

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

test('exploding braces are widened', () => {
  expect(callsOf(inspect(`aliyun ecs List ${'{a,b}'.repeat(100)}`))).toEqual(['ecs List *']);
  expect(inspect(`{aliyun,ecs}${'{,}'.repeat(100)}`).blindSpots).toMatchObject([{ program: 'aliyun' }]);
});

test.each([
  ['a here-document', `cat > notes <<'E'\n${'aliyun ecs DeleteInstance $x\n'.repeat(40_000)}E`],
  ['an expanded here-document', `cat > notes <<E\n${'some text with $x in it\n'.repeat(40_000)}E`],
  ['exports between programs', lines(10_000, (index) => `export v${index}=1; A=${index} sudo ls; ls`)],
  ['appended lines', lines(20_000, (index) => `echo "line ${index}" >> notes`)],
  ['branches', lines(10_000, (index) => `if [ -f a ]; then v${index}=1; else w=${index}; fi`)],
])('a large command of %s passes', (_name, command) => {
  expect(inspect(command).blindSpots).toEqual([]);
});

test('a large bundle in another language is searched, not refused', () => {
  expect(inspect('node big.js', { files: { 'big.js': 'console.log(1);'.repeat(400_000) } }).blindSpots).toEqual([]);
});
