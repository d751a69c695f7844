import path from 'node:path';
import { getOrCreate } from '../../../text/lazily.ts';
import type { Context, ShellCall } from '../../context.ts';
import { nested } from '../../limits.ts';
import { ABSENT } from '../../state/cells.ts';
import { fileKind } from '../../state/disk.ts';
import { firstPath } from '../../state/folders.ts';
import { expandGlob } from '../../state/globs.ts';
import { fileKey } from '../../state/keys.ts';
import { holeText, isKnown } from '../../values/holes.ts';
import { readOptionalFiles, type TaskFile } from '../tasks/files.ts';
import { fromEnvironment, outputOf } from '../tasks/recipes.ts';
import { type Makefile, plain, splitWords } from './makefile.ts';
import { parseMakefile } from './parse.ts';

// A compiler's lists of headers, of which a build has one for each source file.
const GENERATED = /\.(?:d|Pl?o|cmd)$|\/(?:\w*depend|progress|flags)\.make$/;

/** An empty makefile that looks for includes in `folders` too. */
export function createMakefile(folders: string[], call: ShellCall, context: Context): Makefile {
  const outputs = new Map<string, string>();
  const resolve = (name: string) => firstPath(name, context);
  const listFiles = (pattern: string) => {
    const glob = resolve(pattern.replace(/[*?]/g, (typed) => holeText({ typed, origin: 'glob', plain: true })));
    const files = expandGlob(glob, context).filter(
      (file) => !isKnown(file) || context.store.get(fileKey(file)) !== ABSENT || fileKind(file) !== 'missing',
    );
    return /[*?]/.test(pattern)
      ? files.map((file) => (path.isAbsolute(pattern) ? file : path.relative(resolve('.'), file)))
      : files.map(() => pattern);
  };
  const makefile: Makefile = {
    variables: new Map(),
    expanded: new Map(),
    exported: new Set(),
    exportsAll: false,
    rules: new Map(),
    patternRules: [],
    targetAssignments: new Map(),
    patternAssignments: new Map(),
    included: [],
    outside: {
      environment: (name) => fromEnvironment(name, context),
      output: (command) => getOrCreate(outputs, command, () => outputOf(command, call, context)),
      listFiles,
      resolve,
      evaluate: (text) => parseMakefile(text, makefile),
      include(name) {
        makefile.included.push(name);
        const names = GENERATED.test(name)
          ? []
          : [name, ...folders.map((folder) => `${folder}/${name}`)].flatMap(listFiles);
        names.flatMap((each) => readOptionalFiles(each, call, context)).forEach((file) => readMakefile(file, makefile));
      },
    },
  };
  return makefile;
}

export function readMakefile({ path: file, text }: TaskFile, makefile: Makefile): void {
  const list = makefile.variables.get('MAKEFILE_LIST')?.values[0] ?? '';
  if (splitWords(list).filter((each) => each === file).length < 3) {
    makefile.variables.set('MAKEFILE_LIST', plain(`${list} ${file}`.trim()));
    makefile.expanded.clear();
    nested(() => parseMakefile(text, makefile));
  }
}
