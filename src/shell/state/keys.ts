// The store is one map, so that a branch, a loop or a subshell treats all state alike. A variable's key is its name.
// Every other key starts with a character that no name can, and all of them are made here.

export const NAME = /^[A-Za-z_]\w*$/;

/** `$1`, `$2` and so on, as one list. */
export const POSITIONAL = '@';
/** The working folder. */
export const FOLDER = '.folder';
/** Folders that the shell left for one that is not on this disk. Their scripts may stand in for that folder's. */
export const LEFT_FOLDERS = '.left';
/** Folders that the shell is in instead, if a `cd` has failed. */
export const OTHER_FOLDERS = '.other';
/** The stack of `pushd`. */
export const PUSHED_FOLDERS = '.pushed';
/** Present while `set -a` is on. */
export const EXPORT_ALL = '.allexport';
/** Present on a path that leaves a function by a jump, which goes on in its caller. */
export const JUMPING = '.jumping';

/** Each of these comes before a name: of a function, an alias, or a program whose path `hash -p` set. */
export const FUNCTION = '()';
export const ALIAS = '=';
export const HASHED = '#';

const HIDDEN = '^';
const FILE = '>';
const PIPE = `${FILE}|`;

/** Where a variable is kept while a local one hides it, so many function calls deep. */
export function hiddenKey(name: string, depth: number): string {
  return `${HIDDEN}${depth}${name}`;
}

export function isHiddenKey(key: string): boolean {
  return key[0] === HIDDEN;
}

/** What the command has written to a file. */
export function fileKey(path: string): string {
  return FILE + path;
}

export function pathOfKey(key: string): string {
  return key.slice(FILE.length);
}

/** Present once the command has made this folder. */
export function folderKey(path: string): string {
  return `${FILE}${path}/`;
}

/** What has been printed into a pipe or a command substitution. */
export function pipeKey(number: number): string {
  return PIPE + number;
}

export function isPipeKey(key: string): boolean {
  return key.startsWith(PIPE);
}

/** Files, folders and pipes are not part of the shell, so they stay as a subshell leaves them. */
export function outlivesShell(key: string): boolean {
  return key[0] === FILE;
}
