import type { Context, Session, Status } from '../context.ts';
import { evaluateSource } from '../expand/arithmetic.ts';
import { nested, spend } from '../limits.ts';
import { mayJump } from '../state/jumps.ts';
import type { Point } from '../state/store.ts';
import type { AndOr, CompoundList, If, Pipeline, PipelineNode, Statement } from '../syntax/parse.ts';
import { anyText, type Value } from '../values/value.ts';
import { runCase } from './case.ts';
import { runCommand } from './command.ts';
import { runTest, trustsConditions } from './conditions.ts';
import { defineFunction } from './functions.ts';
import { runArithmeticFor, runFor, runWhile } from './loops.ts';
import { withRedirections } from './redirections.ts';
import { capture, inSubshell } from './subshells.ts';

export function runStatements(statements: readonly Statement[], context: Context): Status {
  let status: Status = true;
  for (const statement of statements) {
    if (!context.store.reachable) {
      break;
    }
    status = runStatement(statement, context);
  }
  return status;
}

export function runStatement({ command, background }: Statement, context: Context): Status {
  const { session } = context;
  const waiting = session.readers;
  session.readers = undefined;
  const status = background ? runInBackground(command, context) : run(command, context);
  const readers = session.readers as typeof waiting;
  session.readers = waiting;
  if (readers) {
    const { reachable } = context.store;
    context.store.reachable = true;
    for (const read of readers) {
      read();
    }
    context.store.reachable = reachable;
  }
  return trustsConditions(context) ? status : undefined;
}

// What follows may come before or after the job writes its files.
function runInBackground(command: Statement['command'], context: Context): undefined {
  const { store } = context;
  const start = store.point;
  inSubshell({ ...context, background: true }, (inner) => run(command, inner));
  store.resume([start, store.point]);
}

export function run(node: PipelineNode | AndOr | CompoundList, context: Context): Status {
  spend(1);
  return node.type === 'Command' ? runCommand(node, context) : nested(() => runCompound(node, context));
}

function runCompound(
  node: Exclude<PipelineNode | AndOr | CompoundList, { type: 'Command' }>,
  context: Context,
): Status {
  switch (node.type) {
    case 'AndOr':
      return runAndOr(node, context);
    case 'Pipeline':
      return runPipeline(node, context);
    case 'CompoundList':
      return runStatements(node.commands, context);
    case 'BraceGroup':
      return runStatements(node.body.commands, context);
    case 'Subshell':
      return inSubshell(context, (inner) => runStatements(node.body.commands, inner));
    case 'Coproc':
      return inSubshell(
        { ...context, background: true, streams: { 0: { contents: [anyText()] } } },
        (inner) => void run(node.body, inner),
      );
    case 'Redirected':
      return withRedirections(node.redirects, context, (inner) => run(node.command, inner));
    case 'If':
      return runIf(node, context);
    case 'Case':
      return runCase(node, context);
    case 'For':
    case 'Select':
      return runFor(node, context);
    case 'While':
      return runWhile(node, context);
    case 'ArithmeticFor':
      return runArithmeticFor(node, context);
    case 'Function':
      return defineFunction(node, context);
    case 'TestCommand':
      return runTest(node.expression, context);
    case 'ArithmeticCommand':
      evaluateSource({ pos: node.pos + 2, end: node.pos + 2 + node.body.length }, context);
      return undefined;
  }
}

// The paths that have succeeded so far and those that have failed are kept apart, so `a && x=1 || x=2` always sets x.
function runAndOr({ commands, operators }: AndOr, context: Context): Status {
  const { store } = context;
  let succeeded: Point[] = [];
  let failed: Point[] = [];
  for (const [index, command] of commands.entries()) {
    if (operators[index - 1] === '&&') {
      store.resume(succeeded);
      succeeded = [];
    } else if (index > 0) {
      store.resume(failed);
      failed = [];
    }
    const result = store.reachable ? run(command, context) : undefined;
    const status = trustsConditions(context) ? result : undefined;
    const outcome = takeOutcome(command, context);
    if (store.reachable && status !== false) {
      succeeded.push(outcome?.succeeded ?? store.point);
    }
    if (store.reachable && status !== true) {
      failed.push(outcome?.failed ?? store.point);
    }
  }
  store.resume([...succeeded, ...failed].toSorted((left, right) => left - right));
  return succeeded.length > 0 && failed.length > 0 ? undefined : succeeded.length > 0;
}

function takeOutcome(node: PipelineNode, { session, unit }: Context): Session['outcome'] {
  const { outcome } = session;
  session.outcome = undefined;
  const isOwn = node.type === 'Command' && outcome?.place.unit === unit && outcome.place.position === node.name?.pos;
  return isOwn ? outcome : undefined;
}

function runPipeline({ commands, prefixes }: Pipeline, context: Context): Status {
  if (commands.length === 1) {
    const status = run(commands[0]!, context);
    const negations = prefixes.filter(({ type }) => type === 'Negation').length;
    return status === undefined || negations % 2 === 0 ? status : !status;
  }
  let contents: Value[] | undefined;
  for (const [index, command] of commands.entries()) {
    const stage = contents ? { ...context, streams: { ...context.streams, 0: { contents } } } : context;
    if (index < commands.length - 1) {
      contents = capture(stage, (inner) => run(command, inner));
    } else {
      runLastStage(command, stage);
    }
  }
  return undefined;
}

// zsh runs it in the shell itself, as bash does with `lastpipe`.
function runLastStage(command: PipelineNode, context: Context): void {
  const isZsh = context.dialect === 'zsh';
  let jumps = false;
  const runStage = (inner: Context): Status => {
    const status = run(command, inner);
    jumps = inner.exits.length > 0;
    return status;
  };
  inSubshell(context, runStage, isZsh || context.session.unusual);
  if (isZsh && jumps) {
    mayJump(context);
  }
}

function runIf(node: If, context: Context): undefined {
  const { store } = context;
  const ends: Point[] = [];
  for (const branch of [node, ...node.elif]) {
    const status = runStatements(branch.clause.commands, context);
    const otherwise: Point[] = [];
    if (status !== true) {
      store.park(otherwise);
    }
    if (status !== false) {
      runStatements(branch.then.commands, context);
      store.park(ends);
    }
    store.resume(otherwise);
  }
  runStatements(node.else?.commands ?? [], context);
  store.rejoin(ends);
}
