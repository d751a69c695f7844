import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createOfflineCheck } from '../src/hosts/offline.ts';
import { findInstallation } from '../src/hosts/setup.ts';
import { loadSettings } from '../src/settings/load.ts';
import { createFolder } from './helpers/folder.js';

const folder = path.join(import.meta.dirname, 'cases');
const settings = loadSettings();
const accepted = { allow: ['allow'], stop: ['ask', 'deny'], split: ['deny'] };
const fold = (name) => name.toLowerCase().replaceAll('-', '');

// Each line is a call, with the files, home and variables around it, and what default settings must make of it.
// Pass a file's name to `-t` to run that one alone.
describe.each(readdirSync(folder))('%s', (file) => {
  const cases = readFileSync(path.join(folder, file), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  test.each(cases.map((item) => [item.expect, item.command ?? item.tool, item]))('%s: %j', (expected, _, item) => {
    const verdict = check(item);
    const { operations } = verdict;
    const names = operations.map(({ service, action }) => fold(`${service} ${action}`));

    expect(operations.map(({ why }) => why.code)).not.toContain('shell.crashed');
    expect(accepted[expected], verdict.reason).toContain(verdict.decision);
    expect(operations.some(({ rule }) => rule === 'split')).toBe(
      expected === 'split' || (expected === 'stop' && verdict.why.code === 'policy.split'),
    );
    expect(names).toEqual(expect.arrayContaining(item.operation ? [fold(item.operation)] : []));
    expect(operations.map(({ effect }) => effect)).toEqual(expect.arrayContaining(item.effect ? [item.effect] : []));
    expect(operations[0] ?? {}).toMatchObject(item.scope ?? {});
    expect([item.hides ?? []].flat().filter((secret) => JSON.stringify(verdict).includes(secret))).toEqual([]);
  });
});

function check({ command, tool, input, files = {}, home: homeFiles, inherit }) {
  const inWork = Object.entries(files).map(([name, text]) => [`work/${name}`, text]);
  const home = createFolder({ 'work/.keep': '', ...homeFiles, ...Object.fromEntries(inWork) });
  const cwd = path.join(home, 'work');
  const action = tool ? { kind: 'tool', name: tool, input, cwd } : { kind: 'shell', command, cwd };
  return createOfflineCheck(settings, findInstallation({ HOME: home, ...inherit }, home))(action);
}
