// Generators of harmless shell words. Nothing in them names a path or a program other than the recorder.
import * as fc from 'fast-check';

const pick = fc.constantFrom;
const join = (arbitrary, maxLength, separator = '') =>
  fc.array(arbitrary, { minLength: 1, maxLength }).map((parts) => parts.join(separator));

/** Fills a template's `${}` slots from generators. */
export const form = (strings, ...slots) => fc.tuple(...slots).map((values) => String.raw({ raw: strings }, ...values));

export const singleQuote = (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`;
export const doubleQuote = (text) => `"${text.replaceAll(/["$`\\]/g, String.raw`\$&`)}"`;

export const plain = pick('Alpha', 'Beta', 'gamma', 'i-1', '--Id', 'x.y', '7', 'a,b', 'p:q');
export const variable = pick('a', 'b', 'c');

const spelled = pick(
  `'s p'`,
  `"d q"`,
  `''`,
  `""`,
  `e\\ f`,
  `$'t\\tu'`,
  `$'\\x41'`,
  `"\\$a"`,
  `'$a'`,
  `\\"`,
  `"it's"`,
  `a\\\nb`,
  `"a\\b"`,
  `x#y`,
  `$"l"`,
);
const braces = pick(
  '{m,n}',
  '{1..3}',
  '{,o}',
  '{a,{b,c}d}',
  `{"x y",z}`,
  '{08..10}',
  '{c..a}',
  '{m}',
  '{}',
  `'{m,n}'`,
  '\\{m,n}',
);

export const staticWord = fc.oneof(plain, join(fc.oneof(plain, spelled, braces), 3));

const name = pick(
  'a',
  'b',
  'c',
  '1',
  '2',
  'r[0]',
  'r[1]',
  'r[-1]',
  'r[@]',
  'r[*]',
  '@',
  '*',
  'r',
  'm[k]',
  'm[$a]',
  'r[n]',
);
const pattern = pick('A*', '*a', '?', '[a-z]', '*.', 'a', '"*"', '$b', '-', '* ', ',');
const operand = fc.oneof(plain, pick('', 'u v', '"u v"', '$b', '"$b"', "'q'", '"$@"'));
const operation = fc.oneof(
  form`${pick(':-', '-', ':+', '+')}${operand}`,
  form`${pick('#', '##', '%', '%%')}${pattern}`,
  form`${pick('/', '//', '/#', '/%')}${pattern}/${pick('', 'Z', '$c', '&', 'y z')}`,
  pick(':1', ':0:2', ':1:1', ': -1', ':2', '^', '^^', ',,', '@U', '@L'),
);
const expansion = fc.oneof(
  { arbitrary: pick('${a}', '${b}', '$c', '$1', '$2', '$@', '$*', '${r[@]}'), weight: 6 },
  form`\${${name}}`,
  { arbitrary: form`\${${name}${operation}}`, weight: 3 },
  pick('$#', '${#a}', '${#r[@]}', '${!p}', '${!r[@]}', '${m[@]}', '${!m[@]}', '${c:=Set}', '$((n+1))', '$((n++))'),
  pick('$(echo $a)', '$(echo "$b" x)', '`echo $c`', '$(printf %s- "$@")', '$(printf "%s\\n" $a)', '$(cat <<<"$a")'),
);

export const dynamicWord = fc.oneof(
  plain,
  join(
    fc.oneof(
      plain,
      spelled,
      expansion,
      form`"${expansion}"`,
      form`"${expansion} ${expansion}"`,
      pick('{m,n}', '{$a,z}'),
    ),
    2,
  ),
);

export const wordsOf = (word) => join(word, 3, ' ');

/** Commands that change what later words expand to. */
export const change = fc.oneof(
  { arbitrary: form`${variable}=${dynamicWord}`, weight: 6 },
  form`${variable}+=${dynamicWord}`,
  form`${pick('export', 'declare', 'local', 'declare -g', 'declare -u', 'declare -x', 'export -n')} ${variable}=${dynamicWord}`,
  form`${pick('unset', 'export', 'local', 'declare -l')} ${variable}`,
  form`r${pick('=', '+=')}(${wordsOf(dynamicWord)})`,
  form`${pick('r[0]', 'r[1]', 'r[5]', 'r[n]', 'm[k]', 'm[j]', 'r')}=${dynamicWord}`,
  form`set -- ${wordsOf(dynamicWord)}`,
  form`${pick('read', 'read -r', 'IFS=, read -r', 'IFS= read -r')} ${pick('a', 'a b', 'c b a', '-a r')} <<< ${dynamicWord}`,
  form`printf -v ${variable} ${pick('%s', "'%s-%s'", "'<%s>'", '%5s')} ${wordsOf(dynamicWord)}`,
  form`mapfile -t r < <(printf '%s\\n' ${wordsOf(dynamicWord)})`,
  pick(
    'shift',
    'shift 2',
    'IFS=,',
    'IFS=:',
    "IFS=', '",
    'IFS=',
    'unset IFS',
    'p=b',
    'n=1',
    '((n++))',
    'let n=2',
    "unset 'r[0]'",
    'r=()',
  ),
  pick(
    'declare -n c=a',
    'set -a',
    'r=([1]=One [0]=Zero)',
    'm=([k]=Kay [j]=Jay)',
    'shopt -s lastpipe',
    'getopts x: b -x Opt',
  ),
);

export const PRELUDE = `a=Alpha b='Beta two' c= n=0 p=a; r=(Ra 'R b'); declare -A m=([k]=Mk); set -- P1 'P 2'\n`;
