import { type Arguments, aritiesOf } from '../../grammar/arguments.ts';
import type { Command } from '../../grammar/commands.ts';
import { findException } from '../../grammar/exceptions.ts';
import { hasFlag } from '../../grammar/flags.ts';
import { assessName, putVerbFirst } from '../../grammar/lexicon.ts';
import { aliyun } from './grammars.ts';
import { judgeRestCall } from './rest.ts';

type ApiCommand = Command & { isPlugin?: boolean };

const httpMethod = /^(?:get|post|put|delete|patch|head)$/i;

/** Judges `product Action`, `product METHOD /path` or a plugin's `product kebab-name`. Nothing if it cannot be told. */
export function judgeApiCall(parsed: Arguments): ApiCommand | undefined {
  const product = parsed.operands[0]!.text.toLowerCase();
  const action = parsed.operands[1]!.value;
  if (action === undefined) {
    return undefined;
  }

  const path = parsed.operands[2];
  if (path && httpMethod.test(action)) {
    // On an RPC host an `Action` parameter, not the path, says what is done.
    const namesAction = /[?&]action=/i.test(path.text) || hasFlag(parsed, 'Action');
    const command = judgeRestCall(product, action.toUpperCase(), path);
    return namesAction && command.effect === 'read' ? undefined : command;
  }

  const command = judgeNames(product, parsed.operands.length === 2 ? [action] : commandWords(parsed));
  return command.isPlugin && pluginMayReadOtherAction(parsed) ? undefined : command;
}

// The CLI refuses further words after an API name, but a plugin may take them as subcommands.
function judgeNames(product: string, names: string[]): ApiCommand {
  const action = names[0]!;
  const first = findException(aliyun, product, action) ?? assessName(action, { grammar: aliyun });
  const whole = names.length > 1 ? assessName(names.join(' '), { verbLast: true, grammar: aliyun }) : first;
  const { effect, reason } = first.effect === 'read' || whole.effect === 'destructive' ? whole : first;
  const aliases = effect === 'read' ? [] : names.concat(putVerbFirst(names.join(' '), aliyun));
  const others = aliases.filter((alias) => alias !== action || names.length > 1).map((alias) => `${product} ${alias}`);
  return { effect, reason, aliases: others, length: names.length + 1, isPlugin: !/[A-Z]/.test(action) };
}

// A plugin parses the raw words again, from the first one that equals the product, with flags that we do not know.
function pluginMayReadOtherAction({ flags, operands }: Arguments): boolean {
  return flags.some(
    ({ name, value, position }) =>
      position < 2 && (!aritiesOf(aliyun).has(name) || value?.value === operands[0]!.value),
  );
}

// Operands after a flag are further values of a list, and those before it are subcommands.
function commandWords({ flags, operands }: Arguments): string[] {
  const words = operands.slice(1, flags.find((flag) => flag.position >= 2)?.position);
  const end = words.findIndex((word, index) => index > 0 && !/^[a-z][a-z-]*$/i.test(word.value ?? ''));
  return words.slice(0, end === -1 ? undefined : end).map((word) => word.text);
}
