import { type Draft, passAsRead } from '../../grammar/draft.ts';
import type { Grammar } from '../../grammar/grammar.ts';
import { knownStart } from '../../grammar/words.ts';
import type { Word } from '../../shell/types.ts';

const leavesSource = /^(?:copy|copyto|copyurl|sync)$/;
const changesPaths = /^(?:bisync|move|moveto|delete|deletefile|purge|mkdir|rmdir|rmdirs|touch|rcat|dedupe)$/;

/** rclone also works on local folders, where it is a file program like any other. */
export function applyPaths(draft: Draft, paths: Word[], isSure: boolean, grammar: Grammar): void {
  const copies = leavesSource.test(draft.service);
  const changed = copies ? paths.slice(1) : changesPaths.test(draft.service) ? paths : [];
  if (changed.length > 0 || draft.service === 'cat') {
    draft.targets = paths;
    draft.files = paths.filter(isLocal).map((path) => ({
      path,
      access: changed.includes(path) ? 'write' : 'read',
      isRecursive: draft.service !== 'copyurl',
    }));
  }

  const isByName = draft.reason.code === `grammar.${draft.effect}` && draft.effect !== 'secret';
  if (isByName && isSure && changed.length > 0 && changed.every(isLocal)) {
    passAsRead(draft, grammar.because('download'));
  }
}

// A remote is `NAME:path`. One letter before the colon is a drive only when a backslash follows.
function isLocal(word: Word): boolean {
  const start = knownStart(word);
  return /^[^:]*\/|^[a-z]:\\/i.test(start) || (word.value !== undefined && !start.includes(':'));
}
