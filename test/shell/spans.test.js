import { expect, test } from 'vitest';
import { inspect } from '../helpers/shell.js';

function maskPassword(command) {
  const characters = command.split('');
  for (const { program, arguments: words } of inspect(command).invocations) {
    const index = words.findIndex(({ value }) => value === '--Password');
    for (const { start, end } of program === 'aliyun' ? words[index + 1].spans : []) {
      characters.fill('•', start, end);
    }
  }
  return characters.join('').replaceAll(/•+/g, '•');
}

test.each([
  ['aliyun x --Password "s3 cret" --Id 1', 'aliyun x --Password • --Id 1'],
  ['A=s3cret; B=$A; aliyun --Password "$B"', 'A=•; B=$A; aliyun --Password •'],
  ['a=(--Password s3cret --Id 1); aliyun "${a[@]}"', 'a=(--Password • --Id 1); aliyun •'],
  ['c="aliyun --Password s3cret --Id 1"; $c', 'c="aliyun --Password • --Id 1"; •'],
  ['for p in one two; do aliyun --Password $p; done', 'for p in • •; do aliyun --Password •; done'],
  ['for p in same same; do aliyun --Password $p; done', 'for p in • •; do aliyun --Password •; done'],
  ['f() { aliyun --Password "$2"; }; f a s3cret', 'f() { aliyun --Password •; }; f a •'],
  ['set -- s3cret; aliyun --Password $1', 'set -- •; aliyun --Password •'],
  ['P=${P:-s3cret}; aliyun --Password $P', 'P=${P:-•}; aliyun --Password •'],
  ['read u p <<< "me s3cret"; aliyun --Password $p', 'read u p <<< "me •"; aliyun --Password •'],
  ['P=$(echo s3cret); aliyun --Password $P', 'P=$(echo •); aliyun --Password •'],
  ['P=$(echo czNj | base64 -d); aliyun --Password "$P"', 'P=•; aliyun --Password •'],
  ['P=s3cret; aliyun --Password ${P^^}', 'P=•; aliyun --Password •'],
  ['[ -f x ] && P=same || P=same; aliyun --Password $P', '[ -f x ] && P=• || P=•; aliyun --Password •'],
  ['bash -c "aliyun --Password \\"s3cret\\" --Id 1"', 'bash -c "aliyun --Password \\•\\• --Id 1"'],
  ['P=s3cret; ssh host "aliyun --Password $P --Id 1"', 'P=•; ssh host "aliyun --Password $P --Id 1"'],
  ['bash <<-E\n\taliyun --Password s3cret\n\tE', 'bash <<-E\n\taliyun --Password •\n\tE'],
  ['cat > j <<E\naliyun --Password s3cret\nE\nsh j', 'cat > j <<E\naliyun --Password •\nE\nsh j'],
  ["eval $'aliyun --Password s3\\x63ret'", 'eval •'],
  ['echo s3cret | xargs -I{} aliyun --Password {}', 'echo • | xargs -I{} aliyun --Password •'],
  ['aliyun {--Password,s3cret}', 'aliyun •'],
])('the spans of a word cover its sources in %j', (command, masked) => {
  expect(maskPassword(command)).toBe(masked);
});

test('a widened word keeps the spans of every value', () => {
  const secrets = Array.from({ length: 300 }, (_, index) => `s3cret${index}`).join(' ');
  expect(maskPassword(`for p in ${secrets}; do aliyun --Password $p; done`)).not.toContain('s3cret');
});

test('an assignment spans its value, without the name', () => {
  const command = 'A="x y" env B=z true; export C=w';
  const spans = inspect(command).assignments.map(({ name, value }) => [
    name,
    value.spans.map(({ start, end }) => command.slice(start, end)),
  ]);
  expect(spans).toEqual([
    ['A', ['"x y"']],
    ['B', ['z']],
    ['C', ['w']],
  ]);
});

test('redirections and the arguments of other programs are reported', () => {
  const { invocations, redirections } = inspect('cd ~/.aliyun && cat < config.json >> "$HOME/copy"; echo hi');
  expect(invocations.map(({ program, cwd }) => [program, cwd]).slice(1)).toEqual([
    ['cat', '/home/me/.aliyun'],
    ['echo', '/home/me/.aliyun'],
  ]);
  expect(redirections.map(({ path, access }) => [path.value, access])).toEqual([
    ['config.json', 'read'],
    ['/home/me/copy', 'write'],
  ]);
});
