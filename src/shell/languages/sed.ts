import type { Context, ShellCall } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { guessOutput } from '../programs/guess.ts';
import { printOutput } from '../programs/output.ts';
import { programReason } from '../programs/reasons.ts';
import { fileContents, findLink, withFileContents } from '../state/files.ts';
import { optionValues, readOptions } from '../values/options.ts';
import { literal, type Value } from '../values/value.ts';

const SED_EXECUTES =
  /(?:^|[;\n{])(?:[ \t\d$,~+!]|\/[^/\n]*\/[IM]?){0,40}e(?:[\s;]|$)|[/|#,@!:][gipImM\d]*e[gipImM\d]*\s*(?:[;}\n]|$)/;

/** sed only edits, unless its script has the `e` command or flag. */
export function runSed(call: ShellCall, context: Context): undefined {
  const { inline, files, first } = readScripts(call.words);
  const contents = files.flatMap(({ text }) => fileContents(text, context));
  const given = [...inline, ...contents.map((content) => withFileContents(content, context))];
  const scripts = given.length > 0 ? given : first;
  if (scripts.some(({ text }) => SED_EXECUTES.test(text))) {
    const commands = scripts.map(({ text }) => literal(text.replace(/[/|#,@]|(?<![a-z])e(?=\s)/g, '\n')));
    const mention = findLink([...commands, guessOutput(call, context)], context);
    if (mention) {
      recordBlindSpot(programReason('sed', { program: mention.program }), mention, call.place, context);
    }
  }
  printOutput(call, context);
}

/** Whether the scripts in these arguments are all in sight, and run nothing. */
export function onlyEdits(words: readonly Value[]): boolean {
  const { inline, files, first } = readScripts(words);
  return files.length === 0 && ![...inline, ...first].some(({ text }) => SED_EXECUTES.test(text));
}

/** The `first` operand is the script if no option gives one. */
function readScripts(words: readonly Value[]): Record<'inline' | 'files' | 'first', Value[]> {
  const parsed = readOptions(words, '-e --expression -f --file [-i]', Infinity);
  return {
    inline: optionValues(parsed, '-e --expression'),
    files: optionValues(parsed, '-f --file'),
    first: parsed.operands.slice(0, 1),
  };
}
