import type { Arguments } from '../../grammar/arguments.ts';
import type { Command } from '../../grammar/commands.ts';
import { help as showsHelp } from '../../grammar/reasons.ts';
import { isListed } from '../../text/lists.ts';
import type { AliyunArguments } from './arguments.ts';
import { aliyun } from './grammars.ts';

export const help: Command = { ...showsHelp, length: 2 };

/** Whether help is known to stop a built-in command. The CLI forgets a `--help` that comes before a subcommand. */
export function builtInShowsHelp(parsed: AliyunArguments, isExtension: boolean): boolean {
  const { operands, flags, helpWord } = parsed;
  const name = operands[0]!.text;
  if (name === 'oss') {
    return helpWord;
  }

  if (!isExtension) {
    return helpWord || flags.some((flag) => flag.name === 'help' && flag.position === operands.length);
  }

  const isBare = operands.length === 1 && flags.length === 0;
  const mayIgnoreHelp = isListed(name, aliyun.own.extensionsWithoutHelp);
  return isBare || (onlyAsksForHelp(parsed) && (operands.length <= 2 || !mayIgnoreHelp));
}

/** Subcommand names and then `--help`: even a program that ignored the flag would have nothing to act on. */
export function onlyAsksForHelp({ operands, flags }: Arguments): boolean {
  return (
    flags.length === 1 &&
    flags[0]!.name === 'help' &&
    flags[0]!.position === operands.length &&
    operands.every((word) => /^[a-z][\w-]*$/.test(word.value ?? ''))
  );
}
