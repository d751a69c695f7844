import path from 'node:path';
import { LETTER } from '../../../text/files.ts';
import type { Context } from '../../context.ts';
import { spend } from '../../limits.ts';
import { type FoundScript, locateFile, textOf } from '../../programs/locate.ts';
import type { Interpreter } from '../../programs/schema.ts';
import type { Code } from './types.ts';

const NEIGHBOUR = new RegExp(
  [
    String.raw`^[ \t]*(?:from|import)[ \t]+\.?(?<module>[\w.]+)`,
    String.raw`\b(?:ba)?sh["', ]{1,4}(?<script>[${LETTER}./][${LETTER}./-]*)`,
    String.raw`(?<![${LETTER}./-])(?<named>[${LETTER}./-]{1,100}\.(?:sh|bash|py))\b`,
    String.raw`(?<=["'])(?<relative>\.{1,2}\/[${LETTER}./-]+)(?=["' ])`,
  ].join('|'),
  'gm',
);
const SHELL_FILE = /\.(?:ba)?sh$/;
const CODE_FILE = /\.(?:[cm]?[jt]s|py|rb|pl|php)$/;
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
  const add = (found: FoundScript, name: string, isGivenToShell: boolean) => {
    const text = textOf(found, context);
    if (text === undefined) {
      return;
    }
    if (isGivenToShell || SHELL_FILE.test(name) || /^#!.*\b(?:ba)?sh\b/.test(text.slice(0, 80))) {
      scripts.add(found.path);
    } else if (found.path !== code.path && CODE_FILE.test(name)) {
      sources.push({ text: withoutComments(text), path: found.path });
    }
  };
  for (const source of sources) {
    spend(source.text.length / 16);
    for (const { groups = {} } of source.text.matchAll(NEIGHBOUR)) {
      if (seen.size > MOST_NEIGHBOURS) {
        break;
      }
      for (const name of candidates(groups, path.dirname(source.path ?? '.'), interpreter?.extension ?? '')) {
        if (!seen.has(name)) {
          seen.add(name);
          locateFile(name, context).forEach((found) => add(found, name, groups['script'] !== undefined));
        }
      }
    }
  }
  return { sources, scripts };
}

export function namesNeighbour(text: string): boolean {
  return text.search(NEIGHBOUR) !== -1;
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
  return script || SHELL_FILE.test(name) || CODE_FILE.test(name) ? [name, path.join(folder, name)] : [];
}

export function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:#(?![!{])|\/\/).*/gm, '');
}
