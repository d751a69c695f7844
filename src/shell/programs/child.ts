import type { Context } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { setArguments } from '../state/variables.ts';
import { joinBindings } from '../state/cells.ts';
import { setFolders, unknownFolder } from '../state/folders.ts';
import { SHARED } from '../state/store.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { guardedNames, readGlimpse } from '../values/mentions.ts';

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
  context.shell.inSubshell(outer, (inner) => {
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

/**
 * Follows text that a tool such as make rewrites before a shell gets it. The guarded calls in it are only a guess, so
 * they become blind spots.
 */
export function asGuess(reason: string, place: CodePlace, context: Context, action: () => void): void {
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
