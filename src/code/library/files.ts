import path from 'node:path';
import { FIRST_FILE, GAP, GAPS, isKnown, MOST_FILES } from '../gaps.ts';
import { record } from '../run/deeds.ts';
import { ownFields } from '../run/members.ts';
import { run } from '../run/state.ts';
import { createThing, setField } from '../values/containers.ts';
import { concatenate, markOf, textsOf } from '../values/convert.ts';
import type { CallArguments, Slot, Value } from '../values/types.ts';
import { ABSENT, allValues, argument, gather, is, orElse, passing, present, UNKNOWN } from '../values/value.ts';
import { changeFolder, expandHome, resolvePaths, workingFolder } from './process.ts';
import { native } from './table.ts';
import type { Builtin, Table } from './table.ts';
import { folderOf } from './texts.ts';
import type { TextMethod } from './texts.ts';

const first = (given: CallArguments) => argument(given, 0, 'file', 'path');

/** A path is a text, whether the script has it as a string, a `Path` or a `URL`. */
export const FILE_FUNCTIONS: Table<Builtin> = {
  'os.path.join pathlib.{Path,PurePath,PosixPath}': ({ slots }) => joinPaths(slots, true),
  'path.join': ({ slots }) => joinPaths(slots, false),
  'path.resolve os.path.{abspath,realpath}': ({ slots }) => resolvePaths(joinPaths(slots, true)),
  '{os.,}path.dirname': (given) => textsOf(first(given)).map(folderOf),
  'os.path.basename': (given) => textsOf(first(given)).map((text) => path.basename(text)),
  'os.path.expanduser': (given) => textsOf(first(given)).map(expandHome),
  'os.fspath os.path.normpath path.normalize url.pathToFileURL': first,
  'url.fileURLToPath': (given) => textsOf(first(given)).map((text) => text.replace(/^file:\/\//, '')),
  'os.getcwd pathlib.Path.cwd process.cwd': workingFolder,
  '{os,process}.chdir': (given) => changeFolder(first(given)),
  'pathlib.Path.home os.homedir': () => [run.launch.home ?? GAP],
  'open {io,codecs}.open fs.{open,openSync}': (given) => open(first(given), argument(given, 1, 'mode')),
  'fs.{readFileSync,createReadStream}': (given) => readFile(first(given)),
  'fs.readFile': (given) => {
    const content = readFile(first(given));
    run.invoke(
      allValues(given).filter((atom) => is(atom, 'closure')),
      passing(UNKNOWN, content),
    );
    return content;
  },
  'configparser.{,Raw}ConfigParser().read': (given, { parent }) => (
    setField(ownFields(parent!.parent!), GAP, readFile(first(given))),
    UNKNOWN
  ),
  'fs.{writeFile,appendFile,unlink,rm,rmdir,truncate,chmod}{,Sync} fs.createWriteStream os.{remove,unlink,truncate,chmod} shutil.rmtree':
    (given) => {
      run.library.escape(allValues(given).filter((atom) => is(atom, 'closure')));
      return writeFile(first(given), argument(given, 1));
    },
  'shutil.{copy,copy2,copyfile,copytree,move} os.{rename,replace,symlink} fs.{copyFile,cp,rename,symlink}{,Sync}': (
    given,
  ) => {
    run.library.escape(allValues(given).filter((atom) => is(atom, 'closure')));
    return writeFile(argument(given, 1, 'dst'), readFile(argument(given, 0, 'src')));
  },
};

export const PATH_METHODS: Table<TextMethod> = {
  'resolve absolute': (text) => resolvePaths([text]),
  expanduser: (text) => [expandHome(text)],
  joinpath: (text, { slots }) => joinPaths([{ value: [text] }, ...slots], true),
  with_name: (text, given) => concatenate([`${folderOf(text)}/`], textsOf(first(given))),
  'read_text read_bytes': (text) => readFile([text]),
  'write_text write_bytes unlink touch': (text, given) => writeFile([text], first(given)),
  open: (text, given) => open([text], argument(given, 0, 'mode')),
};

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
    if (!run.files.includes(file) && run.files.length === MOST_FILES) {
      record({ kind: 'file', file, access: 'read' });
      return GAP;
    }
    return String.fromCharCode(
      FIRST_FILE + (run.files.includes(file) ? run.files.indexOf(file) : run.files.push(file) - 1),
    );
  });
}

function writeFile(paths: Value, content: Value): Value {
  resolvePaths(present(paths)).forEach((file) => record({ kind: 'file', file, access: 'write' }));
  reveal(content);
  const handle = createThing('instance');
  handle.missing = (name) => (name === 'name' ? paths : native((given) => (reveal(allValues(given)), UNKNOWN)));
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
