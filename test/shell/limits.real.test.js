import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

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
