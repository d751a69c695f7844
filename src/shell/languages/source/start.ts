import { GAP, GAPS } from '../../../code/gaps.ts';
import type { ScriptLanguage } from '../../../code/syntax/form.ts';
import type { Start } from '../../../code/types.ts';
import { getOrCreate } from '../../../text/lazily.ts';
import type { Context, ShellCall } from '../../context.ts';
import { LIMITS } from '../../limits.ts';
import { locatePath, textOf } from '../../programs/locate.ts';
import { askToSplit } from '../../programs/scripts.ts';
import { isFolder } from '../../state/folders.ts';
import { ownValues } from '../../state/variables.ts';
import { HOLE, isKnown } from '../../values/holes.ts';
import type { Code } from './types.ts';

const STANDARD_LIBRARY = /^\/(?:usr|opt)\/(?:.*\/)?lib(?:64)?\/python3\.\d+\/(?!site-packages|dist-packages)/;
const SPARE_FILES = 50;

/** `isCutShort` says that a file was left unread, for the limit on what a command may read. */
export type LimitedStart = Start & { isCutShort(): boolean };

/** Puts the shell's state into the tracer's terms. */
export function describeStart(
  code: Code,
  language: ScriptLanguage,
  cwd: string,
  call: ShellCall,
  context: Context,
): LimitedStart {
  const { session } = context;
  const texts = new Map<string, string | undefined>();
  let isCutShort = false;
  const read = (path: string) => {
    if (path.includes(GAP) || STANDARD_LIBRARY.test(path)) {
      return undefined;
    }
    // A large project must not use up what a command may read.
    const { files, bytes } = session.findings;
    if ((files.size >= LIMITS.files - SPARE_FILES || bytes > LIMITS.size) && !files.has(path)) {
      isCutShort = true;
      return undefined;
    }
    const found = locatePath(path, context).filter(
      (file) => textOf(file, context) !== undefined && !askToSplit(file, call.place, context),
    );
    // A file that the command may have replaced runs as one text after the other.
    return found.length === 0 ? undefined : withGaps(found.map((file) => textOf(file, context)).join('\n'));
  };
  return {
    language,
    main: code.module ?? { text: withGaps(code.text), path: code.path && withGaps(code.path) },
    callsAll: code.callsAll,
    arguments: call.words.map(({ text, splits }) => ({ text: withGaps(text), isMany: splits })),
    cwd: withGaps(isKnown(cwd) ? cwd : `/${cwd}`),
    home: context.elsewhere ? undefined : session.options.home,
    variable: (name) =>
      context.store.exported.has(name) ? ownValues(name, context).map(({ text }) => withGaps(text)) : [],
    read: (path) => getOrCreate(texts, path, read),
    isFolder: (path) => !context.remote && isFolder(path, context),
    sdks: session.options.sdks ?? [],
    isCutShort: () => isCutShort,
  };
}

function withGaps(text: string): string {
  return text.replaceAll(GAPS, '\uFFFD').replace(HOLE, GAP);
}
