import type { Arguments } from '../../grammar/arguments.ts';
import type { Command } from '../../grammar/commands.ts';
import { findException } from '../../grammar/exceptions.ts';
import { assessName, namesSecret } from '../../grammar/lexicon.ts';
import { splitName } from '../../grammar/names.ts';
import { because, unknownAction } from '../../grammar/reasons.ts';
import { az } from './grammar.ts';

/** Judges a command by its verb, which is the last word before the flags, and by the group that the verb acts on. */
export function findByVerb(parsed: Arguments): Command {
  const words = listCommandWords(parsed);
  const { length } = words;
  const [service, verb, group] = [words[0], words.at(-1), words.at(-2) ?? ''];
  if (service === undefined || verb === undefined || words.includes(undefined)) {
    return { ...unknownAction, length };
  }

  const known = findException(az, service, words.slice(1).join(' '));
  if (known) {
    return { ...known, length };
  }

  // Secrets hide behind `list` and `show`, as in `storage account keys list`.
  const assessed = assessName(verb, { grammar: az });
  const hidesSecret =
    length > 2 &&
    /^(?:list|show|get|download|generate|renew|regenerate|reset)$/.test(verb) &&
    namesSecret(splitName(group), az);
  return hidesSecret ? { effect: 'secret', reason: because('secret-name'), length } : { ...assessed, length };
}

// The few commands that take an operand have rows of their own, but an extension may add more.
function listCommandWords({ operands, flags }: Arguments): Array<string | undefined> {
  const words = operands.slice(0, flags.find(({ position }) => position > 0)?.position).map(({ value }) => value);
  const end = words.findIndex((word, index) => {
    const before = words[index - 1] ?? '';
    return (
      /^(?:create|delete|remove)$/.test(before) ||
      (word === undefined ? /^(?:list|show)$/.test(before) : index > 0 && /[^\w-]/.test(word))
    );
  });
  return end === -1 ? words : words.slice(0, end);
}
