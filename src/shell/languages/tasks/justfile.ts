// Reads a justfile's layout. Expressions stay as text until they are needed.
import path from 'node:path';
import type { Context, ShellCall } from '../../context.ts';
import { spend } from '../../limits.ts';
import { readOptionalFiles, type TaskFile } from './files.ts';

type RecipeParameter = { name: string; fallback: string | undefined; isExported: boolean; isList: boolean };
export type Recipe = {
  name: string;
  parameters: RecipeParameter[];
  needs: string[];
  attributes: string;
  lines: string[];
};

export type Justfile = {
  recipes: Map<string, Recipe>;
  variables: Map<string, { expression: string; isExported: boolean }>;
  settings: Map<string, string>;
  aliases: Map<string, string>;
  /** Each module's path, where one is given. */
  modules: Map<string, string | undefined>;
};

export const STRING = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'|\x60[^\x60]*\x60`;
const GROUP = String.raw`\((?:${STRING}|[^()"'\x60]|\([^()]*\))*\)`;
const PARAMETER = String.raw`([+*]?)(\$?)([\w-]+)(?:=(${STRING}|${GROUP}|[\w-]+(?:${GROUP})?))?`;

/** Reads a justfile and those that it imports. */
export function readJustfile(file: TaskFile, call: ShellCall, context: Context): Justfile {
  const justfile: Justfile = {
    recipes: new Map(),
    variables: new Map(),
    settings: new Map(),
    aliases: new Map(),
    modules: new Map(),
  };
  const files = new Map([[file.path, file.text]]);
  for (const [own, text] of files) {
    for (const name of parseJustfile(text, justfile)) {
      readOptionalFiles(path.resolve(path.dirname(own), name), call, context).forEach((found) =>
        files.set(found.path, found.text),
      );
    }
  }
  return justfile;
}

/** Adds a file's items, and returns the files that it imports. */
function parseJustfile(text: string, justfile: Justfile): string[] {
  const imports: string[] = [];
  let attributes = '';
  const joined = text.replaceAll('\r\n', '\n').replace(/\\\n\s*/g, ' ');
  // An item is a line that starts at the margin, with the indented lines below it.
  for (const item of joined.split(/\n(?=[^\s})\]])/)) {
    spend(4 + item.length / 16);
    const [head = '', ...body] = item.split('\n');
    const [, keyword = '', name = '', value = ''] =
      /^(?:(export|set|alias) +)?([\w-]+) *(?::=(.*)|$)/s.exec(item.trimEnd()) ?? [];
    const [, kind, module = '', file] = /^(import|mod)\??\s+([\w-]*)\s*(?:["'](.*)["'])?\s*$/.exec(head) ?? [];
    if (head[0] === '[') {
      attributes += head;
    } else if (kind === 'import') {
      imports.push(file ?? '');
    } else if (kind === 'mod') {
      justfile.modules.set(module, file);
    } else if (keyword === 'set' || keyword === 'alias') {
      justfile[keyword === 'set' ? 'settings' : 'aliases'].set(name, value.trim() || 'true');
    } else if (name !== '') {
      justfile.variables.set(name, { expression: value, isExported: keyword === 'export' });
    } else if (head[0] !== '#') {
      addRecipe(head.slice(0, 2000), body, attributes, justfile);
      attributes = '';
    }
  }
  return imports;
}

function addRecipe(head: string, body: string[], attributes: string, { recipes }: Justfile): void {
  const [, name, given = '', needs = ''] =
    new RegExp(String.raw`^@?([\w-]+)((?:${STRING}|[^:"'\x60])*):([^#]*)`).exec(head) ?? [];
  // Recipes of one name differ by the system that they are for.
  if (name === undefined || (attributes.includes('windows') && !/unix|linux|macos/.test(attributes))) {
    return;
  }
  const indent = /^\s*/.exec(body.find((line) => line.trim() !== '') ?? '')![0].length;
  recipes.set(name, {
    name,
    attributes,
    parameters: [...given.matchAll(new RegExp(PARAMETER, 'g'))].map(([, list, dollar, own, fallback]) => ({
      name: own!,
      fallback,
      isExported: dollar !== '',
      isList: list !== '',
    })),
    needs: needs.match(new RegExp(String.raw`${GROUP}|[\w:-]+`, 'g')) ?? [],
    lines: [...(recipes.get(name)?.lines ?? []), ...body.map((line) => line.slice(indent))],
  });
}
