import type { Flag } from '../../grammar/arguments.ts';
import type { Draft } from '../../grammar/draft.ts';
import { hasFlag } from '../../grammar/flags.ts';
import { addDownload } from '../../grammar/transfer.ts';
import type { Word } from '../../shell/types.ts';
import type { Route } from './route.ts';

const fileSuffix = '-FILE';

/** Notes the local files that a call sends or writes. */
export function applyFiles(draft: Draft, { parsed, command, kind }: Route): void {
  for (const { value } of parsed.flags.filter(sendsFile)) {
    if (value) {
      draft.files.push({ path: value, access: 'read' });
    }
  }

  // The CLI reads the value of `--Name-FILE` from that file, so a rule about `Name` cannot know it.
  draft.flags = draft.flags.map((flag) =>
    flag[0].endsWith(fileSuffix) ? [flag[0].slice(0, -fileSuffix.length), undefined] : flag,
  );

  if (kind === 'oss' && /^(?:cp|sync|append)/.test(draft.action)) {
    const isRecursive = draft.action === 'sync' || hasFlag(parsed, 'recursive');
    const [source, ...others] = parsed.operands.slice(command.length);
    if (source && isLocal(source)) {
      draft.files.push({ path: source, access: 'read', isRecursive });
    }

    // The value of a flag that the grammar does not list is among these, so any of them may be the destination.
    others.filter(isLocal).forEach((destination) => addDownload(draft, [source!], destination, isRecursive));
  }
}

export function sendsFile({ name }: Flag): boolean {
  return name === 'body-file' || name.endsWith(fileSuffix);
}

function isLocal({ text }: Word): boolean {
  return !text.startsWith('oss://');
}
