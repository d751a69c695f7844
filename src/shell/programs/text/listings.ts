// What `find` and `ls` print is unknown, but the files that it may name are not.
import type { PlainCall } from '../../context.ts';
import { HOLE, holeAt, isKnown } from '../../values/holes.ts';
import { hasOption, optionTexts, readOptions } from '../../values/options.ts';
import { textsOf } from '../../values/value.ts';

/** Stands for the first star of a search that takes only some of those files, as by their age, size or owner. */
export const SOME = '?*';
const PICKS_SOME =
  /\0-(?:[acm](?:time|min)|[ac]?newer\w*|used|size|empty|(?:no)?(?:user|group)|[ug]id|perm|inum|links|samefile|i?regex|i?lname|x?type\0[^fd])(?:\0|$)/;

/** Gives every path that a name may stand for. */
export type Resolve = (name: string) => string[];

/** Globs of the files that a program lists, in which `**` is any number of folders. */
export function listPaths({ program, words }: PlainCall, resolve: Resolve): string[] | undefined {
  const under = (roots: string[], endings: string[]) =>
    (roots.length > 0 ? roots : ['.'])
      .flatMap(resolve)
      .flatMap((folder) => endings.map((ending) => toGlob(folder, ending)));
  if (program === 'find') {
    const texts = textsOf(words).filter((text, index) => index > 0 || !/^-[HLP]$/.test(text));
    const end = texts.findIndex((text) => /^[-(!]/.test(text));
    const depth = texts.some((text, index) => text === '-maxdepth' && texts[index + 1] === '1') ? '' : '**/';
    const endings = findNames(texts).map((name) => depth + name);
    return under(end === -1 ? texts : texts.slice(0, end), endings);
  }
  if (/^(?:[ef]?grep|rg|ag|ack)$/.test(program) && words.some(({ text }) => /^-\w*l|^--files/.test(text))) {
    const parsed = readOptions(words, '-e --include -g', Infinity);
    const names = optionTexts(parsed, '--include -g').map((text) => `**/${text}`);
    const roots = textsOf(parsed.operands).slice(hasOption(parsed, '-e --files') ? 0 : 1);
    return under(roots, ['', ...(names.length > 0 ? names : ['**/*'])]);
  }
  if (!/^(?:ls|fd|m?locate)$/.test(program)) {
    return undefined;
  }
  const parsed = readOptions(words, program === 'fd' ? '-e -t -d -E' : '', Infinity);
  const [first = '', ...rest] = textsOf(parsed.operands);
  const name = `**/*${/^[\w.-]+$/.test(first) ? `${first}*` : ''}`;
  if (program === 'ls') {
    return under([first || '.', ...rest], ['', '*']);
  }
  // fd passes over hidden folders, unless it is started in one.
  const isHiddenToo = hasOption(parsed, '-H -u --hidden');
  return program === 'fd'
    ? under(rest, [name]).filter((glob) => isHiddenToo || /\/\.[^/]+\/\*\*/.test(glob))
    : under(['/'], [name]);
}

/** The names that a search is limited to, or a star if some branch of it has no such limit. */
function findNames(texts: readonly string[]): string[] {
  const branches = texts.join('\0').split(/\0-or?\0/);
  const names = branches
    .filter((branch) => !branch.includes('-prune'))
    .map((branch) => /(?<!(?:!|-not)\0)-i?(?:name|path|wholename)\0(?:[^\0]*\/)?([^\0/]+)(?:\0|$)/.exec(branch)?.[1]);
  const isOnlyFolders = branches.length === 1 && branches[0]!.includes('-type\0d');
  const limits = names.includes(undefined) ? (isOnlyFolders ? [] : ['*']) : (names as string[]);
  return PICKS_SOME.test(`\0${texts.join('\0')}`) ? limits.map((name) => name.replace(/^\*/, SOME)) : limits;
}

function toGlob(folder: string, ending: string): string {
  const text = ending === '' ? folder : `${folder === '/' ? '' : folder}/${ending}`;
  return isKnown(text) ? text : text.replace(HOLE, (hole) => holeAt(hole).typed.replace(/^…$|^\{\}$/, '*'));
}
