import { type Arguments, readArguments } from '../../grammar/arguments.ts';
import { type Command, findCommand } from '../../grammar/commands.ts';
import { unknownAction } from '../../grammar/reasons.ts';
import type { Word } from '../../shell/types.ts';
import { ossutil } from './grammars.ts';
import { help, onlyAsksForHelp } from './help.ts';

const unknownVerb: Command = { ...unknownAction, length: 1 };

/**
 * Judges the words after `oss` or `ossutil`, which have their own option parser. `outer` is what the aliyun CLI made
 * of the whole call: it picks the verb's handler, and its flags before the tool's name still choose the identity.
 */
export function judgeOss(
  tool: Word,
  words: readonly Word[],
  outer?: Arguments,
): { parsed: Arguments; command: Command } {
  const readings = readArguments(words, ossutil);
  const [{ operands, flags, open }] = readings;
  const earlierFlags = outer?.flags.filter((flag) => flag.position === 0) ?? [];
  const parsed = { operands: [tool, ...operands], flags: [...earlierFlags, ...flags], open };
  const outerVerb = outer?.operands[1];
  const disagree = outerVerb !== undefined && outerVerb.text !== operands[0]?.text;
  if (!disagree && (operands.length === 0 || onlyAsksForHelp(readings[0]))) {
    return { parsed, command: help };
  }

  const judged = findCommand(readings, ossutil) ?? unknownVerb;
  const command = disagree && judged.effect === 'read' ? unknownVerb : judged;
  const typed = operands.slice(0, command.length).map((word) => word.text);
  const names = [typed.join(' '), ...(typed[0] === 'api' ? typed.slice(1, 2) : []), ...(command.aliases ?? [])];
  const aliases = names.flatMap((name) => [`oss ${name}`, `ossutil ${name}`]);
  return { parsed, command: { ...command, length: command.length + 1, aliases } };
}
