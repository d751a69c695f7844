import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { classifyCommand, classifyInFull } from '../../../src/classify/command.ts';
import { findHarmlessCalls } from '../../../src/classify/glance.ts';
import { Survey } from '../../../src/classify/survey.ts';
import { createClassifyOptions, findInstallation } from '../../../src/hosts/setup.ts';
import { loadSettings } from '../../../src/settings/load.ts';
import { createFolder } from '../../helpers/folder.js';
import { homeFiles, links } from './commands.js';

/** Classifies each command with and without a glance, in several surroundings. Nothing is run. */
export function compareWithFullAnalysis(commands) {
  const home = createFolder(homeFiles);
  for (const [name, target] of Object.entries(links)) {
    symlinkSync(path.resolve(home, target), path.join(home, name));
  }

  const surround = (folder, env) => ({
    ...createClassifyOptions(loadSettings(), findInstallation({ PATH: `${home}/bin:/usr/bin`, ...env }, home)),
    cwd: path.join(home, folder),
  });
  const surroundings = [
    surround('work'),
    surround('work', { SHELL: '/bin/zsh' }),
    surround('work', { AWS_SECRET_ACCESS_KEY: 'InheritedByTheShell' }),
    surround('.'),
  ];
  const result = { glanced: 0, faults: [] };
  try {
    for (const command of commands) {
      for (const options of surroundings) {
        compare(command, options, result);
      }
    }
  } finally {
    rmSync(home, { recursive: true });
  }

  return result;
}

function compare(command, options, result) {
  if (findHarmlessCalls(command, new Survey(options))) {
    const [quick, full] = [classifyCommand(command, options), classifyInFull(command, new Survey(options))].map(show);
    result.glanced++;
    if (quick !== full) {
      result.faults.push({ command, shell: options.shell, cwd: options.cwd, full });
    }
  }
}

const show = ({ command, findings, scripts }) =>
  JSON.stringify([command, findings.map(({ operation }) => operation.reason), scripts]);
