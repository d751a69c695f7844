// Generators of harmless programs. Every loop is bounded, and files are written only in the working folder.
import * as fc from 'fast-check';
import {
  change,
  doubleQuote,
  dynamicWord,
  form,
  plain,
  PRELUDE,
  singleQuote,
  staticWord,
  variable,
  wordsOf,
} from './words.js';

const pick = fc.constantFrom;
const DEPTH = 3;

const name = pick(
  'aliyun',
  'aliyun',
  'aliyun',
  '"aliyun"',
  "ali'yun'",
  '\\aliyun',
  './bin/aliyun',
  "$'\\141liyun'",
  'command aliyun',
);
const external = pick('aliyun', './bin/aliyun');
const wrapper = pick(
  'env',
  'env -u Z Y=1',
  'timeout 20',
  'nice -n 1',
  'sudo',
  'sudo -u me',
  'docker exec box',
  'Y=1',
  'flock lock',
  'time',
);
const callWith = (word) =>
  fc.oneof(
    { arbitrary: form`${name} ${wordsOf(word)}`, weight: 6 },
    form`${wrapper} ${external} ${wordsOf(word)}`,
    form`${name} 2>/dev/null ${word} >/dev/null ${word}`,
  );

/** Places where bash runs the body, with every value staying known. */
function surround(body, level) {
  const quoted = fc.oneof(body.map(singleQuote), body.map(doubleQuote));
  return [
    form`{ ${body}\n}`,
    form`( ${body}\n)`,
    form`${body}${pick('\n', '; ', ' && ', ' || ', ' | ', " # it's a comment\n")}${body}`,
    form`if ${pick('true', 'false', '[ -d bin ]', '[ -d none ]')}; then ${body}\nelse ${body}\nfi`,
    form`for v in 1 2; do ${body}\ndone`,
    form`for ((k${pick(level)}=0; k${pick(level)}<2; k${pick(level)}++)); do ${body}\ndone`,
    form`case ${pick('x', 'y', 'z')} in x) ${body}\n${pick(';;', ';&', ';;&')} y|x) ${body}\n;; esac`,
    form`f${pick(level)}() { ${body}\n}; f${pick(level)}`,
    form`${pick(': ', 'out=', ': x', 'cat <<< ', ': ${none:-x}')}"$( ${body}\n)"`,
    form`: \${none:-$( ${body}\n)}`,
    form`: $(( 0 $( { ${body}\n} >/dev/null) ))`,
    form`[[ -n $( ${body}\n) ]]`,
    form`cat <( ${body}\n)`,
    form`{ cat <<E${pick(level)}\n$( ${body}\n)\nE${pick(level)}\n}`,
    form`{ { ${body}\n} & wait; }`,
    form`${pick('eval', 'bash -c', 'bash -c', 'ssh host', 'env bash -c', 'sudo bash -c')} ${quoted}`,
    form`( trap ${quoted} EXIT )`,
    form`{ bash <<'S${pick(level)}'\n{ ${body}\n} </dev/null\nS${pick(level)}\n}`,
    form`{ printf '%s\\n' ${quoted} > s${pick(level)}.sh; ${pick('bash ', '. ./')}s${pick(level)}.sh; }`,
  ];
}

function nest(leaf, extend) {
  let program = leaf;
  for (let level = 1; level <= DEPTH; level++) {
    program = fc.oneof({ arbitrary: leaf, weight: 1 }, { arbitrary: fc.oneof(...extend(program, level)), weight: 3 });
  }
  return program;
}

export const staticProgram = nest(callWith(staticWord), surround);

const condition = fc.oneof(
  pick(
    'true',
    'false',
    '[ -d bin ]',
    '[ -d none ]',
    '[ $# -gt 1 ]',
    '[ -z "$c" ]',
    '[[ $a == A* ]]',
    '! [ "$1" = P1 ]',
    '(( n ))',
  ),
  form`[ "$${variable}" ${pick('=', '!=')} ${plain} ]`,
);
const jump = form`{ ${condition} && ${pick('break', 'continue', 'return', 'exit', 'break 2', 'continue 2')}; }`;
const dynamicLeaf = fc.oneof(
  { arbitrary: callWith(dynamicWord), weight: 4 },
  { arbitrary: change, weight: 6 },
  jump,
  fc.oneof(
    form`${variable}=${dynamicWord} ${pick('eval', 'bash -c')} 'aliyun $a "$b" $c'`,
    form`echo ${wordsOf(plain)} | xargs ${pick('aliyun', '-n1 aliyun x', '-I{} aliyun {} y{}')}`,
    form`{ w=aliyun; $w ${dynamicWord}; }`,
    form`bash -c 'aliyun "$@"' _ ${wordsOf(dynamicWord)}`,
  ),
);

const block = (statement) => fc.array(statement, { minLength: 1, maxLength: 2 }).map((lines) => lines.join('\n'));

function surroundDynamically(statement, level) {
  const body = block(statement);
  const id = pick(level);
  return [
    fc.oneof(...surround(statement, level)),
    fc.oneof(...surround(statement, level)),
    form`if ${condition}; then ${body}\nelif ${condition}; then ${body}\nfi`,
    form`{ ${condition} && ${statement} || ${statement}; }`,
    form`for ${variable} in ${dynamicWord}; do ${body}\ndone`,
    form`for v in $(seq 3); do ${body}\ndone`,
    form`while ${pick('read -r a', 'read b c')}; do { ${body}\n} </dev/null; done <<< $'L1 x\\nL2'`,
    form`case ${dynamicWord} in A*|P1) ${body}\n;; ?) ;; *) ${body}\n;; esac`,
    form`{ g${id}() { ${pick('', 'local a;', 'local b=$1 c;')} ${body}\n}; g${id} ${wordsOf(dynamicWord)}; }`,
    form`( trap 'aliyun $a' EXIT; ${body}\n)`,
  ];
}

export const dynamicProgram = form`${pick(PRELUDE)}${block(nest(dynamicLeaf, surroundDynamically))}\naliyun "$a" "$b" "$c"\naliyun ${wordsOf(dynamicWord)}`;

/** Changes and one call in a straight line, which tests expansion in depth. */
export const expansionProgram = form`${pick(PRELUDE)}${block(change)}\naliyun ${wordsOf(dynamicWord)}`;

const inertText = form`aliyun ecs DeleteInstance ${pick('', '--Id i-1', '$(aliyun x)', '; aliyun y', '`aliyun z`', '| aliyun w')}`;
const inert = fc.oneof(
  form`${pick('echo', 'printf %s', ':', 'test -n', 'grep -c', 'note=1 echo')} ${fc.oneof(inertText.map(singleQuote), inertText.map(doubleQuote))}`,
  form`note=${inertText.map(singleQuote)}`,
  form`{ : # ${inertText}\n}`,
  form`{ cat <<'TEXT'\n${inertText}\nTEXT\n}`,
  pick('command -v aliyun', 'echo aliyun ecs DeleteInstance', 'echo \\; aliyun x'),
);

export const inertProgram = nest(inert, surround);
