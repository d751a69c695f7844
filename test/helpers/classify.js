import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { classifyCommand } from '../../src/classify/command.ts';
import { createClassifyOptions, findInstallation } from '../../src/hosts/setup.ts';
import { loadSettings } from '../../src/settings/load.ts';
import { createFolder } from './folder.js';

const defaults = loadSettings();

/** Options for a fresh home folder that holds these files, with the agent in its usual workspace. */
export function createHome(files = {}) {
  const home = createFolder(files);
  const cwd = path.join(home, '.openclaw/workspace');
  fs.mkdirSync(cwd, { recursive: true });
  return { ...createClassifyOptions(defaults, findInstallation({}, home)), cwd };
}

export const emptyHome = createHome();

export function classify(command, options) {
  const classification = classifyCommand(command, { ...emptyHome, ...options });
  // A crash is reported as an unknown operation, which a test must not take for a finding.
  expect(classification.findings.map(({ operation }) => operation.why.code)).not.toContain('shell.crashed');
  return classification;
}

export function findOne(command, options) {
  const { findings } = classify(command, options);
  expect(findings.map(({ operation }) => operation.command)).toHaveLength(1);
  return findings[0];
}

export function effectOf(command, options) {
  return findOne(command, options).operation.effect;
}

export function protectionOf(command, options) {
  const levels = classify(command, options).findings.map(({ protection }) => protection);
  return ['deny', 'ask'].find((level) => levels.includes(level));
}

/** Everything in a classification that may be shown, stored or sent. */
export function shownText({ command, findings }) {
  return JSON.stringify([command, findings.map(({ operation }) => operation)]);
}

/** Table rows from a block of text with one on each line. */
export function lines(strings) {
  return strings.raw[0]
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
