import { fileURLToPath } from 'node:url';
import type { FileAction } from '../../../model/action.ts';
import { isRecord } from '../../../model/record.ts';
import { readPatch } from '../../patch.ts';
import { resolveWorkdir } from '../hooks/run.ts';
import type { ToolEvent } from '../types.ts';
import type { Turn } from './types.ts';

/** Parameters that name a file in the host's tools, among them the ones that attach a file to a message. */
const pathParameters = [
  'path',
  'paths',
  'file_path',
  'filePath',
  'file',
  'pdf',
  'pdfs',
  'image',
  'images',
  'media',
  'mediaUrl',
];

/** Any tool that names a file, since the gate's own files and the clouds' credentials are files too. */
export function readFileTool({ toolName, params, derivedPaths = [] }: ToolEvent, { run }: Turn): FileAction[] {
  const cwd = resolveWorkdir(run, undefined);
  // Under another harness the patch comes as `command`.
  const patched =
    toolName === 'apply_patch' ? readPatch(String(params.input ?? params.command ?? params.patch), cwd) : [];
  const named = [...pathParameters.flatMap((name) => params[name]), ...derivedPaths].filter(
    (value) => typeof value === 'string',
  );
  const paths = [...new Set(named.map(toPath))];
  const access = /^(?:write|edit|apply_patch)$|__(?:write|edit|move|delete|create)_/.test(toolName) ? 'write' : 'read';
  const action = { kind: 'file', paths, access, ...findContent(params), cwd } as const;
  return [
    ...patched.map((each) => ({ ...each, paths: each.paths.map(toPath) })),
    ...(paths.length > 0 && toolName !== 'ls' ? [action] : []),
  ];
}

// The host takes a leading `@` off a path, and accepts a file URL.
function toPath(text: string): string {
  const bare = text.trim().replace(/^@/, '');
  return /^file:\/\/(?:localhost)?\//i.test(bare) ? fileURLToPath(bare) : bare;
}

function findContent(params: Record<string, unknown>): Pick<FileAction, 'content' | 'edits'> {
  const edits = [params, params.edits]
    .flat()
    .filter(isRecord)
    .map((edit) => ({
      before: String(edit.oldText ?? edit.old_string ?? ''),
      after: String(edit.newText ?? edit.new_string ?? ''),
    }));
  return typeof params.content === 'string' ? { content: params.content } : { edits };
}
