// Guarded calls among the arguments of a program that is not understood.
import type { Reason } from '../../model/reason.ts';
import type { Context, ShellCall } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { isKnown } from '../values/holes.ts';
import { findMention, isGuarded, type Mention, programName, readCall } from '../values/mentions.ts';
import { slice, type Value } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { programReason } from './reasons.ts';

/** Records a blind spot if the arguments or the input hold a guarded call, and returns whether they do. */
export function checkHanded(call: ShellCall, context: Context): boolean {
  const words = call.name.text.includes(' ') ? [call.name, ...call.words] : call.words;
  const mention = findHandedCall(words) ?? onlyCall(summarize(context.streams[0]?.contents ?? []).mention);
  if (mention) {
    const reason = programReason('handed', { runner: nameOf(call), program: mention.program });
    recordBlindSpot(reason, mention, call.place, context);
  }
  return mention !== undefined;
}

function nameOf({ program }: ShellCall): string | Reason {
  return /^[\w.+-]{1,40}$/.test(program) ? program : programReason('unnamedProgram');
}

/** Finds a guarded name followed by a subcommand, in separate arguments or in one. */
export function findHandedCall(words: readonly Value[]): Mention | undefined {
  for (const [index, word] of words.entries()) {
    const mention = nameAt(words, index)
      ? readCallAt(words, index)
      : onlyCall(isKnown(word.text) ? findMention(word.text) : summarize([word]).mention);
    if (mention) {
      return mention;
    }
  }
  return undefined;
}

/** Parts the arguments into the program's own and the guarded calls that follow them as separate words. */
export function splitHanded(words: readonly Value[]): { own: readonly Value[]; calls: Value[][] } {
  const starts = [...words.keys()].filter((index) => nameAt(words, index) && readCallAt(words, index));
  const calls = starts.map((start, index) => {
    const name = words[start]!;
    const prefix = OPTION_PREFIX.exec(name.text)?.[0] ?? '';
    return [slice(name, prefix.length), ...words.slice(start + 1, starts[index + 1])];
  });
  return { own: words.slice(0, starts[0]), calls };
}

const OPTION_PREFIX = /^-[\w-]+=/;
const NAMING_OPTION =
  /^-P$|^--[\w-]*(?:profiles?|provider|cloud|platform|target|name|type|features?|tags?|env|package|user|limit)$/;

function nameAt(words: readonly Value[], index: number): string | undefined {
  const { text } = words[index]!;
  const program = programName(text.replace(OPTION_PREFIX, ''));
  return isGuarded(program) && !text.includes('://') ? program : undefined;
}

function readCallAt(words: readonly Value[], index: number): Mention | undefined {
  const before = words[index - 1]?.text ?? '--';
  const rest = words.slice(index + 1, index + 40).map(({ text }) => text);
  // Profiles, stages and targets are often named after a cloud.
  if (NAMING_OPTION.test(before) || NAMING_OPTION.test(words[index]!.text.split('=', 1)[0]!)) {
    return undefined;
  }
  return readCall(nameAt(words, index)!, rest, before[0] === '-' && before !== '--');
}

function onlyCall(mention: Mention | undefined): Mention | undefined {
  return mention?.call ? mention : undefined;
}
