import { optionValues, readOptions } from '../values/options.ts';
import type { ShellCall, Context, Status } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { guessOutput, printOutput } from '../programs/output.ts';
import { programReason } from '../programs/reasons.ts';
import { fileContents, findLink, withFileContents } from '../state/files.ts';
import { literal } from '../values/value.ts';

const SED_EXECUTES =
  /(?:^|[;\n{])[ \t]*(?:(?:\d+|\$|\/[^/\n]*\/)[ \t]*)?e(?:[\s;]|$)|[/|#,@!:][gipImM\d]*e[gipImM\d]*\s*(?:[;}\n]|$)/;

/** sed only edits, unless its script has the `e` command or flag. */
export function runSed(call: ShellCall, context: Context): Status {
  const parsed = readOptions(call.words, ['-e', '--expression', '-f', '--file'], Infinity);
  const files = optionValues(parsed, ['-f', '--file']).flatMap(({ text }) => fileContents(text, context));
  const given = [
    ...optionValues(parsed, ['-e', '--expression']),
    ...files.map((file) => withFileContents(file, context)),
  ];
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
