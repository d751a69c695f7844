import { startsWithVerb } from '../grammar/lexicon.ts';
import { analyze } from '../shell/analyze.ts';
import type { Analysis, AnalysisOptions } from '../shell/types.ts';
import { findChangingRequest } from './code-requests.ts';
import type { Located } from './finding.ts';
import { indexClis } from './guarded.ts';
import { draftBlindSpot, draftInvocation } from './invocation.ts';
import { createScheduleCheck } from './jobs.ts';
import { draftCliFiles, draftExposures } from './protection/draft.ts';
import { findRealPath } from './protection/paths.ts';
import { draftFileUses } from './protection/shell.ts';
import type { Survey } from './survey.ts';
import type { Guarded } from './types.ts';

/** The shell analysis, told what is guarded. */
export function analyzeCommand(command: string, survey: Survey, options = survey.options): Analysis {
  return analyze(command, toAnalysisOptions(survey, options, survey.secretVariables));
}

export function toAnalysisOptions(
  survey: Survey,
  options = survey.options,
  secretVariables?: string[],
): AnalysisOptions {
  const { guarded, cwd, mount, home, env, inheritedEnv, shell, elsewhere, interactive, onScript } = options;
  const { programs, sdks, telltales } = indexClis(guarded);
  return {
    guarded: programs,
    cwd,
    mount,
    home,
    env,
    inheritedEnv,
    shell,
    elsewhere,
    interactive,
    onScript,
    sdks,
    secretVariables,
    recognise: (words) => recognise(words, guarded),
    isCall: (program, words) => isCall(program, words, guarded),
    isScheduled: createScheduleCheck(options),
    followLinks: (file) => findRealPath(file, cwd, survey),
    namesProtected: (text) => telltales().some((part) => text.includes(part)),
  } satisfies AnalysisOptions & Record<keyof AnalysisOptions, unknown>;
}

/** The operations of all that the analysis found. */
export function draftAnalysis(command: string, analysis: Analysis, survey: Survey): Located[] {
  const { sdks, byProgram } = indexClis(survey.options.guarded);
  const drafts: Located[] = [];
  const blindSpots = [...analysis.blindSpots];
  for (const invocation of analysis.invocations) {
    const request = findChangingRequest(invocation, sdks);
    if (request) {
      blindSpots.push({ ...request, source: invocation.source, script: invocation.script });
    }

    for (const draft of draftInvocation(invocation, survey)) {
      draft.script = invocation.script;
      // Advisers are asked only about what a CLI would send.
      draft.native = invocation.isSdk ? undefined : draft.native;
      for (const each of [draft, ...draftCliFiles(draft, invocation, survey)]) {
        drafts.push([each, invocation]);
      }
    }
  }

  // A provider knows better than the general search what its CLI does with a file.
  const explained = new Set(drafts.filter(([{ cli }]) => cli === 'file').map(([{ targets }]) => targets[0]?.text));
  const isNew = ([{ targets }, { program }]: Located) =>
    !explained.has(targets[0]?.text ?? '') || !byProgram.has(program);
  return drafts.concat(
    blindSpots.map((blindSpot) => draftBlindSpot(blindSpot, survey)),
    draftFileUses(command, analysis, survey).filter(isNew),
    draftExposures(analysis),
  );
}

function recognise(words: readonly string[], { providers }: Guarded): string | undefined {
  return providers.reduce<string | undefined>((found, provider) => found ?? provider.recognise?.(words), undefined);
}

// Many guarded names are everyday words, so the words after one have to look like one of its commands.
function isCall(program: string, words: readonly string[], guarded: Guarded): boolean | undefined {
  const { grammar, provider } = indexClis(guarded).byProgram.get(program) ?? {};
  const [first, ...rest] = words;
  if (!grammar || first === undefined || !/^[a-z]/i.test(first)) {
    return undefined;
  }

  return (
    provider?.recognise?.(words) !== undefined ||
    grammar.commands.some(({ command }) => command.split(' ', 1)[0]!.split('|').includes(first)) ||
    Object.hasOwn(grammar.synonyms ?? {}, first) ||
    (grammar.serviceFirst === true &&
      rest.slice(0, 3).some((word) => /^[A-Z][a-z]+[A-Z]|^[$…]/.test(word) || startsWithVerb(word, grammar)))
  );
}
