import { type Arguments, aritiesOf } from '../../grammar/arguments.ts';
import type { Outcome } from '../../grammar/commands.ts';
import { aliyun } from '../../grammar/data.ts';
import { judgeName, putVerbFirst } from '../../grammar/lexicon.ts';
import { memoize } from '../../grammar/memoize.ts';
import { findException } from './exceptions.ts';
import { judgeRestCall } from './rest.ts';

type ApiOutcome = Outcome & { isPlugin?: boolean };

const httpMethod = /^(?:get|post|put|delete|patch|head)$/i;

const judgeOperation = memoize((operation) => {
  const [product, action] = operation.split(' ');
  return judgeNames(product!, [action!]);
});

/** Judges `product Action`, `product METHOD /path` or a plugin's `product kebab-name`. Nothing if it cannot be told. */
export function judgeApiCall(parsed: Arguments): ApiOutcome | undefined {
  const product = parsed.operands[0]!.text.toLowerCase();
  const action = parsed.operands[1]!.value;
  if (action === undefined) {
    return undefined;
  }

  const path = parsed.operands[2];
  if (path && httpMethod.test(action)) {
    // On an RPC host an `Action` parameter, not the path, says what is done.
    const namesAction = /[?&]action=/i.test(path.text) || parsed.flags.some(({ name }) => name === 'Action');
    const outcome = judgeRestCall(product, action.toUpperCase(), path);
    return namesAction && outcome.effect === 'read' ? undefined : outcome;
  }

  const names = parsed.operands.length === 2 ? [action] : commandWords(parsed);
  const isUsual = names.length === 1 && !product.includes(' ') && !action.includes(' ');
  const outcome = isUsual ? judgeOperation(`${product} ${action}`) : judgeNames(product, names);
  return outcome.isPlugin && pluginMayReadOtherAction(parsed) ? undefined : outcome;
}

// The CLI refuses further words after an API name, but a plugin may take them as subcommands.
function judgeNames(product: string, names: string[]): ApiOutcome {
  const action = names[0]!;
  const first = findException(product, action) ?? judgeName(action);
  const whole = names.length > 1 ? judgeName(names.join(' '), { verbLast: true }) : first;
  const { effect, reason } = first.effect === 'read' || whole.effect === 'destructive' ? whole : first;
  const aliases = effect === 'read' ? [] : [...names, ...putVerbFirst(names.join(' '))];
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
