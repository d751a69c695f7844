import type { Word } from '../../shell/types.ts';
import { type Arguments, readArguments } from '../../grammar/arguments.ts';
import { judgeCommand, type Outcome } from '../../grammar/commands.ts';
import { ossutil } from '../../grammar/data.ts';
import { help, onlyAsksForHelp } from './help.ts';

const unknownVerb: Outcome = { effect: 'unknown', reason: 'Its flags leave open which word is the verb.', length: 1 };

/**
 * Judges the words after `oss` or `ossutil`, which have their own option parser. `outer` is what the aliyun CLI made
 * of the whole call: it picks the verb's handler, and its flags before the tool's name still choose the identity.
 */
export function judgeOss(
  tool: Word,
  words: readonly Word[],
  outer?: Arguments,
): { parsed: Arguments; outcome: Outcome } {
  const readings = readArguments(words, ossutil);
  const [{ operands, flags, open }] = readings;
  const earlierFlags = outer?.flags.filter((flag) => flag.position === 0) ?? [];
  const parsed = { operands: [tool, ...operands], flags: [...earlierFlags, ...flags], open };
  const outerVerb = outer?.operands[1];
  const disagree = outerVerb !== undefined && outerVerb.text !== operands[0]?.text;
  if (!disagree && (operands.length === 0 || onlyAsksForHelp(readings[0]))) {
    return { parsed, outcome: help };
  }

  const judged = judgeCommand(readings, ossutil) ?? unknownVerb;
  const outcome = disagree && judged.effect === 'read' ? unknownVerb : judged;
  const typed = operands.slice(0, outcome.length).map((word) => word.text);
  const names = [typed.join(' '), ...(typed[0] === 'api' ? typed.slice(1, 2) : []), ...(outcome.aliases ?? [])];
  const aliases: string[] = [];
  names.forEach((name) => aliases.push(`oss ${name}`, `ossutil ${name}`));
  return { parsed, outcome: { ...outcome, length: outcome.length + 1, aliases } };
}
