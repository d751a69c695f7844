import path from 'node:path';
import { FIRST_FILE, GAP, GAPS, isKnown, MOST_FILES } from '../gaps.ts';
import { record } from '../run/deeds.ts';
import { ownFields } from '../run/members.ts';
import { run } from '../run/state.ts';
import { allValues, argument, passing } from '../values/arguments.ts';
import { concatenate, markOf, textsOf } from '../values/convert.ts';
import { createThing, setField } from '../values/things.ts';
import type { CallArguments, Slot, Value } from '../values/types.ts';
import { ABSENT, gather, only, orElse, present, UNKNOWN } from '../values/value.ts';
import { handOverCallbacks } from './hand-over.ts';
import { changeFolder, expandHome, resolvePaths, workingFolder } from './process.ts';
import { type Builtin, native, type Table } from './table.ts';
import { folderOf, type TextMethod } from './texts.ts';

const pathIn = (given: CallArguments) => argument(given, 0, 'file', 'path');

/** A path is a text, whether the script has it as a string, a `Path` or a `URL`. */
export const FILE_FUNCTIONS: Table<Builtin> = {
  'os.path.join pathlib.{Path,PurePath,PosixPath}': ({ slots }) => joinPaths(slots, true),
  'path.join': ({ slots }) => joinPaths(slots, false),
  'path.resolve os.path.{abspath,realpath}': ({ slots }) => resolvePaths(joinPaths(slots, true)),
  'path.dirname': (given) => textsOf(pathIn(given)).map(folderOf),
  // Python splits at the last slash, even where nothing comes before or after it.
  'os.path.dirname': (given) =>
    textsOf(pathIn(given)).map((text) => (isKnown(text) && !text.includes('/') ? '' : folderOf(`${text}_`))),
  'os.path.basename': (given) => textsOf(pathIn(given)).map((text) => text.slice(text.lastIndexOf('/') + 1)),
  'os.path.expanduser': (given) => textsOf(pathIn(given)).map(expandHome),
  'os.fspath os.path.normpath path.normalize url.pathToFileURL': pathIn,
  'url.fileURLToPath': (given) => textsOf(pathIn(given)).map((text) => text.replace(/^file:\/\//, '')),
  'os.getcwd pathlib.Path.cwd process.cwd': workingFolder,
  '{os,process}.chdir': (given) => changeFolder(pathIn(given)),
  'pathlib.Path.home os.homedir': () => [run.launch.home ?? GAP],
  'open {io,codecs}.open fs.{open,openSync}': (given) => open(pathIn(given), argument(given, 1, 'mode')),
  'fs.{readFileSync,createReadStream}': (given) => readFile(pathIn(given)),
  'fs.readFile': (given) => {
    const content = readFile(pathIn(given));
    run.invoke(only(allValues(given), 'closure'), passing(UNKNOWN, content));
    return content;
  },
  'configparser.{,Raw}ConfigParser().read': (given, { parent }) => {
    setField(ownFields(parent!.parent!), GAP, readFile(pathIn(given)));
    return UNKNOWN;
  },
  'fs.{writeFile,appendFile,unlink,rm,rmdir,truncate,chmod}{,Sync} fs.createWriteStream os.{remove,unlink,truncate,chmod} shutil.rmtree':
    (given) => {
      handOverCallbacks(given);
      return writeFile(pathIn(given), argument(given, 1));
    },
  'shutil.{copy,copy2,copyfile,copytree,move} os.{rename,replace,symlink} fs.{copyFile,cp,rename,symlink}{,Sync}': (
    given,
  ) => {
    handOverCallbacks(given);
    return writeFile(argument(given, 1, 'dst'), readFile(argument(given, 0, 'src')));
  },
};

export const PATH_METHODS: Table<TextMethod> = {
  'resolve absolute': (text) => resolvePaths([text]),
  expanduser: (text) => [expandHome(text)],
  joinpath: (text, { slots }) => joinPaths([{ value: [text] }, ...slots], true),
  with_name: (text, given) => concatenate([`${folderOf(text)}/`], textsOf(pathIn(given))),
  'read_text read_bytes': (text) => readFile([text]),
  'write_text write_bytes unlink touch': (text, given) => writeFile([text], pathIn(given)),
  open: (text, given) => open([text], argument(given, 0, 'mode')),
};

/** With `isRestarted`, an absolute part drops those before it. */
function joinPaths(slots: readonly Slot[], isRestarted: boolean): Value {
  const joined = slots.reduce<readonly string[]>(
    (texts, { value, isMany }, index) =>
      gather(isMany ? [GAP] : textsOf(value), (part) =>
        index === 0 || (isRestarted && part[0] === '/') ? [part] : concatenate(texts, [`/${part}`]),
      ) as string[],
    ['.'],
  );
  return joined.map((text) => (isKnown(text) && !text.includes('://') ? path.normalize(text) : text));
}

function open(paths: Value, mode: Value): Value {
  return gather(textsOf(orElse(mode, ['r'])), (text) =>
    /^r[bt]?$/.test(text) ? readFile(paths) : writeFile(paths, ABSENT),
  );
}

/** The content of a file is unknown, and marked so that it is noticed when it is printed. */
function readFile(paths: Value): Value {
  return resolvePaths(present(paths)).map((file) => {
    if (file.replaceAll(GAPS, '').length < 2) {
      return GAP;
    }
    if (!run.files.includes(file)) {
      // Without a mark to spare, the content counts as printed.
      if (run.files.length === MOST_FILES) {
        record({ kind: 'file', file, access: 'read' });
        return GAP;
      }
      run.files.push(file);
    }
    return String.fromCharCode(FIRST_FILE + run.files.indexOf(file));
  });
}

function writeFile(paths: Value, content: Value): Value {
  resolvePaths(present(paths)).forEach((file) => record({ kind: 'file', file, access: 'write' }));
  reveal(content);
  const handle = createThing('instance');
  const write = native((given) => {
    reveal(allValues(given));
    return UNKNOWN;
  });
  handle.missing = (name) => (name === 'name' ? paths : write);
  return [handle];
}

/** Notes the files whose content is printed, written or sent with a value. */
export function reveal(value: Value): void {
  for (const atom of run.files.length > 0 ? value : []) {
    for (const mark of (typeof atom === 'string' ? atom : markOf([atom])).match(GAPS) ?? []) {
      const file = fileOf(mark);
      if (file !== undefined) {
        record({ kind: 'file', file, access: 'read' });
      }
    }
  }
}

export function fileOf(mark: string): string | undefined {
  return mark.length === 1 ? run.files[mark.charCodeAt(0) - FIRST_FILE] : undefined;
}
