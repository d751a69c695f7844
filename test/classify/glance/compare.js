import { classifyCommand, classifyInFull } from '../../../src/classify/command.ts';
import { findHarmlessCalls } from '../../../src/classify/glance.ts';
import { Survey } from '../../../src/classify/survey.ts';
import { inSurroundings } from './surroundings.js';

/** Classifies each command with and without a glance, in each surrounding. Nothing is run. */
export function compareWithFullAnalysis(commands) {
  const result = { glanced: 0, faults: [] };
  inSurroundings((surroundings) => {
    for (const [name, options] of surroundings) {
      for (const command of commands.filter((each) => findHarmlessCalls(each, new Survey(options)))) {
        const full = show(classifyInFull(command, new Survey(options)));
        result.glanced++;
        if (show(classifyCommand(command, options)) !== full) {
          result.faults.push({ command, surroundings: name, full });
        }
      }
    }
  });
  return result;
}

/** The commands in which the full analysis finds nothing and masks nothing, in any surrounding. */
export function listUneventful(commands) {
  const isUneventful = (command, options) =>
    show(classifyInFull(command, new Survey(options))) === show({ command, findings: [], scripts: [] });
  return inSurroundings((surroundings) =>
    commands.filter((command) => surroundings.every(([, options]) => isUneventful(command, options))),
  );
}

const show = ({ command, findings, scripts }) =>
  JSON.stringify([command, findings.map(({ operation }) => operation.reason), scripts]);
