import type { Reason } from '../../model/reason.ts';
import type { Context } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { joinBindings } from '../state/cells.ts';
import { setFolders, unknownFolder } from '../state/folders.ts';
import { outlivesShell } from '../state/keys.ts';
import { ownValues, setArguments, setString } from '../state/variables.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { callTo, isGuarded, readGlimpse } from '../values/mentions.ts';
import { unknown, type Value } from '../values/value.ts';
import type { Wrapper } from './schema.ts';

type Child = {
  /** The name that goes into `via`. */
  name: string;
  /** As in grammars/wrappers.json. */
  where?: Wrapper['where'];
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
    elsewhere: context.elsewhere || child.where !== undefined,
    remote: context.remote || child.where === 'remote',
    remoteOutput: child.where === 'remote' ? context.streams[1]?.key : context.remoteOutput,
    repeated: context.repeated || child.repeated === true,
    dialect: child.dialect ?? context.dialect,
    returns: undefined,
    frame: undefined,
  };
  context.shell.inSubshell(outer, (inner) => {
    setArguments([], inner);
    if (child.where === 'remote') {
      setFolders([unknownFolder()], inner);
    }
    action(inner);
  });
  // What was written on another machine leaves the local file of that name as it was.
  for (const [key, old] of child.where === 'remote' ? store.before(start) : []) {
    if (outlivesShell(key) && key !== context.streams[1]?.key) {
      store.set(key, joinBindings(old, store.get(key)));
    }
  }
}

/** A tool that supplies variables may replace any that the command exported. */
export function forgetExports(context: Context): void {
  for (const name of context.store.exported) {
    const values = ownValues(name, context);
    if (values.length > 0) {
      setString(name, [...values, unknown({ typed: `$${name}`, origin: 'trusted' })], context);
    }
  }
}

/** Runs text as `/bin/sh` does for cron, make, npm and Python, whichever shell the user has. */
export function runInSh(code: Value, name: string, place: CodePlace, context: Context, words?: readonly Value[]): void {
  runInShell(code, name, place, { ...context, dialect: 'bash' }, words);
}

/** Runs text for a program that may start the user's own shell. */
export function runInShell(
  code: Value,
  name: string,
  place: CodePlace,
  context: Context,
  words: readonly Value[] = [],
): void {
  inChild({ name, dialect: context.dialect === 'zsh' ? 'zsh' : 'bash' }, context, (inner) => {
    setArguments(words, inner);
    context.shell.runText(code, name, place, inner);
  });
}

/**
 * Follows text that a tool such as make rewrites before a shell gets it. The guarded calls in it are only a guess, so
 * they become blind spots.
 */
export function asGuess(reason: Reason, place: CodePlace, context: Context, action: () => void): void {
  const { invocations } = context.session.findings;
  const start = invocations.length;
  action();
  for (const invocation of invocations.splice(start)) {
    const { program } = invocation;
    if (isGuarded(program)) {
      const { glimpse } = readGlimpse(invocation.arguments.map(({ value }) => value ?? '$'));
      // An option's value may be a secret from the command, which redaction must still find.
      for (const [index, value] of invocation.arguments.entries()) {
        const option = invocation.arguments[index - 1]?.value;
        if (option?.startsWith('--') && value.spans.length > 0) {
          context.session.findings.assignments.push({ name: option.slice(2), value });
        }
      }
      recordBlindSpot(reason, { ...callTo(program), glimpse }, place, context);
    } else {
      invocations.push(invocation);
    }
  }
}
