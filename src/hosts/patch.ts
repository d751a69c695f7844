import type { Edit, FileAction } from '../model/action.ts';

const header = /^[ \t]*\*\*\* (?:(Add|Update|Delete) File|Move to): *(.+)$/;

/** The files that an `apply_patch` text changes, each with its edits. More than one host has that tool. */
export function readPatch(patch: string, cwd: string | undefined): FileAction[] {
  const changes: Array<{ paths: string[]; edits: Edit[]; isNew: boolean }> = [];
  for (const line of patch.split(/\r?\n/)) {
    const [, verb, file] = header.exec(line) ?? [];
    const change = changes.at(-1);
    if (file && (verb || !change)) {
      changes.push({ paths: [file.trim()], edits: [{ before: '', after: '' }], isNew: verb === 'Add' });
    } else if (file) {
      change!.paths.push(file.trim());
    } else if (line.startsWith('@@')) {
      change?.edits.push({ before: '', after: '' });
    } else if (change && /^[ +-]/.test(line)) {
      const edit = change.edits.at(-1)!;
      edit.before += line[0] === '+' ? '' : `${line.slice(1)}\n`;
      edit.after += line[0] === '-' ? '' : `${line.slice(1)}\n`;
    }
  }

  return changes.map(({ paths, edits, isNew }) => ({
    kind: 'file',
    paths,
    access: 'write',
    cwd,
    ...(isNew ? { content: edits[0]!.after } : { edits }),
  }));
}
