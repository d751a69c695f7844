import { expect, test } from 'vitest';
import { readArguments } from '../../src/grammar/arguments.ts';
import { defineGrammar } from '../../src/grammar/grammar.ts';
import { knownWord } from '../../src/grammar/words.ts';

const flags = {
  switches: ['force dry-run'],
  valued: ['name namespace region'],
  greedy: ['ids'],
  short: { f: 'force', n: 'namespace' },
};

function read(line, style = {}) {
  const grammar = defineGrammar({ programs: ['sample'], flags: { ...flags, ...style }, commands: [] });
  return readArguments(line.split(' ').map(knownWord), grammar).map((parsed) =>
    [
      ...parsed.operands.map(({ text }) => text),
      ...parsed.flags.map(({ name, value }) => `[${name}${value ? `=${value.text}` : ''}]`),
    ].join(' '),
  );
}

test.each([
  ['-fn shop delete --name=a b', {}, ['delete b [force] [namespace=shop] [name=a]']],
  ['delete --name --dry-run', {}, ['delete [name=--dry-run]']],
  ['delete --name --dry-run', { valuesHaveNoDash: true }, ['delete [name] [dry-run]']],
  ['delete --ids a b --force', {}, ['delete [ids=a] [ids=b] [force]']],
  ['exec -- ls --force', {}, ['exec ls --force']],
  ['--other get delete', {}, ['get delete [other]', 'delete [other=get]']],
  ['--other get delete', { unlisted: 'switch' }, ['get delete [other]']],
  ['apply -force -name=a', { singleDash: true }, ['apply [force] [name=a]']],
  ['list --reg eu --dry', { abbreviated: true }, ['list [region=eu] [dry-run]']],
  ['list --nam=a', { abbreviated: true }, ['list [nam=a]']],
])('%s with %j is read as %j', (line, style, readings) => {
  expect(read(line, style)).toEqual(readings);
});
