import { lazily } from '../../text/lazily.ts';
import { byEachName } from '../../text/lists.ts';
import type { Context, Handler, ShellCall, Status } from '../context.ts';
import { printPaths } from '../programs/output.ts';
import { runText } from '../run/text.ts';
import { mayFail } from '../state/choices.ts';
import { mayJump } from '../state/jumps.ts';
import type { Point } from '../state/store.ts';
import { forgetVariables, setList } from '../state/variables.ts';
import { hasOption, optionValues, readOptions } from '../values/options.ts';
import { joinValues, literal, slice } from '../values/value.ts';
import { runDeclarationCall } from './declare.ts';
import { evaluateWords } from './flow.ts';
import { assignNamed, mapfile, read } from './input.ts';
import { set } from './parameters.ts';
import { echo, printf } from './print.ts';

/** The builtins that only one of bash and zsh has, or that take other options in each. */
export const zshBuiltins = lazily(() =>
  byEachName<Handler>({
    print,
    read: readWithPrompt,
    'mapfile readarray': (call, context) => mayFail(context, () => mapfile(call, context)),
    set: setArray,
    eval: evaluateUntilError,
    emulate,
    whence: (call, context) => printPaths({ ...call, words: readOptions(call.words).operands }, context),
    integer: (call, context) =>
      runDeclarationCall({ ...call, program: 'declare', words: [literal('-i'), ...call.words] }, context),
    'zparseopts vared getln': (_call, context) => void forgetVariables(context),
  }),
);

function print(call: ShellCall, context: Context): Status {
  const parsed = readOptions(call.words, '-f -u -v');
  const [template] = optionValues(parsed, '-f');
  const text = joinValues(parsed.operands, hasOption(parsed, '-l') ? '\n' : ' ');
  const [name] = optionValues(parsed, '-v');
  if (template) {
    return printf({ ...call, words: [...(name ? [literal('-v'), name] : []), template, ...parsed.operands] }, context);
  }
  if (name) {
    assignNamed(name, [text], call.place, context);
    return undefined;
  }
  return echo({ ...call, program: 'echo', words: hasOption(parsed, '-n') ? [literal('-n'), text] : [text] }, context);
}

// `read -A list`, and `read 'name?Prompt'`. Some of bash's options are errors.
function readWithPrompt(call: ShellCall, context: Context): Status {
  const words = call.words.map((word) =>
    word.text[0] === '-'
      ? literal(word.text.replace(/A(\w*)/, '$1a'))
      : slice(word, 0, /^\w+(?=\?)/.exec(word.text)?.[0].length),
  );
  const isBashOnly = call.words.some(({ text }) => /^-[rs]*[aiNp]/.test(text));
  return isBashOnly ? mayFail(context, () => read({ ...call, words }, context)) : read({ ...call, words }, context);
}

function setArray(call: ShellCall, context: Context): Status {
  const [option, name, ...items] = call.words;
  return option?.text === '-A' && name ? void setList(name.text, [items], context) : set(call, context);
}

// An error ends only the `eval`. A `return` in it ends there too, and then goes on outwards.
function evaluateUntilError(call: ShellCall, context: Context): Status {
  const { store } = context;
  const returns: Point[] = [];
  const status = evaluateWords(call, { ...context, returns });
  if (returns.length === 0) {
    return status;
  }
  store.rejoin(returns);
  mayJump(context);
  return undefined;
}

function emulate({ words, place }: ShellCall, context: Context): undefined {
  for (const code of optionValues(readOptions(words, '-c -o', Infinity), '-c')) {
    runText(code, 'emulate', place, context);
  }
}
