import { glance } from '../shell/glance/glance.ts';
import type { Glance } from '../shell/glance/types.ts';
import { findChangingRequest } from './code-requests.ts';
import { indexClis } from './guarded.ts';
import { draftFileUses } from './protection/shell.ts';
import { toAnalysisOptions } from './shell.ts';
import type { Survey } from './survey.ts';
import { isBridge } from './tools/mcporter.ts';

// `printenv`, `envsubst`, `/proc/self/environ`, `ps e` and the like, however they are quoted.
const listsVariables = /e["'\\]*n["'\\]*v|\bps\b/i;

/** The programs of a command, if a glance shows that it has no finding. Any doubt is left to the full analysis. */
export function findHarmlessCalls(command: string, survey: Survey): Glance['invocations'] | undefined {
  const { byProgram, sdks } = indexClis(survey.options.guarded);
  const seen = glance(command, toAnalysisOptions(survey.options));
  const isHarmless =
    seen !== undefined &&
    !seen.invocations.some((each) => byProgram.has(each.program) || isBridge(each.program) || findChangingRequest(each, sdks)) &&
    !((seen.hasVariable || listsVariables.test(command)) && survey.secretVariables.length > 0) &&
    draftFileUses(command, seen, survey).length === 0;
  return isHarmless ? seen.invocations : undefined;
}
