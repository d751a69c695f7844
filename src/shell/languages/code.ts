import type { ScriptLanguage } from '../../code/syntax/form.ts';
import type { Context, ShellCall } from '../context.ts';
import type { Interpreter } from '../programs/schema.ts';
import { checkPrintedSecrets } from '../programs/secrets/code.ts';
import { asScript } from './source-digest.ts';
import { searchCode } from './source/search.ts';
import { traceCode } from './source/trace.ts';
import type { Code } from './source/types.ts';

/** Follows Python and JavaScript, and searches any other language. `call` holds the code's own arguments. */
export function checkCode(code: Code, interpreter: Interpreter | undefined, call: ShellCall, context: Context): void {
  const language = findLanguage(code, interpreter);
  const check = () =>
    language ? traceCode(code, language, call, context) : searchCode(code, interpreter, call, context);
  checkPrintedSecrets(code.text, call, context);
  if (code.path === undefined) {
    check();
  } else {
    asScript(code.path, call.words, context, check);
  }
}

function findLanguage({ path }: Code, interpreter: Interpreter | undefined): ScriptLanguage | undefined {
  if (interpreter?.extension === '.js') {
    return 'javascript';
  }
  return interpreter?.extension === '.py' || path?.endsWith('.py') ? 'python' : undefined;
}
