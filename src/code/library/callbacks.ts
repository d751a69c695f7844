// Functions that a library calls for the script: later, with some arguments fixed, or as a subcommand.
import { isKnown } from '../gaps.ts';
import { callLater, postpone } from '../run/later.ts';
import { run } from '../run/state.ts';
import { ANY_ARGUMENTS, argument, first, passing } from '../values/arguments.ts';
import { itemsOf, textsOf } from '../values/convert.ts';
import type { CallArguments, Outside, Value } from '../values/types.ts';
import { gather, is, only, present } from '../values/value.ts';
import { handOver } from './hand-over.ts';
import { native } from './table.ts';

/** A function with some of its arguments given already. */
export function partial(callee: Value, early: CallArguments): Value {
  return native((late) =>
    run.invoke(callee, {
      ...late,
      slots: [...early.slots, ...late.slots],
      named: new Map([...(early.named ?? []), ...(late.named ?? [])]),
      more: early.more ?? late.more,
    }),
  );
}

/** Calls the argument at `index` later, with the arguments that follow it. */
export function callRest(given: CallArguments, index: number, skipped = 0): Value {
  const passed = { ...given, slots: given.slots.slice(index + 1 + skipped), isAwaited: true, isNew: false };
  return callLater(() => run.invoke(argument(given, index), passed), false);
}

/** Calls what is given to a promise's `then`. */
export function settle(callback: Value, passed: Value): Value {
  return callLater(() => run.invoke(present(callback), { ...passing(passed), isAwaited: true }), false);
}

// These call a function only when the script does.
const PASSIVE_DECORATOR =
  /^(?:functools|contextlib|abc|typing|dataclasses|tenacity|retrying|backoff)\.|^click\.(?:argument|\w*option|pass_)/;

/** A library's decorator is taken to keep the function, and perhaps to call it. A `command` has its arguments third. */
export function decorate(given: CallArguments): Value {
  const subject = argument(given, 1);
  return gather(first(given), (decorator) => {
    const isFollowed = is(decorator, 'closure') || is(decorator, 'thing') || is(decorator, 'native');
    if (isFollowed || (is(decorator, 'outside') && run.library.knows(decorator.path))) {
      return run.invoke([decorator], passing(subject));
    }
    if (!is(decorator, 'outside') || !PASSIVE_DECORATOR.test(decorator.path)) {
      registerCommand(subject, given.slots.length > 2 ? listCommandNames(subject, argument(given, 2)) : []);
    }
    return subject;
  });
}

/** The names that are stated, and those that click and Typer make of the function's own. */
function listCommandNames(subject: Value, stated: Value): string[] {
  const own = only(subject, 'closure').flatMap(({ node }) => [node.name, node.name.replace(/_(?:command|cmd)$/, '')]);
  return [
    ...itemsOf(present(stated)).filter((atom) => typeof atom === 'string'),
    ...own,
    ...own.map((name) => name.replaceAll('_', '-').toLowerCase()),
  ];
}

/** commander's `program.command('list').action(callback)`. Returns whether the call was that. */
export function registerAction(given: CallArguments, outside: Outside): boolean {
  const names: string[] = [];
  let made = outside.name === 'action' && outside.path.startsWith('commander.') ? outside.parent : undefined;
  for (; made && made.parent?.name !== 'command'; made = made.parent) {
    names.push(...(made.given && made.parent?.name.startsWith('alias') ? textsOf(first(made.given)) : []));
  }
  if (made?.given) {
    registerCommand(first(given), [...names, ...textsOf(first(made.given)).map((usage) => usage.split(' ')[0]!)]);
  }
  return made?.given !== undefined;
}

/** Notes a subcommand. It runs at the end, unless the script has called it or the arguments plainly select another. */
function registerCommand(callback: Value, names: readonly string[]): void {
  names.forEach((name) => run.commands.add(name));
  const words = run.launch.arguments.map(({ text }) => text);
  const isSkipped = () =>
    names.length > 0 &&
    isKnown(names.join('')) &&
    run.commands.has(words[0] ?? '') &&
    !names.some((name) => words.includes(name));
  for (const closure of only(callback, 'closure')) {
    postpone(
      () => !closure.shared.isCalled && !isSkipped(),
      () => handOver(run.invoke([closure], { ...ANY_ARGUMENTS, isAwaited: true })),
    );
  }
}
