// The parser knows only bash, so zsh's own syntax is first rewritten into bash that runs at least the same commands.
import { spend, spendOnText } from '../limits.ts';
import { concat, EMPTY, literal, slice, type Value } from '../values/value.ts';

const START = String.raw`(?<=(?:^|[;&|({\n]|\b(?:do|then|else)) {0,40}\t{0,10})`;
const CONDITION = String.raw`(\[\[[^\n]{0,400}?\]\]|\(\([^\n]{0,400}?\)\))`;
const LIST = String.raw`\(((?:[^()]|\([^()]{0,400}\)){0,2000})\)`;
const BLOCK = String.raw`(\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,400}\}){0,2000}\}){0,4000}\})`;
const ANY_ROUNDS = 'for __round in $__rounds;';

// Conditions rule out no branch under zsh, so `&&` and `||` can stand for `if` and `else`.
const REWRITES: ReadonlyArray<readonly [pattern: string, replacement: string]> = [
  // Glob qualifiers only narrow a list, unless they hold code or change the names.
  [
    String.raw`(?<=[*?\]][^\s;&|()]{0,200}[\w.\]])\((?:#q)?[-^.\/@=*%,\d[\]+A-Za-df-z]{1,40}\)(?<!\+[A-Za-z_]\w*\))`,
    '',
  ],
  [String.raw`(?<=[\s/.])(\([\w.*-]+(?:\|[\w.*-]+)+\))(?=[\w.*/]|\s*(?:$|[;\n]|\]\]))`, '@$1'],
  [String.raw`(?<=\s)=\(`, '<('],
  [String.raw`(>)!`, '$1'],
  [String.raw`&\|`, '&'],
  [String.raw`;\|`, ';;&'],
  [String.raw`${START}\{(?=[\w./][^\s{},]* )([^{}\n]{1,400})\}`, '{ $1 }'],
  [String.raw`(?<![;&\s{]|\$\{[^}\n]{0,200})[ \t]+\}(?=[\s;&|)]|$)`, '; }'],
  [String.raw`${START}foreach (\w+) ${LIST}[ \t]*;?`, 'for $1 in $2; do '],
  [String.raw`${START}end(?=[\s;&|]|$)`, 'done'],
  [String.raw`${START}for (\w+(?: \w+)?) ?(?!\(\()${LIST}[ \t]*;?`, 'for $1 in $2;'],
  [String.raw`${START}repeat ([^\s;]+)[ \t]*;?(?=\s*(?:do\s|\{))`, `: $1; ${ANY_ROUNDS}`],
  [String.raw`${START}(for \w+(?: \w+)? in [^;\n]*[;\n]\s*)(?!\s|do\s|\{|#)([^;\n]+)`, '$1 do $2; done'],
  [
    String.raw`${START}for (\w+) (?!in )(\w+) in ([^;\n]*)[;\n]\s*(do|\{)`,
    `__pairs=($3); ${ANY_ROUNDS} $4 $1=\${__pairs[RANDOM]} $2=\${__pairs[RANDOM]}; `,
  ],
  [String.raw`${START}(?:while|until) ${CONDITION} +\{`, `$1; ${ANY_ROUNDS} {`],
  [String.raw`${START}if ${CONDITION} +(?![\s;&|#]|then\s)`, '$1 && '],
  [String.raw`\} +elif ${CONDITION} +\{`, '} || $1 && {'],
  [String.raw`\} +else +\{`, '} || {'],
  [String.raw`\} +always +\{`, '}; {'],
  [String.raw`${START}(?:\(\)|function) *${BLOCK}`, '__anonymous() $1; __anonymous'],
];

/** These parse as bash, with another meaning. */
export const MISLEADING = />!|\brepeat \S+ \{|(?:^|[;&|\n]) ?\{[\w./][^\s{},]* |(?<!\$)\{\w+\}[ \t]+[<>]/;

export function toBash(code: Value): Value {
  // The search for the end of each here-document may run to the end of the text.
  spend((code.text.split('<<').length * code.text.length) / 256);
  let result = code;
  for (const [pattern, replacement] of REWRITES) {
    result = rewrite(result, new RegExp(pattern, 'dg'), replacement);
  }
  return result;
}

const QUOTED = /\\[^]|'[^']*'|"(?:[^"\\]|\\[^])*"|(?<=^|\s)#.*|(?<=<<-? ?["'\\]?(\w+)["']?.{0,80}\n)[^]*?^\t*\1$/gm;

// Patterns are matched where quoted text, comments and here-documents are blanked out.
function rewrite(code: Value, pattern: RegExp, replacement: string): Value {
  spendOnText(code.text);
  const mask = code.text.replace(QUOTED, (quoted) => (quoted[0] === '#' ? '#' : '_').padEnd(quoted.length, '_'));
  let result = EMPTY;
  let from = 0;
  for (const { indices } of mask.matchAll(pattern)) {
    const [start, end] = indices![0]!;
    result = concat(result, slice(code, from, start));
    for (const [at, piece] of replacement.split(/\$(\d)/).entries()) {
      result = concat(result, at % 2 === 0 ? literal(piece) : slice(code, ...indices![Number(piece)]!));
    }
    from = end;
  }
  return from === 0 ? code : concat(result, slice(code, from));
}
