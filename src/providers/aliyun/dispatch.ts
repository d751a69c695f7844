import type { Invocation } from '../../shell/types.ts';
import { createDraft, type Draft } from '../../grammar/draft.ts';
import { type Arguments, type Flag, hasSwitch, knownWord } from '../../grammar/arguments.ts';
import { judgeCommand, type Outcome } from '../../grammar/commands.ts';
import { aliyun, ossutil } from '../../grammar/data.ts';
import { lazily, listNames } from '../../grammar/names.ts';
import type { Survey } from '../../classify/survey.ts';
import { judgeApiCall } from './api.ts';
import { type AliyunArguments, mayShiftAction, readAliyunArguments } from './arguments.ts';
import { judgeDryRun } from './dry-run.ts';
import { applyEndpoints } from './endpoint.ts';
import { builtInShowsHelp, help } from './help.ts';
import { addNotices } from './notices.ts';
import { judgeOss } from './oss.ts';
import { applySigner } from './signer.ts';
import { applyOverrides, applyVariables } from './steering.ts';

type Route = { parsed: Arguments; outcome: Outcome; kind: 'local' | 'api' | 'plugin' | 'oss' | 'extension' };

const builtIns = lazily(() => new Set(listNames(aliyun.builtIns)));
const extensions = lazily(() => new Set(listNames(aliyun.extensions)));
const unknownAction: Outcome = {
  effect: 'unknown',
  reason: 'Which product or action it calls cannot be told from its words.',
  length: 2,
};

/** Judges one run of `aliyun`, or of `ossutil`, which is treated as `aliyun ossutil`. */
export function draftAliyun(invocation: Invocation, survey: Survey): Draft {
  const { parsed, outcome, kind } = route(invocation);
  const draft = createDraft('aliyun', parsed, outcome);
  if (outcome === unknownAction) {
    draft.uncertain.action = true;
    draft.uncertain.service ||= parsed.flags.some((flag) => flag.position === 0 && flag.value?.splits);
  }

  if (kind !== 'local') {
    const identity = applySigner(draft, parsed, invocation, survey);
    const dryRun = kind === 'api' ? judgeDryRun(draft, parsed, identity) : undefined;
    if (dryRun) {
      Object.assign(draft, dryRun);
    } else if (kind !== 'extension' && draft.effect !== 'unknown') {
      const exact = invocation.arguments.every((word) => word.value !== undefined) && !parsed.flags.some(sendsFile);
      draft.api = { documented: kind === 'api', exact, identity };
    }

    applyEndpoints(draft, parsed, invocation);
    applyOverrides(draft, parsed);
  } else if (draft.effect !== 'read') {
    applySigner(draft, parsed, invocation, survey);
  }

  applyVariables(draft, parsed, invocation);
  addNotices(draft, parsed, invocation);
  return draft;
}

function sendsFile({ name }: Flag): boolean {
  return name === 'body-file' || name.endsWith('-FILE');
}

function route({ program, arguments: words }: Invocation): Route {
  if (ossutil.programs.includes(program)) {
    return ossRoute(judgeOss(knownWord('ossutil'), words));
  }

  const parsed = readAliyunArguments(words);
  const [first] = parsed.operands;
  if (mayShiftAction(parsed) || (first && first.value === undefined)) {
    return { parsed, outcome: unknownAction, kind: 'extension' };
  }

  if (first && (builtIns().has(first.text) || extensions().has(first.text))) {
    return routeBuiltIn(parsed, words);
  }

  if (parsed.operands.length < 2 || parsed.helpWord || hasSwitch(parsed, 'help')) {
    return { parsed, outcome: help, kind: 'local' };
  }

  const call = judgeApiCall(parsed);
  return { parsed, outcome: call ?? unknownAction, kind: call?.isPlugin ? 'plugin' : 'api' };
}

function routeBuiltIn(parsed: AliyunArguments, words: Invocation['arguments']): Route {
  const first = parsed.operands[0]!;
  const isExtension = extensions().has(first.text);
  if (builtInShowsHelp(parsed, isExtension)) {
    return { parsed, outcome: help, kind: 'local' };
  }

  if (first.value === 'oss' || first.value === 'ossutil') {
    return ossRoute(judgeOss(first, words.slice(parsed.firstOperandIndex + 1), parsed));
  }

  const outcome = judgeCommand([parsed], aliyun) ?? unknownAction;
  return { parsed, outcome, kind: isExtension ? 'extension' : 'local' };
}

function ossRoute({ parsed, outcome }: Omit<Route, 'kind'>): Route {
  const isLocal = outcome === help || outcome.local;
  return { parsed, outcome, kind: isLocal ? 'local' : 'oss' };
}
