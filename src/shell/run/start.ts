import { toCall } from '../call.ts';
import type { Context, ShellCall, Status } from '../context.ts';
import { runProgram } from '../programs/program.ts';
import { inheritedText } from '../state/inherited.ts';
import { isKnown } from '../values/holes.ts';
import { isGuarded, programName } from '../values/mentions.ts';
import { madeFrom } from '../values/value.ts';

/** Follows a command that is no function or builtin. An inherited `$CLI` that holds a guarded program is that program. */
export function startProgram(call: ShellCall, context: Context): Status {
  const { name, words, place } = call;
  const text = isKnown(name.text) ? undefined : inheritedText(name, context)?.trim();
  const [path = '', ...options] = name.splits && text ? text.split(/\s+/) : [text];
  const program = programName(path);
  if (!isGuarded(program)) {
    return runProgram(call, context);
  }
  const hidden = options.length > 0 ? [name] : [];
  return runProgram(toCall([madeFrom([name], program), ...hidden, ...words], place), context);
}
