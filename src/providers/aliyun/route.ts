import { type Arguments, aritiesOf } from '../../grammar/arguments.ts';
import { type Command, findCommand } from '../../grammar/commands.ts';
import { hasSwitch } from '../../grammar/flags.ts';
import { unknownAction } from '../../grammar/reasons.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Invocation } from '../../shell/types.ts';
import { isListed } from '../../text/lists.ts';
import { judgeApiCall } from './api.ts';
import { type AliyunArguments, mayShiftAction, readAliyunArguments } from './arguments.ts';
import { aliyun, ossutil } from './grammars.ts';
import { builtInShowsHelp, help } from './help.ts';
import { judgeOss } from './oss.ts';

/** Which part of the CLI takes a call, and what that part makes of it. */
export type Route = { parsed: Arguments; command: Command; kind: 'local' | 'api' | 'plugin' | 'oss' | 'extension' };

/** A call whose action cannot be told. */
export const unknownCall: Command = { ...unknownAction, length: 2 };

/** Follows the CLI's own choice of what handles a call. */
export function findRoute({ program, arguments: words, input }: Invocation): Route {
  if (ossutil.programs.includes(program)) {
    return ossRoute(judgeOss(knownWord('ossutil'), words));
  }

  const parsed = readAliyunArguments(words);
  const [first] = parsed.operands;
  if (mayShiftAction(parsed) || (first && first.value === undefined)) {
    return { parsed, command: unknownCall, kind: 'extension' };
  }

  // With no flag it asks questions, and stores whatever arrives on its input as the answers.
  if (words.length === 1 && first?.value === 'configure' && !input) {
    return { parsed, command: { effect: 'read', reason: aliyun.because('questions'), length: 1 }, kind: 'local' };
  }

  if (first && (isListed(first.text, aliyun.own.builtIns) || isListed(first.text, aliyun.own.extensions))) {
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
    return mayHideAction ? { parsed, command: unknownCall, kind: 'plugin' } : { parsed, command: help, kind: 'local' };
  }

  const call = judgeApiCall(parsed);
  return { parsed, command: call ?? unknownCall, kind: call?.isPlugin ? 'plugin' : 'api' };
}

function routeBuiltIn(parsed: AliyunArguments, words: Invocation['arguments']): Route {
  const first = parsed.operands[0]!;
  const isExtension = isListed(first.text, aliyun.own.extensions);
  if (builtInShowsHelp(parsed, isExtension)) {
    return { parsed, command: help, kind: 'local' };
  }

  if (first.value === 'oss' || first.value === 'ossutil') {
    return ossRoute(judgeOss(first, words.slice(words.indexOf(first) + 1), parsed));
  }

  const command = findCommand([parsed], aliyun) ?? unknownCall;
  return { parsed, command, kind: isExtension ? 'extension' : 'local' };
}

function ossRoute({ parsed, command }: Omit<Route, 'kind'>): Route {
  const isLocal = command === help || command.local;
  return { parsed, command, kind: isLocal ? 'local' : 'oss' };
}
