import { fileURLToPath } from 'node:url';
import { quote } from 'shell-quote';
import { classifyFileAccess } from '../../../classify/files.ts';
import { resolveUserPath } from '../../../settings/paths.ts';
import type { ToolEvent } from '../types.ts';
import type { Place, Reading } from './types.ts';

const writers = new Set(['write', 'edit', 'apply_patch']);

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

const patchHeader = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.+)$/gm;

/** Any tool that names a file, since the gate's own files and the CLI's credentials are files too. */
export function readFileTool(
  { toolName, params, derivedPaths = [] }: ToolEvent,
  { run, runtime }: Place,
): Reading | undefined {
  const patched =
    toolName === 'apply_patch' ? Array.from(String(params.input).matchAll(patchHeader), ([, file]) => file) : [];
  const named = [...pathParameters.flatMap((name) => params[name]), ...derivedPaths, ...patched];
  const paths = [...new Set(named.filter((value) => typeof value === 'string').map(toPath))];
  if (paths.length === 0 || toolName === 'ls') {
    return undefined;
  }

  const { cwd } = run;
  const options = { ...runtime.classifyOptions, cwd };
  const access = writers.has(toolName) ? 'write' : 'read';
  const toShell = (): string =>
    paths
      .map((file) =>
        describeChange(file.startsWith('~') ? resolveUserPath(file, options.home ?? '') : file, params.content),
      )
      .join('\n');
  return {
    classify: () => classifyFileAccess({ paths, access }, options),
    step: access === 'write' ? { toShell, cwd, runsCommands: false } : undefined,
  };
}

// The host takes a leading `@` off a path, and accepts a file URL.
function toPath(text: string): string {
  const bare = text.trim().replace(/^@/, '');
  return /^file:\/\/(?:localhost)?\//i.test(bare) ? fileURLToPath(bare) : bare;
}

function describeChange(file: string, content: unknown): string {
  return typeof content === 'string'
    ? `${quote(['printf', '%s', content])} > ${quote([file])}`
    : `base64 -d > ${quote([file])}`;
}
