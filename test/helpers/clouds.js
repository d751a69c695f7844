import { createChecker } from '../../src/index.ts';
import { say } from '../../src/model/reason.ts';
import { createHome, findOne } from './classify.js';

/** What a prompt shows of a command's one operation. `files` are in the working folder. */
export function showOperation(command, files = {}) {
  const inWorkspace = Object.entries(files).map(([name, text]) => [`.openclaw/workspace/${name}`, text]);
  const { targets, warnings, details = [] } = findOne(command, createHome(Object.fromEntries(inWorkspace))).operation;
  return { targets, warnings, details: details.map((detail) => say(detail)) };
}

/** The decision on a command under these rules, in a home with these files. */
export function decide(command, rules, files) {
  const { home, cwd } = createHome(files);
  return createChecker({ settings: { rules }, home, inheritedEnv: {} })(command, { cwd }).decision;
}
