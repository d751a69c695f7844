import path from 'node:path';
import type { Context } from '../context.ts';
import { spend } from '../limits.ts';
import { locateFile, textOf } from '../programs/locate.ts';
import type { Interpreter } from '../programs/schema.ts';
import type { Code } from './source-search.ts';

const NEIGHBOUR = new RegExp(
  [
    String.raw`^[ \t]*(?:from|import)[ \t]+\.?(?<module>[\w.]+)`,
    String.raw`\b(?:ba)?sh["', ]{1,4}(?<script>[\w./][\w./-]*)`,
    String.raw`(?<![\w./-])(?<named>[\w./-]{1,100}\.(?:sh|bash|py))\b`,
    String.raw`(?<=["'])(?<relative>\.{1,2}\/[\w./-]+)(?=["' ])`,
  ].join('|'),
  'gm',
);
const MOST_NEIGHBOURS = 60;

/** The code without its comments, with the local files that it imports and the shell scripts that it names. */
export function gatherSources(
  code: Code,
  interpreter: Interpreter | undefined,
  context: Context,
): { sources: Code[]; scripts: Set<string> } {
  const sources = [{ ...code, text: withoutComments(code.text) }];
  const scripts = new Set<string>();
  const seen = new Set([code.path]);
  for (const source of sources) {
    spend(source.text.length / 16);
    for (const { groups } of source.text.matchAll(NEIGHBOUR)) {
      const names =
        seen.size > MOST_NEIGHBOURS
          ? []
          : candidates(groups!, path.dirname(source.path ?? '.'), interpreter?.extension ?? '');
      for (const name of names.filter((candidate) => !seen.has(candidate) && seen.add(candidate))) {
        for (const found of locateFile(name, context)) {
          const text = textOf(found, context);
          if (
            text !== undefined &&
            (groups!['script'] || /\.(?:ba)?sh$/.test(name) || /^#!.*\b(?:ba)?sh\b/.test(text.slice(0, 80)))
          ) {
            scripts.add(found.path);
          } else if (text !== undefined && found.path !== code.path && /\.(?:[cm]?[jt]s|py|rb|pl|php)$/.test(name)) {
            sources.push({
              text: withoutComments(text),
              path: found.path,
            });
          }
        }
      }
    }
  }
  return { sources, scripts };
}

// An import is relative to its file, and a program to the working folder.
function candidates(
  { module, script, named, relative }: Record<string, string | undefined>,
  folder: string,
  extension: string,
): string[] {
  if (module !== undefined) {
    return extension === '.py' ? [path.join(folder, `${module.replaceAll('.', '/')}.py`)] : [];
  }
  const name = (script ?? named ?? relative)!;
  if (path.extname(name) === '') {
    return relative ? [name, path.join(folder, name + extension)] : [name];
  }
  // Data files are not opened: their digests would void an approval for nothing.
  return script || /\.(?:sh|bash|[cm]?[jt]s|py|rb|pl|php)$/.test(name) ? [name, path.join(folder, name)] : [];
}

function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:#(?![!{])|\/\/).*/gm, '');
}
