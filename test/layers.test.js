import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

/** A folder may import from itself and from the layers above its own in this list. */
const layers = [
  ['model'],
  ['text'],
  ['code'],
  ['shell'],
  ['machine'],
  ['grammar'],
  ['redact', 'providers'],
  ['classify'],
  ['settings'],
  ['policy'],
  ['advisers', 'audit'],
  ['approval'],
  ['prompt'],
  ['gate'],
  ['page', 'hook', 'doctor'],
  ['hosts'],
  ['cli', 'index.ts'],
];

/** Each name, with the only places that may say it. Settings keep the names that the manual shows. */
const names = [
  [/aliyun|alibaba|ossutil/i, ['providers/aliyun/', 'advisers/alibaba/', 'advisers/list.ts', 'settings/']],
  [/\baws\b|boto3/i, ['providers/']],
  [/gcloud|gsutil/i, ['providers/']],
  [/\bazure\b/i, ['providers/']],
  [/kubectl|kubernetes|\bhelm\b/i, ['providers/']],
  [/terraform|\btofu\b/i, ['providers/']],
  // Signed records keep the names that the first release wrote.
  [/openclaw/i, ['hosts/openclaw/', 'settings/', 'audit/record/claims.ts', 'audit/record/first-release.ts']],
  [/claude/i, ['hosts/claude/']],
  [/codex/i, ['hosts/codex/', 'hosts/openclaw/']],
  [/gemini/i, ['hosts/gemini/']],
  [/qwen/i, ['hosts/qwen/']],
];

const lists = ['providers/list.ts', 'hosts/list.ts'];
const source = path.join(import.meta.dirname, '../src');
const files = globSync('**/*.ts', { cwd: source }).map((file) => ({
  file,
  text: readFileSync(path.join(source, file), 'utf8'),
}));
const imports = files.flatMap(({ file, text }) =>
  Array.from(text.matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g), ([, target]) => [
    file,
    path.join(path.dirname(file), target),
  ]),
);
const folderOf = (file) => file.split('/')[0];
const layerOf = (file) => layers.findIndex((folders) => folders.includes(folderOf(file)));
const show = (pairs) => pairs.map(([from, to]) => `${from} -> ${to}`);

test('every folder has a layer', () => {
  expect(imports.length).toBeGreaterThan(1000);
  expect(files.map(({ file }) => file).filter((file) => layerOf(file) === -1)).toEqual([]);
});

test('imports point one way', () => {
  // A host that has a command line of its own mounts ours in it.
  const mountsCli = (from, to) => /^hosts\/\w+\/cli\.ts$/.test(from) && folderOf(to) === 'cli';
  expect(
    show(
      imports.filter(
        ([from, to]) => folderOf(from) !== folderOf(to) && layerOf(to) >= layerOf(from) && !mountsCli(from, to),
      ),
    ),
  ).toEqual([]);
});

test('only its list imports a provider, a host or an adviser', () => {
  const partOf = (file) => /^(?:providers|hosts|advisers)\/\w+\//.exec(file)?.[0];
  // A cloud's own adviser signs as that cloud's CLI would.
  const isOwnAdviser = (from, to) => from.startsWith('advisers/alibaba/') && to.startsWith('providers/aliyun/');
  const crossing = imports.filter(
    ([from, to]) =>
      partOf(to) && partOf(to) !== partOf(from) && from !== `${folderOf(to)}/list.ts` && !isOwnAdviser(from, to),
  );
  expect(show(crossing)).toEqual([]);
});

test.each(names)('only its own folder says %s', (name, places) => {
  const others = files.filter(({ file }) => ![...places, ...lists].some((place) => file.startsWith(place)));
  expect(others.filter(({ text }) => name.test(text)).map(({ file }) => file)).toEqual([]);
});
