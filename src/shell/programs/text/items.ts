// A prompt for `xargs … < ids.txt` names the targets, and its approval holds only while that file stays the same.
import type { Context, ShellCall } from '../../context.ts';
import { recordInvocation } from '../../findings.ts';
import { spendOnList } from '../../limits.ts';
import { fileSize, isFile, readText } from '../../state/disk.ts';
import { display, type Each, HOLE, holeAt, holesIn, isKnown, soleHole } from '../../values/holes.ts';
import { UNKNOWN_WORD } from '../../values/value.ts';
import { rememberMade } from '../files/made.ts';
import { listLines } from './lines.ts';

/** Records a guarded call with the values that its unknown words take in turn, and the files that they come from. */
export function recordGuarded(call: ShellCall, context: Context): void {
  const items = call.words.map(({ text }) => (isKnown(text) ? undefined : listItems(text, context)));
  for (const invocation of recordInvocation(call, context)) {
    // After a checkout, a manifest on disk no longer says what the call applies.
    if (context.session.unseenWrites) {
      const { written } = invocation;
      const isMade = rememberMade(context);
      invocation.written = (file) => written?.(file) ?? (isMade(file) ? UNKNOWN_WORD : undefined);
    }
    for (const [index, word] of invocation.arguments.entries()) {
      if (items[index]) {
        word.items = items[index];
      }
    }
  }
}

function listItems(text: string, context: Context): string[] | undefined {
  const holes = holesIn(text);
  // Reading a file notes its digest.
  for (const file of holes.flatMap(({ files = [] }) => files)) {
    readFile(file, context);
  }
  const lists = holes.filter(({ each }) => each);
  const each = lists.length === 1 ? lists[0]!.each : undefined;
  const spell = (start: string) => {
    const hole = soleHole(start);
    return isKnown(start) ? start : hole?.verbatim ? readFile(hole.files![0]!, context) : undefined;
  };
  const lines = each && listLines(each.of, spell);
  if (!lines) {
    return undefined;
  }
  spendOnList(lines);
  return lines
    .flatMap((line) => pickItems(line, each))
    .filter((item) => item !== '')
    .map((item) => display(text.replace(HOLE, (hole) => (holeAt(hole).each ? item : hole))));
}

function pickItems(line: string, { by, field, separator }: Each): string[] {
  const words = by === 'line' ? [line.trim()] : line.trim().split(separator ?? /\s+/);
  return field === undefined ? words : words.slice(field, field + 1);
}

// A log that a word was cut from may be far larger than all that an analysis may read.
const LARGEST_LIST = 8_000_000;

function readFile(file: string, context: Context): string | undefined {
  const isList = isFile(file) && fileSize(file) <= LARGEST_LIST;
  return isList ? readText(file, context) : undefined;
}
