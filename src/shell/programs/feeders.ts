// Programs that run a command many times, with arguments that they add.
import { hasOption, optionValues, readOptions } from '../values/options.ts';
import type { ShellCall, Context, Status } from '../context.ts';
import { toCall } from '../call.ts';
import { forEachChoice } from '../state/choices.ts';
import { fileContents, readStream } from '../state/files.ts';
import { holeText, isKnown, soleHole } from '../values/holes.ts';
import { escapeRegExp } from '../values/patterns.ts';
import { concat, joinValues, literal, replaceIn } from '../values/value.ts';
import type { Value } from '../values/value.ts';
import { anyNumberOf, derive, eachOf } from '../values/widen.ts';
import { listed } from './catalog.ts';
import { inChild, runInShell } from './child.ts';
import { printOutput } from './output.ts';
import { listedPaths } from './text/listings.ts';

const XARGS_VALUED =
  '-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -S -s --max-chars --process-slot-var';

export function runXargs(call: ShellCall, context: Context): Status {
  // `-i` takes its value only when that is attached.
  const end = call.words.length - readOptions(call.words, listed(XARGS_VALUED)).operands.length;
  const words = call.words.map((word, index) =>
    index < end && /^-i./.test(word.text) ? { ...word, text: `-I${word.text.slice(2)}` } : word,
  );
  const parsed = readOptions(words, listed(XARGS_VALUED));
  const files = optionValues(parsed, ['-a', '--arg-file']);
  const input = files.length > 0 ? files.flatMap(({ text }) => fileContents(text, context)) : readStream(0, context);
  const marker =
    optionValues(parsed, ['-I', '-J', '--replace']).at(-1)?.text ??
    (hasOption(parsed, ['-i', '--replace']) ? '{}' : undefined);
  const command = parsed.operands.length > 0 ? parsed.operands : [literal('echo')];
  const isListed = !hasOption(parsed, ['-0', '--null', '-d', '--delimiter']);
  if (!marker) {
    const added = isListed && input.length === 1 ? { ...itemOf(input, '…', 'word'), splits: true } : anyNumberOf(input);
    return feed([...command, added], call, context);
  }
  const item = isListed ? itemOf(input, marker, 'line') : derive(input, marker, 'opaque');
  const filled = command.map((word, index) =>
    isKnown(marker) || index === 0 ? fill(word, new RegExp(escapeRegExp(marker), 'g'), item) : item,
  );
  // A later `-n` or `-L` cancels the marker.
  const isCancelled =
    /^-[nL]|^--max-(?:args|lines)/.test(parsed.options.at(-1)!.name) && parsed.options.at(-1)!.value?.text !== '1';
  return feed(isCancelled ? [...filled, anyNumberOf(input)] : filled, call, context);
}

function itemOf(input: readonly Value[], typed: string, by: 'line' | 'word', plain = false): Value {
  const item = input.length === 1 ? eachOf(input[0]!, typed, { by }) : derive(input, typed, 'opaque');
  return plain ? { ...item, text: holeText({ ...soleHole(item.text)!, plain }) } : item;
}

function fill(word: Value, marker: RegExp, item: Value): Value {
  return { ...word, ...replaceIn(word, marker, () => item) };
}

function feed(words: Value[], { program, place }: ShellCall, context: Context): Status {
  return inChild(
    { name: program, repeated: true },
    { ...context, streams: { ...context.streams, 0: undefined } },
    (inner) => context.shell.runProgram(toCall(words, place), inner),
  );
}

const PARALLEL_VALUED =
  '-a --arg-file -j --jobs -P --max-procs -n --max-args -N -L -I -S --sshlogin -d --delimiter -C --colsep --delay --timeout --retries --joblog --results --halt --tagstring --env --wd --workdir --load --memfree --header --tmpdir --block';

export function runParallel({ program, words, place }: ShellCall, context: Context): Status {
  const parsed = readOptions(words, listed(PARALLEL_VALUED));
  const end = parsed.operands.findIndex(({ text }) => text.startsWith(':::'));
  const command = end === -1 ? parsed.operands : parsed.operands.slice(0, end);
  const items = end === -1 ? [] : parsed.operands.slice(end).filter(({ text }) => !text.startsWith(':::'));
  const files = [
    ...optionValues(parsed, ['-a', '--arg-file']),
    ...(parsed.operands[end]?.text === '::::' ? items.splice(0) : []),
  ];
  const input = [
    ...items,
    ...files.flatMap(({ text }) => fileContents(text, context)),
    ...(end === -1 ? readStream(0, context) : []),
  ];
  const where = hasOption(parsed, ['-S', '--sshlogin']) ? 'remote' : undefined;
  const custom = optionValues(parsed, ['-I'])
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
      : [filled.text === text.text ? concat(text, concat(literal(' '), itemOf(lines, '…', 'line'))) : filled];
  return inChild({ name: program, repeated: true, where }, context, (inner) =>
    forEachChoice(codes, inner, (code) => void runInShell(code, program, place, inner)),
  );
}

export function runFind(call: ShellCall, context: Context): Status {
  const { words, program } = call;
  const action = program === 'fd' ? /^(?:-[xX]|--exec(?:-batch)?)$/ : /^-(?:exec|ok)(?:dir)?$/;
  const search = (end: number) => foundFile({ ...call, words: words.slice(0, end) }, context);
  const deletes = words.findIndex(({ text }) => text === '-delete');
  if (deletes !== -1) {
    feed([literal('rm'), search(deletes)], call, context);
  }
  for (let start = 0; start < words.length; start++) {
    if (action.test(words[start]!.text)) {
      let end = start + 1;
      while (
        end < words.length &&
        words[end]!.text !== ';' &&
        !(words[end]!.text === '+' && words[end - 1]!.text === '{}')
      ) {
        end++;
      }
      const found = { ...search(start), splits: words[end]?.text !== ';' };
      const command = words
        .slice(start + 1, end)
        .map((word) => (word.text === '{}' ? found : fill(word, /\{\}/g, found)));
      if (command.length > 0) {
        feed(program === 'fd' && !command.includes(found) ? [...command, found] : command, call, context);
      }
      start = end;
    }
  }
  printOutput(call, context);
  return undefined;
}

/** A path under the first folder searched, which ends like the name searched for. */
function foundFile(call: ShellCall, context: Context): Value {
  const { words } = call;
  const pattern = words[words.findIndex(({ text }) => text === '-name') + 1 || words.length]?.text ?? '*';
  const isSimple = /^[\w.*?-]*$/.test(pattern) && !words.some(({ text }) => /^(?:-o|-or|!|-not)$/.test(text));
  const root =
    /^[^-(!]/.test(words[0]?.text ?? '') && /^[-(!]|^$/.test(words[1]?.text ?? '')
      ? `${words[0]!.text.replace(/\/$/, '')}/`
      : '';
  const hole = holeText({ typed: '{}', origin: 'opaque', paths: listedPaths(call, context) });
  const name = isSimple ? pattern.replace(/^\*|^/, (star) => (star ? '' : '/')).replace(/[*?]/g, hole) : '';
  return literal(root + hole + name);
}
