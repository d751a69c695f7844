import { escapeRegExp } from '../../../text/escape.ts';
import type { Context, ShellCall, Status } from '../../context.ts';
import { fileContents, readStream } from '../../state/files.ts';
import { isKnown } from '../../values/holes.ts';
import { hasOption, type Options, optionTexts, optionValues, readOptions } from '../../values/options.ts';
import { literal, type Value } from '../../values/value.ts';
import { anyNumberOf, derive } from '../../values/widen.ts';
import { feed, fill, itemOf } from './feed.ts';

const XARGS_VALUED =
  '-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -S -s --max-chars --process-slot-var [-e] [-i] [-l]';

export function runXargs(call: ShellCall, context: Context): Status {
  const { parsed, command, marker, appends } = readXargs(call.words);
  const files = optionValues(parsed, '-a --arg-file');
  const input = files.length > 0 ? files.flatMap(({ text }) => fileContents(text, context)) : readStream(0, context);
  const isListed = !hasOption(parsed, '-0 --null -d --delimiter');
  if (!marker) {
    const added = isListed && input.length === 1 ? { ...itemOf(input, '…', 'word'), splits: true } : anyNumberOf(input);
    return feed([...command, added], call, context);
  }
  const item = isListed ? itemOf(input, marker, 'line') : derive(input, marker, 'opaque');
  const filled = command.map((word, index) =>
    isKnown(marker) || index === 0 ? fill(word, new RegExp(escapeRegExp(marker), 'g'), item) : item,
  );
  return feed(appends ? [...filled, anyNumberOf(input)] : filled, call, context);
}

/** The command that xargs runs, the `marker` in it that stands for an item, and whether it `appends` items. */
type Xargs = { parsed: Options; command: Value[]; marker: string | undefined; appends: boolean };

export function readXargs(words: readonly Value[]): Xargs {
  const parsed = readOptions(words, XARGS_VALUED);
  const marker =
    optionTexts(parsed, '-I -J -i --replace').at(-1) ?? (hasOption(parsed, '-i --replace') ? '{}' : undefined);
  // A later `-n` or `-L` cancels the marker.
  const last = parsed.options.at(-1);
  const appends = !marker || (/^-[nL]|^--max-(?:args|lines)/.test(last!.name) && last!.value?.text !== '1');
  return { parsed, command: parsed.operands.length > 0 ? parsed.operands : [literal('echo')], marker, appends };
}
