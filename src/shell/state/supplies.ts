// What a guarded program gets from the command besides its arguments: its input, and the files written before it.
import type { Context } from '../context.ts';
import type { Invocation, Word } from '../types.ts';
import { isKnown, soleHole } from '../values/holes.ts';
import { mergeSpans } from '../values/marks.ts';
import { toWord, UNKNOWN_WORD } from '../values/value.ts';
import { asOne, derive } from '../values/widen.ts';
import { ABSENT, type Binding, UNTOUCHED } from './cells.ts';
import { fileKey, pathOfKey } from './keys.ts';

export function addSupplies(invocation: Invocation, { streams, store, session }: Context): void {
  const { contents, used } = streams[0] ?? {};
  if (contents?.length) {
    const input = used ? derive(contents, '…', 'opaque') : asOne(contents);
    const hole = soleHole(input.text);
    invocation.input = toWord(input);
    invocation.inputFile = hole?.verbatim ? hole.files!.find(isKnown) : undefined;
  }
  if (session.writtenNames) {
    const { point } = store;
    invocation.written = (path) => toContent(store.fileAt(fileKey(path), point));
    invocation.writtenPaths = () => store.fileKeys().map(pathOfKey).filter(isKnown);
  }
}

/** Lets one invocation also stand for the same one in a later round of a loop. */
export function uniteSupplies(first: Invocation, { input, written: later, writtenPaths }: Invocation): void {
  const earlier = first.written;
  if (first.input && input) {
    first.input.spans = mergeSpans([...first.input.spans, ...input.spans]);
  }
  if (later) {
    first.writtenPaths = writtenPaths;
    first.written = (path) => {
      const [old, content] = [earlier?.(path), later(path)];
      return !old === !content && old?.value === content?.value ? content : UNKNOWN_WORD;
    };
  }
}

// This runs after the analysis, when holes mean nothing any more.
function toContent(binding: Binding = ABSENT): Word | undefined {
  if (binding.every((cell) => cell === UNTOUCHED)) {
    return undefined;
  }
  const content = binding.length === 1 ? binding[0]!.items[0] : undefined;
  return content && isKnown(content.text)
    ? { value: content.text, text: content.text, spans: mergeSpans(content.marks) }
    : UNKNOWN_WORD;
}
