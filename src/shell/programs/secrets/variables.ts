// The keys that the shell inherits, and the ways to list variables. Holes carry the keys' names, never their values.
import path from 'node:path';
import { matchesGlob } from '../../../text/glob.ts';
import type { Context, ShellCall } from '../../context.ts';
import { withFileContents } from '../../state/files.ts';
import { readVariable } from '../../state/variables.ts';
import { type Hole, HOLE, holeAt, holesIn, holeText, soleHole } from '../../values/holes.ts';
import { mayBe } from '../../values/patterns.ts';
import { concat, concatAll, EMPTY, literal, NEWLINE, type Value } from '../../values/value.ts';
import { lookUpProgram } from '../catalog.ts';
import { listLines } from '../text/lines.ts';

// `${KEY:0:4}` is how people check which key is set.
const FEW_CHARACTERS = /^\$\{\w+:(?:0?:[1-4]| -[1-4])\}$/;
// Not `ls` or `find`, whose lists are handed on to programs that do.
const OPENS_NO_FILE = /^(?:du|stat|file|tree)$/;
const RECURSIVE = /^-[a-zA-Z]*[rR]|^--(?:dereference-)?recursive$/;
const PROCESS_FOLDER = /^\/proc(?:\/(?:self|\d+|\W[^/]*))?\/?$/;
// What `find` lists in a process's folder. From the root, only a search that is aimed at the name counts.
const PROCESS_FILES = /^\/proc\/(?:self|\d+|\W[^/]*)\/(?:\*\*\/)?[^/]+$|^\/\*\*\/.*env/;

export function hasSecrets({ session }: Context): boolean {
  return Boolean(session.options.secretVariables?.length);
}

/** The keys that some texts may hold. */
export function secretsIn(values: readonly Value[], { session, remote }: Context): string[] {
  const isEnvironment = ({ files }: Hole) => !remote && files?.some(isEnvironmentFile);
  return values
    .flatMap(({ text }) => holesIn(text))
    .filter(({ typed }) => !FEW_CHARACTERS.test(typed))
    .flatMap((hole) => (isEnvironment(hole) ? session.options.secretVariables : hole.secrets) ?? []);
}

// Its first folder may be a pattern, but not an unknown word: that would make a key of every `/$APP/logs/*`.
function isEnvironmentFile(file: string): boolean {
  const [root, top = '', ...rest] = path.posix.normalize(file).split('/');
  const isInProc = root === '' && holesIn(top).every(({ origin }) => origin === 'glob') && mayBe(top, 'proc');
  const listed = soleHole(file.slice(-2))?.paths ?? [];
  return (
    (isInProc && rest.length > 1 && mayBe(rest.at(-1)!, 'environ')) ||
    listed.some((glob) => PROCESS_FILES.test(glob) && matchesGlob('environ', path.basename(glob)))
  );
}

/** The variables that hold a key here: the inherited ones, and those that the command gave one. */
export function listSecretVariables(context: Context): Array<{ name: string; value: Value }> {
  const { session, store, barrier } = context;
  const inherited = barrier === 0 && !context.remote ? (session.options.secretVariables ?? []) : [];
  const isSet = (name: string) => store.get(name).some(({ attributes }) => !attributes.includes('U'));
  return [...new Set([...inherited, ...store.exported])].filter(isSet).flatMap((name) =>
    readVariable(name, context)
      .flatMap(({ items }) => items)
      .filter((value) => secretsIn([value], context).length > 0)
      .map((value) => ({ name, value })),
  );
}

/** What `env`, `printenv`, `set` or `declare -p` prints, as far as keys go. */
export function listVariables(program: string, names: readonly string[], context: Context): Value {
  const isBare = program === 'printenv' && names.length > 0;
  const start = /^(?:env|printenv|set)$/.test(program) ? '' : 'declare -x ';
  return listSecretVariables(context)
    .filter(({ name }) => names.length === 0 || names.some((given) => given === name || !/^\w+$/.test(given)))
    .map(({ name, value }) => concatAll(literal(isBare ? '' : `${start}${name}=`), value, NEWLINE))
    .reduce(concat, EMPTY);
}

/** The keys that a template names, which `envsubst` fills in. */
export function substitutedSecrets(templates: readonly Value[], context: Context): Value[] {
  const texts = hasSecrets(context) ? templates.map((template) => withFileContents(template, context).text) : [];
  return listSecretVariables(context)
    .filter(({ name }) => texts.some((text) => text.includes(`$${name}`) || text.includes(`\${${name}}`)))
    .map(({ value }) => value);
}

/** A program's output, without the keys that it is known to leave out. */
export function keepShownSecrets(output: Value, call: ShellCall, context: Context): Value {
  const { program } = call;
  const hole = soleHole(output.text)!;
  if (!context.remote && searchesProcess(call, hole)) {
    return { ...output, text: holeText({ ...hole, secrets: context.session.options.secretVariables }) };
  }
  const given = secretsIn([output], context);
  if (given.length === 0) {
    return output;
  }
  const passed = OPENS_NO_FILE.test(program) ? (hole.secrets ?? []) : given;
  const shown = lookUpProgram(program)?.measure
    ? []
    : ((hole.filtered && secretsAfterFilter(output, context)) ?? passed);
  const files = hole.files?.filter((file) => !isEnvironmentFile(file));
  return { ...output, text: holeText({ ...hole, files, secrets: shown.length > 0 ? [...new Set(shown)] : undefined }) };
}

function searchesProcess({ program, words }: ShellCall, { files = [] }: Hole): boolean {
  const isSearch = program === 'rg' || (program.endsWith('grep') && words.some(({ text }) => RECURSIVE.test(text)));
  return isSearch && files.some((file) => PROCESS_FOLDER.test(file));
}

const TELLING_LENGTH = 5;

/** The keys of which a filter's output may still show a telling part. It is worked out on their real values. */
function secretsAfterFilter(output: Value, context: Context): string[] | undefined {
  const { secretVariables = [], inheritedEnv = {} } = context.session.options;
  const spell = (text: string) => {
    if (soleHole(text)?.verbatim && secretsIn([literal(text)], context).length > 0) {
      return secretVariables.map((name) => `${name}=${inheritedEnv[name]}`).join('\0');
    }
    return holesIn(text).every(({ secrets, typed }) => !secrets || typed === `$${secrets[0]}`)
      ? text.replace(HOLE, (hole) => inheritedEnv[holeAt(hole).secrets?.[0] ?? ''] ?? '')
      : undefined;
  };
  // Other variables come in between, so any line may be among the first or the last.
  const shown = listLines(output.text, spell, (program) => program === 'head' || program === 'tail')?.join('\n');
  const shows = (value = '') =>
    [0, Math.floor(value.length / 2), Math.max(0, value.length - TELLING_LENGTH)].some((start) =>
      shown!.includes(value.slice(start).length < TELLING_LENGTH ? value : value.slice(start, start + TELLING_LENGTH)),
    );
  return shown === undefined ? undefined : secretVariables.filter((name) => shows(inheritedEnv[name]));
}
