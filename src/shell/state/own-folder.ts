// A script finds the library beside it in ways that allow for failure. Were each failure followed, every variable that
// the library sets would also be unknown. So these few questions are answered from the disk and the real environment.
import type { Context, Status } from '../context.ts';
import type { Invocation } from '../types.ts';
import { isKnown, soleHole } from '../values/holes.ts';
import type { Value } from '../values/value.ts';
import { ABSENT } from './cells.ts';
import { fileKind, isFile, isLink } from './disk.ts';
import { isFolder, resolvePaths } from './folders.ts';
import { fileKey } from './keys.ts';

const FINDS_PATH = /^(?:cd|pushd|readlink|realpath)$/;
const REMOVES_NOTHING = /^(?:cd|pushd|readlink|realpath|dirname|basename|echo|printf|source|\.|(?:ba|da|z)?sh)$/;

/** What `$(cd "$dir" && pwd)` or `$(readlink -f "$0" || echo "$0")` may print, given that the path is there. */
export function withoutFailedPaths(outputs: Value[], started: readonly Invocation[], context: Context): Value[] {
  const paths = outputs.filter(({ text }) => /^.+\n?$/.test(text));
  const exists = (name: string) => resolvePaths(name, context).every((path) => isFolder(path, context) || isFile(path));
  const isThere =
    started.some(({ program }) => FINDS_PATH.test(program)) &&
    outputs.every(({ text }) => text.split('\n').filter(Boolean).every(exists));
  return isThere && paths.length > 0 ? paths : outputs;
}

/** `[ -h "$0" ]` in a script that is no link, and `[ -f lib.sh ]` before anything could have removed that file. */
export function testScriptFile(operator: string, name: string, context: Context): Status {
  const { unit, expanding, store, session, repeated, remote } = context;
  if (unit.file === undefined || remote || !isKnown(name)) {
    return undefined;
  }
  if (operator === '-h' || operator === '-L') {
    return resolvePaths(name, context).every((file) => expanding.includes(file) && !isLink(file)) ? false : undefined;
  }
  const { invocations } = session.findings;
  const isStarter = ({ program }: Invocation) => expanding.some((file) => file.toLowerCase().endsWith(`/${program}`));
  const isEarly = () =>
    !repeated &&
    invocations.length < 50 &&
    invocations.every((each) => REMOVES_NOTHING.test(each.program) || isStarter(each));
  const isThere = (file: string) => isKnown(file) && store.get(fileKey(file)) === ABSENT && fileKind(file) === 'file';
  const isLibrary = /^-[efr]$/.test(operator) && /\.(?:ba)?sh$/.test(name);
  return (isLibrary && isEarly() && resolvePaths(name, context).every(isThere)) || undefined;
}

/** In `${ROOT:-$(dirname "$0")}`, whether the variable is one that the shell does not in fact inherit. */
export function isUnusedOverride({ text }: Value, fallback: string, { session, elsewhere }: Context): boolean {
  const { origin, typed } = soleHole(text) ?? {};
  const { inheritedEnv } = session.options;
  const isUnset =
    origin === 'inherited' && /^\$[A-Za-z_]\w*$/.test(typed!) && inheritedEnv && !(typed!.slice(1) in inheritedEnv);
  return isUnset === true && !elsewhere && /\$\{?(?:0|BASH_SOURCE)/.test(fallback);
}
