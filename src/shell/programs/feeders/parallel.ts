import { escapeRegExp } from '../../../text/escape.ts';
import type { Context, ShellCall, Status } from '../../context.ts';
import { forEachChoice } from '../../state/choices.ts';
import { fileContents, readStream } from '../../state/files.ts';
import { isKnown } from '../../values/holes.ts';
import { hasOption, optionValues, readOptions } from '../../values/options.ts';
import { concatAll, joinValues, literal } from '../../values/value.ts';
import { inChild, runInShell } from '../child.ts';
import { fill, itemOf } from './feed.ts';

const PARALLEL_VALUED =
  '-a --arg-file -j --jobs -P --max-procs -n --max-args -N -L -I -S --sshlogin -d --delimiter -C --colsep --delay --timeout --retries --joblog --results --halt --tagstring --env --wd --workdir --load --memfree --header --tmpdir --block';

export function runParallel({ program, words, place }: ShellCall, context: Context): Status {
  const parsed = readOptions(words, PARALLEL_VALUED);
  const end = parsed.operands.findIndex(({ text }) => text.startsWith(':::'));
  const command = end === -1 ? parsed.operands : parsed.operands.slice(0, end);
  const items = end === -1 ? [] : parsed.operands.slice(end).filter(({ text }) => !text.startsWith(':::'));
  const files = [
    ...optionValues(parsed, '-a --arg-file'),
    ...(parsed.operands[end]?.text === '::::' ? items.splice(0) : []),
  ];
  const input = [
    ...items,
    ...files.flatMap(({ text }) => fileContents(text, context)),
    ...(end === -1 ? readStream(0, context) : []),
  ];
  const where = hasOption(parsed, '-S --sshlogin') ? 'remote' : undefined;
  const custom = optionValues(parsed, '-I')
    .map(({ text }) => `|${escapeRegExp(text)}`)
    .join('');
  const text = joinValues(command, ' ');
  const isOneList = parsed.operands.filter((word) => word.text.startsWith(':::')).length === 1;
  const lines =
    isOneList && files.length === 0 && items.every((item) => isKnown(item.text)) ? [joinValues(items, '\n')] : input;
  const filled = fill(
    text,
    new RegExp(`(?<!\\$)\\{[\\d./#%]*\\}|\\{=.{0,200}?=\\}${custom}`, 'g'),
    itemOf(lines, '{}', 'line', true),
  );
  const codes =
    command.length === 0
      ? input
      : [filled.text === text.text ? concatAll(text, literal(' '), itemOf(lines, '…', 'line')) : filled];
  return inChild({ name: program, repeated: true, where }, context, (inner) =>
    forEachChoice(codes, inner, (code) => void runInShell(code, program, place, inner)),
  );
}
