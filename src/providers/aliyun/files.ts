import type { Flag } from '../../grammar/arguments.ts';
import type { Draft } from '../../grammar/draft.ts';
import { hasFlag } from '../../grammar/flags.ts';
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
    for (const [index, path] of parsed.operands.slice(command.length).entries()) {
      if (!path.text.startsWith('oss://')) {
        draft.files.push(index === 0 ? { path, access: 'read', isRecursive } : { path, access: 'write' });
      }
    }
  }
}

export function sendsFile({ name }: Flag): boolean {
  return name === 'body-file' || name.endsWith(fileSuffix);
}
