import type { Context } from '../context.ts';
import { recordAssignment, recordBlindSpot } from '../findings.ts';
import { runHook } from '../run/hooks.ts';
import { FUNCTION, setArguments } from '../run/functions.ts';
import { inSubshell } from '../run/subshells.ts';
import { runText } from '../run/text.ts';
import { joinBindings } from '../state/cells.ts';
import { setFolders, unknownFolder } from '../state/folders.ts';
import { SHARED } from '../state/store.ts';
import { setBinding } from '../state/variables.ts';
import type { Place } from '../syntax/unit.ts';
import { guardedNames, readGlimpse } from '../values/mentions.ts';
import { concat, literal } from '../values/value.ts';
import type { Value } from '../values/value.ts';

type Child = {
  /** The name that goes into `via`. */
  name: string;
  place?: 'user' | 'remote' | undefined;
  /** It gets none of the parent's variables. */
  clears?: boolean;
  repeated?: boolean | undefined;
  dialect?: Context['dialect'];
};

/** Runs something in a new process, which sees only what is exported. */
export function inChild(child: Child, context: Context, action: (inner: Context) => unknown): undefined {
  const { store } = context;
  const start = store.point;
  const process = context.process + 1;
  const outer: Context = {
    ...context,
    process,
    barrier: child.clears ? process : context.barrier,
    via: context.via.at(-1) === child.name ? context.via : [...context.via, child.name],
    elsewhere: context.elsewhere || child.place !== undefined,
    remote: context.remote || child.place === 'remote',
    remoteOutput: child.place === 'remote' ? context.streams[1]?.key : context.remoteOutput,
    repeated: context.repeated || child.repeated === true,
    dialect: child.dialect ?? context.dialect,
    returns: undefined,
    frame: undefined,
  };
  inSubshell(outer, (inner) => {
    setArguments([], inner);
    if (child.place === 'remote') {
      setFolders([unknownFolder()], inner);
    }
    action(inner);
    return undefined;
  });
  // What was written on another machine leaves the local file of that name as it was.
  for (const [key, old] of child.place === 'remote' ? store.before(start) : []) {
    if (key[0] === SHARED && key !== context.streams[1]?.key) {
      store.set(key, joinBindings(old, store.get(key)));
    }
  }
  return undefined;
}

/** Sets a variable from outside the shell, as `env` does. */
export function setEnvironment(name: string, value: Value, place: Place, context: Context): void {
  const { store, process } = context;
  const functionName = /^BASH_FUNC_(.+)%%$/.exec(name)?.[1];
  if (functionName) {
    runText(concat(literal(`${functionName} `), value), 'env', place, context);
    const key = FUNCTION + functionName;
    store.set(
      key,
      store.get(key).map((cell) => (cell.definition ? { ...cell, attributes: 'x' } : cell)),
    );
  } else if (/^\w+$/.test(name) && name !== 'IFS') {
    recordAssignment(name, value, context);
    setBinding(name, [{ items: [{ text: value.text, marks: value.marks }], attributes: 'x', process }], context);
    runHook(name, [value], place.position, context);
  }
}

/**
 * Follows text that a tool such as make rewrites before a shell gets it. The guarded calls in it are only a guess, so
 * they become blind spots.
 */
export function asGuess(reason: string, place: Place, context: Context, action: () => void): void {
  const { invocations } = context.session.findings;
  const start = invocations.length;
  action();
  for (const invocation of invocations.splice(start)) {
    const { program } = invocation;
    if (guardedNames().includes(program)) {
      const { glimpse } = readGlimpse(invocation.arguments.map(({ value }) => value ?? '$'));
      // An option's value may be a secret from the command, which redaction must still find.
      for (const [index, value] of invocation.arguments.entries()) {
        const option = invocation.arguments[index - 1]?.value;
        if (option?.startsWith('--') && value.spans.length > 0) {
          context.session.findings.assignments.push({ name: option.slice(2), value });
        }
      }
      recordBlindSpot(reason, { program, glimpse, call: true, leading: true }, place, context);
    } else {
      invocations.push(invocation);
    }
  }
}
