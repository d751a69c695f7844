import { glance } from '../shell/glance/glance.ts';
import type { Glance } from '../shell/glance/types.ts';
import { findChangingRequest } from './code-requests.ts';
import { indexClis } from './guarded.ts';
import { draftFileUses } from './protection/shell.ts';
import { isSecretVariable } from './secrets.ts';
import { toAnalysisOptions } from './shell.ts';
import type { Survey } from './survey.ts';
import { isBridge } from './tools/mcporter.ts';

// `printenv`, `envsubst`, `ps e`, `/proc/self/environ` and a pattern that may stand for its first folder.
const listsVariables = /env|\b(?:ps|proc)\b|[*?\]][proc]{0,4}\//i;

/** The programs of a command, if a glance shows that it has no finding. Any doubt is left to the full analysis. */
export function findHarmlessCalls(command: string, survey: Survey): Glance['invocations'] | undefined {
  const { guarded, cwd } = survey.options;
  const { byProgram, sdks } = indexClis(guarded);
  const seen = glance(command, toAnalysisOptions(survey));
  const needsAnalysis = (call: Glance['invocations'][number]) =>
    byProgram.has(call.program) || isBridge(call.program) || findChangingRequest(call, sdks);
  if (!seen || seen.invocations.some(needsAnalysis)) {
    return undefined;
  }

  const mayListVariables = cwd?.startsWith('/proc') || listsVariables.test(command.replaceAll(/["'\\]/g, ''));
  const mayPrintKey = mayListVariables
    ? survey.secretVariables.length > 0
    : seen.variables.some((name) => isSecretVariable(name, guarded, survey.inheritedEnv));
  return mayPrintKey || draftFileUses(command, seen, survey).length > 0 ? undefined : seen.invocations;
}
