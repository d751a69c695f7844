import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createFolder } from '../../../helpers/folder.js';
import { inspect } from '../../../helpers/shell.js';

const files = {
  'ids.txt': 'i-1\ni-2\n\ni-3\n',
  'windows.txt': '\uFEFFi-1\r\ni-2\r\ni-3\r\n',
  'notes.txt': '# old\ni-1\ni-2\ni-2\ni-3',
  'table.csv': 'name,id\na,i-1\nb,i-2\nc,i-3\n',
  'pairs.txt': 'a i-1\nb i-2\nc i-3\n',
};

function itemsOf(command, options = { files }) {
  return inspect(command, options)
    .invocations.filter(({ program }) => program === 'aliyun')
    .flatMap((call) => call.arguments.at(-1).items ?? []);
}

test.each([
  'xargs -I{} aliyun Delete {} < ids.txt',
  'xargs -n1 aliyun Delete < ids.txt',
  'cat ids.txt | xargs aliyun Delete',
  'xargs -a windows.txt -I% aliyun Delete %',
  `xargs -I{} sh -c 'aliyun Delete "{}"' < ids.txt`,
  `xargs -n1 sh -c 'aliyun Delete "$0"' < ids.txt`,
  'echo i-1 i-2 i-3 | xargs -n1 aliyun Delete',
  'while read -r id; do aliyun Delete "$id"; done < ids.txt',
  'cat ids.txt | while read id; do aliyun Delete $id; done',
  'while read name id; do aliyun Delete "$id"; done < pairs.txt',
  'for id in $(cat ids.txt); do aliyun Delete "$id"; done',
  'for id in $(< ids.txt); do aliyun Delete $id; done',
  'drop() { aliyun Delete "$1"; }; mapfile -t ids < ids.txt; for id in "${ids[@]}"; do drop "$id"; done',
  'tail -n +2 table.csv | while IFS=, read -r name id; do aliyun Delete "$id"; done',
  'for part in "head -1" "tail -n +2"; do $part ids.txt | xargs aliyun Delete; done',
  'parallel aliyun Delete {} < ids.txt',
  'parallel -j2 aliyun Delete :::: ids.txt',
  'parallel aliyun Delete ::: i-1 i-2 i-3',
  "grep -v '^#' notes.txt | sort -u | xargs -n1 aliyun Delete",
  'tail -n +2 table.csv | cut -d, -f2 | while read id; do aliyun Delete "$id"; done',
  `for id in $(awk '{print $2}' pairs.txt); do aliyun Delete "$id"; done`,
  "tr -d '\\r' < windows.txt | xargs -I{} aliyun Delete {}",
])('the targets are listed in %s', (command) => {
  expect(itemsOf(command)).toEqual(['i-1', 'i-2', 'i-3']);
});

test('an item stands in its place in the word', () => {
  expect(itemsOf('head -2 ids.txt | xargs -I{} aliyun rm oss://b/{}.log')).toEqual([
    'oss://b/i-1.log',
    'oss://b/i-2.log',
  ]);
});

test.each([
  'shuf -n 1 ids.txt | xargs aliyun Delete',
  'grep -A1 i-1 ids.txt | xargs aliyun Delete',
  'list > ids.txt; xargs aliyun Delete < ids.txt',
  'list >> ids.txt; xargs aliyun Delete < ids.txt',
  'ssh host "xargs aliyun Delete < ids.txt"',
  'xargs aliyun Delete < missing.txt',
  'aliyun Put "$(cat ids.txt)"',
  'while read id; do aliyun Delete "${id%1}"; done < ids.txt',
])('no list is claimed in %s', (command) => {
  expect(itemsOf(command)).toEqual([]);
});

test.each(['xargs aliyun Delete < ids.txt', 'shuf ids.txt | xargs aliyun Delete', 'aliyun Put "$(cat ids.txt)"'])(
  'the digest of the file follows its content in %s',
  (command) => {
    const cwd = createFolder(files);
    const [before] = inspect(command, { cwd }).scripts;
    writeFileSync(path.join(cwd, 'ids.txt'), 'i-9\n');
    const [after] = inspect(command, { cwd }).scripts;
    expect(after.path).toBe(path.join(cwd, 'ids.txt'));
    expect(after.digest).not.toBe(before.digest);
  },
);

test('a list that reaches no guarded program is not read', () => {
  expect(inspect('grep i ids.txt | xargs rm', { files }).scripts).toEqual([]);
});
