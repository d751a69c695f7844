import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findHarmlessCalls } from '../../src/classify/glance.ts';
import { Survey } from '../../src/classify/survey.ts';
import { analyze } from '../../src/shell/analyze.ts';
import { glance } from '../../src/shell/glance/glance.ts';
import { LIMITS } from '../../src/shell/limits.ts';
import { emptyHome, lines } from '../helpers/classify.js';
import { command, scrawl } from './glance/commands.js';
import { compareWithFullAnalysis, listUneventful } from './glance/compare.js';
import { lookalikes } from './glance/lookalikes.js';

const glancedPrograms = (text) => findHarmlessCalls(text, new Survey(emptyHome))?.map(({ program }) => program);

test.each([
  ['git status && ls -la src | head', 'git ls head'],
  ['cd "my project" && grep -rn aws "$SOURCES"/*.ts 2>/dev/null', 'cd grep'],
  ["cat <<'END' > notes.md\naliyun ecs DeleteInstance\nEND", 'cat'],
  ["find . -name '*.log' -exec rm {} +", 'find rm'],
  ["ps aux | awk '{print $2}' | xargs kill", 'ps awk xargs kill'],
  ["sed -i 's/a/b/' notes.md; cargo build", 'sed cargo'],
])('a glance is enough for %j', (text, programs) => {
  expect(glancedPrograms(text)).toEqual(programs.split(' '));
});

test.each(lines`
  aliyun ecs DescribeRegions
  npm test
  git commit -m done
  x=1; echo $x
  echo $(date)
  cat ~/.aliyun/config.json
  echo ls >> ~/.bashrc
`)('the full analysis is needed for %j', (text) => {
  expect(glancedPrograms(text)).toBeUndefined();
});

test('the full analysis is needed for a command past the limit', () => {
  expect(glancedPrograms(`echo ${'x'.repeat(LIMITS.size)}`)).toBeUndefined();
});

test('a glance is not misled by commands that only look plain', () => {
  expect(listUneventful(lookalikes)).toEqual([]);
  expect(compareWithFullAnalysis(lookalikes).faults).toEqual([]);
});

test.each([{ shell: 'bash', home: '/home/me' }, { shell: 'zsh', home: '/home/me' }, { shell: 'bash' }])(
  'a glance reads words as the interpreter does with %j',
  async (surroundings) => {
    const options = { guarded: [], cwd: '/work', ...surroundings };
    const spell = ({ text, value, pieces }) => ({ text, value, pieces });
    const wordsOf = ({ invocations }) => JSON.stringify(invocations.map((each) => each.arguments.map(spell)));
    const texts = await fc.sample(scrawl, { numRuns: 2500, seed: 1 });
    const plain = texts.map((text) => `cat ${text}`).filter((text) => glance(text, options));
    expect(plain.filter((text) => wordsOf(glance(text, options)) !== wordsOf(analyze(text, options)))).toEqual([]);
    expect(plain.length).toBeGreaterThan(1000);
  },
);

test('a glance says of generated commands what the full analysis says', async () => {
  const { glanced, faults } = compareWithFullAnalysis(await fc.sample(command, { numRuns: 2500, seed: 1 }));
  expect(faults).toEqual([]);
  expect(glanced).toBeGreaterThan(1500);
});

test('a glance says of every case what the full analysis says', () => {
  const folder = path.join(import.meta.dirname, '../cases');
  const cases = readdirSync(folder).flatMap((file) => readFileSync(path.join(folder, file), 'utf8').trim().split('\n'));
  const { glanced, faults } = compareWithFullAnalysis(cases.flatMap((line) => JSON.parse(line).command ?? []));
  expect(faults).toEqual([]);
  expect(glanced).toBeGreaterThan(200);
});
