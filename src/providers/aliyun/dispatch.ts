import { type Arguments, aritiesOf, hasSwitch, knownWord } from '../../grammar/arguments.ts';
import { type Command, findCommand } from '../../grammar/commands.ts';
import { createDraft, type Draft } from '../../grammar/draft.ts';
import { lazily, listNames } from '../../grammar/names.ts';
import { unknownAction as unknown } from '../../grammar/reasons.ts';
import type { Machine } from '../../machine/machine.ts';
import type { Invocation } from '../../shell/types.ts';
import { judgeApiCall } from './api.ts';
import { type AliyunArguments, mayShiftAction, readAliyunArguments } from './arguments.ts';
import { judgeDryRun } from './dry-run.ts';
import { applyEndpoints } from './endpoint.ts';
import { applyFiles, sendsFile } from './files.ts';
import { aliyun, ossutil } from './grammars.ts';
import { builtInShowsHelp, help } from './help.ts';
import type { Identity } from './identity.ts';
import { addAliyunNotices } from './notices.ts';
import { judgeOss } from './oss.ts';
import { applyScope } from './scope.ts';
import { applyDebugging, applyOverrides, applyVariables } from './steering.ts';

/** Which part of the CLI takes a call, and what that part makes of it. */
export type Route = { parsed: Arguments; command: Command; kind: 'local' | 'api' | 'plugin' | 'oss' | 'extension' };

/** The `native` of a call whose product and action are known: the calls that Alibaba's service is asked about. */
export type ApiCall = {
  /** It is `Product ApiName` or `Product METHOD /path`, the forms that the service documents, and says all that it does. */
  isDocumented: boolean;
  identity: Identity;
};

const builtIns = lazily(() => new Set(listNames(aliyun.own.builtIns)));
const extensions = lazily(() => new Set(listNames(aliyun.own.extensions)));
const unknownAction: Command = { ...unknown, length: 2 };

/** Judges one run of `aliyun`, or of `ossutil`, which is treated as `aliyun ossutil`. */
export function draftAliyun(invocation: Invocation, machine: Machine): Draft {
  const routed = route(invocation);
  const { parsed, command, kind } = routed;
  const draft = createDraft(aliyun.cli, parsed, command);
  draft.uncertain.action ||= command === unknownAction;
  draft.hasListFlags = kind === 'plugin' || kind === 'oss';
  applyFiles(draft, routed);
  applyVariables(draft, parsed, invocation);
  if (kind !== 'local') {
    applyRequest(draft, routed, invocation, machine);
  } else if (draft.effect !== 'read') {
    applyScope(draft, parsed, invocation, machine, false);
  }

  draft.exposesSignIn ||= draft.effect === 'secret' && !draft.native;
  addAliyunNotices(draft, routed, invocation);
  return draft;
}

function applyRequest(draft: Draft, { parsed, command, kind }: Route, invocation: Invocation, machine: Machine): void {
  const identity = applyScope(draft, parsed, invocation, machine, kind === 'plugin');
  const dryRun = kind === 'api' && !draft.isRaised ? judgeDryRun(draft, parsed, identity) : undefined;
  Object.assign(draft, dryRun);
  applyEndpoints(draft, parsed, invocation);
  applyDebugging(draft, parsed, invocation, machine);
  const isOverridden = applyOverrides(draft, parsed);
  if (!dryRun && !isOverridden && kind !== 'extension' && command.effect !== 'unknown') {
    const isExact = invocation.arguments.every((word) => word.value !== undefined) && !parsed.flags.some(sendsFile);
    draft.native = { isDocumented: kind === 'api' && isExact && !draft.isRaised, identity } satisfies ApiCall;
    draft.signer = identity.kind === 'unknown' ? undefined : identity.kind === 'key' ? identity.accessKeyId : '';
  }
}

function route({ program, arguments: words, input }: Invocation): Route {
  if (ossutil.programs.includes(program)) {
    return ossRoute(judgeOss(knownWord('ossutil'), words));
  }

  const parsed = readAliyunArguments(words);
  const [first] = parsed.operands;
  if (mayShiftAction(parsed) || (first && first.value === undefined)) {
    return { parsed, command: unknownAction, kind: 'extension' };
  }

  // With no flag it asks questions, and stores whatever arrives on its input as the answers.
  if (words.length === 1 && first?.value === 'configure' && !input) {
    return { parsed, command: { effect: 'read', reason: aliyun.because('questions'), length: 1 }, kind: 'local' };
  }

  if (first && (builtIns().has(first.text) || extensions().has(first.text))) {
    return routeBuiltIn(parsed, words);
  }

  if (parsed.helpWord || hasSwitch(parsed, 'help')) {
    return { parsed, command: help, kind: 'local' };
  }

  if (parsed.operands.length < 2) {
    // The CLI hands a product's plugin every word, and the plugin may find its action in what looked like a flag's value.
    const mayHideAction =
      first &&
      parsed.flags.some(
        ({ name, value }) => value && aritiesOf(aliyun).get(name) !== 'valued' && /^[a-z$…]/.test(value.text),
      );
    return mayHideAction
      ? { parsed, command: unknownAction, kind: 'plugin' }
      : { parsed, command: help, kind: 'local' };
  }

  const call = judgeApiCall(parsed);
  return { parsed, command: call ?? unknownAction, kind: call?.isPlugin ? 'plugin' : 'api' };
}

function routeBuiltIn(parsed: AliyunArguments, words: Invocation['arguments']): Route {
  const first = parsed.operands[0]!;
  const isExtension = extensions().has(first.text);
  if (builtInShowsHelp(parsed, isExtension)) {
    return { parsed, command: help, kind: 'local' };
  }

  if (first.value === 'oss' || first.value === 'ossutil') {
    return ossRoute(judgeOss(first, words.slice(words.indexOf(first) + 1), parsed));
  }

  const command = findCommand([parsed], aliyun) ?? unknownAction;
  return { parsed, command, kind: isExtension ? 'extension' : 'local' };
}

function ossRoute({ parsed, command }: Omit<Route, 'kind'>): Route {
  const isLocal = command === help || command.local;
  return { parsed, command, kind: isLocal ? 'local' : 'oss' };
}
