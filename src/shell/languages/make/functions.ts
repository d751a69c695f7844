// make's functions on text. Those that choose or run something are in expand.ts.
import path from 'node:path';
import { type Makefile, matchStem, splitWords } from './makefile.ts';

export function replacePattern(from: string, to: string, text: string): string {
  return eachWord(text, (word) => {
    const stem = matchStem(from, word);
    return stem === undefined ? word : to.replace('%', () => stem);
  });
}

function eachWord(text: string, change: (word: string) => string | string[]): string {
  return splitWords(text).flatMap(change).filter(Boolean).join(' ');
}

/** Returns `undefined` for a function that is not known. */
export function applyFunction(
  name: string,
  [first = '', second = '', third = '']: string[],
  { outside }: Makefile,
): string | undefined {
  switch (name) {
    case 'subst':
      return first === '' ? third + second : third.split(first).join(second);
    case 'patsubst':
      return replacePattern(first.trim(), second.trim(), third);
    case 'strip':
      return splitWords(first).join(' ');
    case 'findstring':
      return second.includes(first) ? first : '';
    case 'filter':
    case 'filter-out': {
      const patterns = splitWords(first);
      return eachWord(second, (word) =>
        patterns.some((each) => matchStem(each, word) !== undefined) === (name === 'filter') ? word : '',
      );
    }
    case 'sort':
      return [...new Set(splitWords(first))].toSorted().join(' ');
    case 'word':
      return splitWords(second)[Number(first) - 1] ?? '';
    case 'wordlist':
      return splitWords(third)
        .slice(Number(first) - 1, Number(second))
        .join(' ');
    case 'words':
      return String(splitWords(first).length);
    case 'firstword':
    case 'lastword':
      return splitWords(first).at(name === 'firstword' ? 0 : -1) ?? '';
    case 'dir':
      return eachWord(first, (word) => word.slice(0, word.lastIndexOf('/') + 1) || './');
    case 'notdir':
      return eachWord(first, (word) => word.slice(word.lastIndexOf('/') + 1));
    case 'suffix':
      return eachWord(first, (word) => path.extname(word));
    case 'basename':
      return eachWord(first, (word) => word.replace(/\.[^./]*$/, ''));
    case 'addprefix':
      return eachWord(second, (word) => first.trim() + word);
    case 'addsuffix':
      return eachWord(second, (word) => word + first.trim());
    case 'wildcard':
      return eachWord(first, outside.listFiles);
    case 'abspath':
    case 'realpath':
      return eachWord(first, outside.resolve);
    case 'info':
    case 'warning':
    case 'error':
      return '';
    default:
      return undefined;
  }
}
