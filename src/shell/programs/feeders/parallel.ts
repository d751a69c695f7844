import { escapeRegExp } from '../../../text/escape.ts';
import type { Context, ShellCall, Status } from '../../context.ts';
import { forEachChoice } from '../../state/choices.ts';
import { fileContents, readStream } from '../../state/files.ts';
import { isKnown } from '../../values/holes.ts';
import { hasOption, optionTexts, optionValues, readOptions } from '../../values/options.ts';
import { concatAll, joinValues, literal, textsOf, type Value } from '../../values/value.ts';
import { inChild, runInShell } from '../child.ts';
import { fill, itemOf } from './feed.ts';

const PARALLEL_VALUED =
  '-a --arg-file -j --jobs -P --max-procs -n --max-args -N -L -I -S --sshlogin -d --delimiter -C --colsep --delay --timeout --retries --joblog --results --halt --tagstring --env --wd --workdir --load --memfree --header --tmpdir --block';

const MARKER = String.raw`(?<!\$)\{[\d./#%]*\}|\{=.{0,200}?=\}`;

export function runParallel({ program, words, place }: ShellCall, context: Context): Status {
  const parsed = readOptions(words, PARALLEL_VALUED);
  const end = parsed.operands.findIndex(startsList);
  const command = end === -1 ? parsed.operands : parsed.operands.slice(0, end);
  const items = end === -1 ? [] : parsed.operands.slice(end).filter((word) => !startsList(word));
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
  const markers = [MARKER, ...optionTexts(parsed, '-I').map(escapeRegExp)];
  const text = joinValues(command, ' ');
  const isOneList = parsed.operands.filter(startsList).length === 1 && files.length === 0;
  const lines = isOneList && textsOf(items).every(isKnown) ? [joinValues(items, '\n')] : input;
  const filled = fill(text, new RegExp(markers.join('|'), 'g'), itemOf(lines, '{}', 'line', true));
  const toCode = () => (filled.text === text.text ? concatAll(text, literal(' '), itemOf(lines, '…', 'line')) : filled);
  // Without a command, each item is one.
  const codes = command.length === 0 ? input : [toCode()];
  return inChild({ name: program, repeated: true, where }, context, (inner) =>
    forEachChoice(codes, inner, (code) => void runInShell(code, program, place, inner)),
  );
}

function startsList({ text }: Value): boolean {
  return text.startsWith(':::');
}
