import type { Context, ShellCall, Status } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { guessOutput, printOutput } from '../programs/output.ts';
import { programReason } from '../programs/reasons.ts';
import { fileContents, findLink, withFileContents } from '../state/files.ts';
import { optionValues, readOptions } from '../values/options.ts';
import { literal, type Value } from '../values/value.ts';

const SED_EXECUTES =
  /(?:^|[;\n{])(?:[ \t\d$,~+!]|\/[^/\n]*\/[IM]?){0,40}e(?:[\s;]|$)|[/|#,@!:][gipImM\d]*e[gipImM\d]*\s*(?:[;}\n]|$)/;

const SCRIPT = ['-e', '--expression'];
const FILE = ['-f', '--file'];

/** sed only edits, unless its script has the `e` command or flag. */
export function runSed(call: ShellCall, context: Context): Status {
  const parsed = readOptions(call.words, [...SCRIPT, ...FILE], Infinity);
  const files = optionValues(parsed, FILE).flatMap(({ text }) => fileContents(text, context));
  const given = [...optionValues(parsed, SCRIPT), ...files.map((file) => withFileContents(file, context))];
  const scripts = given.length > 0 ? given : parsed.operands.slice(0, 1);
  if (scripts.some(({ text }) => SED_EXECUTES.test(text))) {
    const commands = scripts.map(({ text }) => literal(text.replace(/[/|#,@]|(?<![a-z])e(?=\s)/g, '\n')));
    const mention = findLink([...commands, guessOutput(call, context)], context);
    if (mention) {
      recordBlindSpot(programReason('sed', { program: mention.program }), mention, call.place, context);
    }
  }
  printOutput(call, context);
  return undefined;
}

/** Whether the scripts in these arguments are all in sight, and run nothing. */
export function onlyEdits(words: readonly Value[]): boolean {
  const parsed = readOptions(words, [...SCRIPT, ...FILE], Infinity);
  const scripts = [...optionValues(parsed, SCRIPT), ...parsed.operands.slice(0, 1)];
  return optionValues(parsed, FILE).length === 0 && !scripts.some(({ text }) => SED_EXECUTES.test(text));
}
