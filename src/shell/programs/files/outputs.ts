// Programs that read the files that they are given, but for one, which they write.
import { lazily } from '../../../text/lazily.ts';
import { byEachName } from '../../../text/lists.ts';
import type { PlainCall } from '../../context.ts';
import { hasOption, optionValues, readOptions } from '../../values/options.ts';
import { EMPTY, literal, textsOf, type Value } from '../../values/value.ts';

type Finder = (words: readonly Value[]) => Value[];

// The `w` command after an address, or the `w` flag after a substitution.
const SED_WRITES = /(?:(?:^|[;\n{/|#,@\d$!])[gpI]{0,3} ?[wW] +|(?:^|[;\n{])[wW](?=[/.$\uFDD0]))(.+)/g;

const finders = lazily(() =>
  byEachName<Finder>({
    'base64 curl gpg iconv openssl shuf tree uudecode zstd': (words) => valuesOf('-o -out --output', words),
    sort: (words) => optionValues(readOptions(words, '-o --output -k -t -S -T', Infinity), '-o --output'),
    less: (words) => valuesOf('-o -O --log-file --LOG-FILE', words),
    uniq: (words) => operandAt(1, words, '-f -s -w --skip-fields --skip-chars --check-chars'),
    xxd: (words) => operandAt(1, words.map(shortenOption), '-c -g -l -n -o -s -R -cols -len -seek'),
    zip: (words) => operandAt(0, words, '-b -n -P -t'),
    '7z 7za': (words) => (/^[adu]$/.test(words[0]?.text ?? '') ? operandAt(1, words) : []),
    'tar bsdtar': findTarOutput,
    'sed gsed': (words) =>
      words.flatMap(({ text }) => [...text.matchAll(SED_WRITES)].map(([, name]) => literal(name!))),
  }),
);

/** The files, or the folder, that such a program is told to put its output in. */
export function listOutputs({ program, words }: PlainCall): string[] {
  return textsOf(finders().get(program)?.(words) ?? []).filter((name) => name !== '-');
}

export function hasOutput(program: string): boolean {
  return finders().has(program);
}

function valuesOf(flags: string, words: readonly Value[]): Value[] {
  return optionValues(readOptions(words, flags, Infinity), flags);
}

function operandAt(index: number, words: readonly Value[], valued?: string): Value[] {
  return readOptions(words, valued, Infinity).operands.slice(index, index + 1);
}

// xxd's options do not combine: `-ps` is one, which takes no value.
function shortenOption(word: Value): Value {
  return /^-[^cglnosR]./.test(word.text) ? literal('-p') : word;
}

// Its first word holds options even without a dash, and then `f` may stand anywhere among them.
function findTarOutput([first = EMPTY, ...rest]: readonly Value[]): Value[] {
  const dashed = [first.text[0] === '-' ? first : literal(`-${first.text.replace(/f(\w+)/, '$1f')}`), ...rest];
  const parsed = readOptions(dashed, '-f --file -C --directory', Infinity);
  if (hasOption(parsed, '-x --extract')) {
    return optionValues(parsed, '-C --directory');
  }
  return hasOption(parsed, '-c -r -u --create --append --update') ? optionValues(parsed, '-f --file') : [];
}
