import { toCall } from '../call.ts';
import type { Context, ShellCall, Status } from '../context.ts';
import { expandWords } from '../expand/words.ts';
import { ABSENT, type Binding, itemsOf, UNTOUCHED, withOrWithoutAttributes } from '../state/cells.ts';
import { forEachChoice } from '../state/choices.ts';
import { ALIAS, FUNCTION } from '../state/keys.ts';
import { setBinding, visible } from '../state/variables.ts';
import { type Assignment, asWord, type Command, type Word } from '../syntax/parse.ts';
import { literal, type Value } from '../values/value.ts';
import { expandAlias, runInheritedAlias } from './aliases.ts';
import { assign, expandAssignment } from './assignments.ts';
import { callFunction } from './functions.ts';
import { withRedirections } from './redirections.ts';
import { startProgram } from './start.ts';

const DECLARATIONS = new Set(['declare', 'typeset', 'local', 'export', 'readonly']);

export function runCommand(node: Command, context: Context): Status {
  const aliases = node.name && context.session.hasAliases ? visible(ALIAS + node.name.text, context) : ABSENT;
  if (aliases.every(({ items }) => items.length === 0) || context.expanding.includes(node.name!.text)) {
    return runUnaliased(node, context);
  }
  // Whether the shell expands aliases depends on its options, so both readings are followed.
  const texts = [undefined, ...itemsOf(aliases)];
  return forEachChoice(texts, context, (text) =>
    text ? expandAlias(node, text, context) : runUnaliased(node, context),
  );
}

function runUnaliased(node: Command, context: Context): Status {
  const { name, redirects } = node;
  const place = { unit: context.unit, position: name?.pos ?? node.pos };
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  const redirected = (action: (inner: Context) => Status) =>
    redirects.length === 0 ? action(context) : withRedirections(redirects, context, action);

  if (name && DECLARATIONS.has(name.text) && visible(FUNCTION + name.text, context)[0] === UNTOUCHED) {
    return redirected((inner) =>
      withTemporary(assignments, name.text, inner, () =>
        inner.shell.runDeclaration(name.text, node.args, place, inner),
      ),
    );
  }
  // To zsh, redirections alone mean `cat`.
  const isCat =
    context.dialect === 'zsh' && assignments.length === 0 && redirects.some(({ operator }) => operator[0] === '<');
  const lists = name ? expandWords(toWords(name, node.args), context) : [isCat ? [literal('cat')] : []];
  return forEachChoice(context.dialect === 'zsh' ? withoutUnsplitNames(lists) : lists, context, (words) => {
    if (words.length > 0) {
      return redirected((inner) =>
        withTemporary(assignments, words[0]!.text, inner, () => dispatch(toCall(words, place), inner)),
      );
    }
    for (const assignment of assignments) {
      assign(expandAssignment(assignment, context), context);
    }
    return redirected(() => (name || assignments.some(({ text }) => /[(`]/.test(text)) ? undefined : true));
  });
}

// Where a variable may or may not be split, a program's name with spaces in it finds nothing.
function withoutUnsplitNames(lists: Value[][]): Value[][] {
  const split = lists.filter(([name]) => !/^\S+ (?!.*\/)/.test(name?.text ?? ''));
  return split.length > 0 ? split : lists;
}

// This runs for every command, and a loop is quicker than `map` and a spread.
function toWords(name: Word, rest: Command['args']): Word[] {
  const words = [name];
  for (const argument of rest) {
    words.push(asWord(argument));
  }
  return words;
}

// In a POSIX shell, assignments before these last.
const SPECIAL_BUILTINS = /^(?:[:.]|source|eval|exec|export|readonly|set|shift|times|trap|unset)$/;

function withTemporary(
  assignments: readonly Assignment[],
  command: string,
  context: Context,
  action: () => Status,
): Status {
  if (assignments.length === 0) {
    return action();
  }
  const saved = new Map<string, Binding>();
  for (const assignment of assignments) {
    const unexpanded = context.store.point;
    const expanded = expandAssignment(assignment, context);
    // Before a program, zsh expands it in the child, so `${x:=y}` does not last.
    if (context.dialect === 'zsh') {
      context.store.revert(unexpanded, true);
    }
    // Whether `declare -u` and the like apply to a temporary value depends on the command.
    const binding = context.store.get(assignment.name);
    saved.set(assignment.name, saved.get(assignment.name) ?? binding);
    context.store.set(assignment.name, withOrWithoutAttributes(binding));
    assign(expanded, context);
    exportVariable(assignment.name, context);
  }
  const start = context.store.point;
  const status = action();
  const changed = context.store.before(start);
  const mayLast = SPECIAL_BUILTINS.test(command) && (context.dialect !== 'bash' || context.session.unusual);
  for (const [name, binding] of saved) {
    // What the command itself assigns to the name may outlast it.
    const lasts = mayLast || changed.has(name);
    context.store.set(name, lasts ? [...new Set([...binding, ...context.store.get(name)])] : binding);
  }
  return status;
}

function exportVariable(name: string, context: Context): void {
  const binding = visible(name, context);
  const exported = binding.map((cell) =>
    cell === UNTOUCHED || cell.attributes.includes('x') ? cell : { ...cell, attributes: `${cell.attributes}x` },
  );
  setBinding(name, exported, context);
}

function dispatch(call: ShellCall, context: Context): Status {
  const functions = visible(FUNCTION + call.name.text, context);
  runInheritedAlias(call, context);
  return forEachChoice(functions, context, ({ definition }) =>
    definition ? callFunction(definition, call, context) : runBuiltinOrProgram(call, context),
  );
}

export function runBuiltinOrProgram(call: ShellCall, context: Context): Status {
  const builtin = context.shell.findBuiltin(call.name.text, context.dialect);
  if (!builtin) {
    return startProgram(call, context);
  }
  // `enable -n` makes a builtin's name find a program, or nothing.
  return context.session.mayLackBuiltins
    ? forEachChoice([builtin, () => undefined], context, (handler) => handler(call, context))
    : builtin(call, context);
}
