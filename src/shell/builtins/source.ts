import type { Context, ShellCall } from '../context.ts';
import { recordInvocation } from '../findings.ts';
import { runScriptFile } from '../programs/scripts.ts';
import { untilReturn, withArguments } from '../run/functions.ts';

export function source(call: ShellCall, context: Context): undefined {
  recordInvocation(call, context);
  const [file, ...words] = call.words[0]?.text === '--' ? call.words.slice(1) : call.words;
  if (file) {
    const run = () => untilReturn(context, (inner) => runScriptFile(file, call.place, inner));
    void (words.length > 0 ? withArguments(words, context, run) : run());
  }
}
