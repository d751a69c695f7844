import { runDeclaration } from './builtins/declare.ts';
import { findBuiltin } from './builtins/index.ts';
import { toCall } from './call.ts';
import { settleDoubts, toAnalysis } from './conclude.ts';
import type { Context, Shell } from './context.ts';
import { createFindings } from './findings.ts';
import { admit, checkSize, LimitError } from './limits.ts';
import { runStartupVariables } from './programs/startup.ts';
import { shellReason } from './reasons.ts';
import { setEnvironment } from './run/environment.ts';
import { callFunction } from './run/functions.ts';
import { recall } from './run/history.ts';
import { runLeftovers } from './run/leftovers.ts';
import { startProgram } from './run/start.ts';
import { capture, finishShell, inSubshell } from './run/subshells.ts';
import { runScript, runText, runUnit } from './run/text.ts';
import { begin } from './session.ts';
import { Store } from './state/store.ts';
import { setArguments } from './state/variables.ts';
import type { Analysis, AnalysisOptions } from './types.ts';
import { withoutHoles } from './values/holes.ts';
import { literal, unknown } from './values/value.ts';

const SHELL: Shell = {
  runProgram: (words, place, context) => startProgram(toCall(words, place), context),
  runText,
  runUnit,
  runScript,
  findBuiltin,
  runDeclaration,
  callFunction,
  inSubshell,
  capture,
  setEnvironment,
};

/** Finds every program that a shell command may start. It runs nothing and never throws. */
export function analyze(command: string, options: AnalysisOptions): Analysis {
  begin(options);
  const findings = createFindings();
  try {
    checkSize(command.length);
    admit(command.length);
    interpret(createContext(withoutHoles(command), { options, findings, store: new Store() }));
    settleDoubts(findings);
  } catch (error) {
    // Any other error's message could quote the command.
    const reason = error instanceof LimitError ? error.reason : shellReason('crashed');
    findings.blindSpots.push({ reason, source: { line: 1, column: 1 } });
  }
  return toAnalysis(findings);
}

function createContext(text: string, session: Context['session']): Context {
  return {
    shell: SHELL,
    session,
    store: session.store,
    unit: { text, marks: [{ start: 0, end: text.length, from: 0, to: text.length, exact: true }] },
    streams: {},
    dialect: session.options.shell ?? 'bash',
    via: [],
    elsewhere: session.options.elsewhere ?? false,
    remote: session.options.elsewhere ?? false,
    remoteOutput: undefined,
    repeated: false,
    background: false,
    inStartupFile: false,
    skimming: false,
    unrolled: 1,
    process: 0,
    barrier: 0,
    exits: [],
    traps: [],
    returns: undefined,
    loop: undefined,
    frame: undefined,
    expanding: [],
    keepsStreams: false,
  };
}

function interpret(context: Context): void {
  const { env, interactive } = context.session.options;
  const place = { unit: context.unit, position: 0 };
  setArguments([{ ...unknown({ typed: '$@', origin: 'inherited' }), splits: true }], context);
  if (env) {
    for (const [name, value] of Object.entries(env)) {
      admit(value.length);
      setEnvironment(name, literal(withoutHoles(value)), place, context);
    }
    runStartupVariables(place, context);
  }
  if (interactive?.history) {
    recall(interactive.history, context);
  }
  const start = context.store.point;
  runUnit(context);
  if (interactive) {
    runLeftovers(start, place, context);
  }
  finishShell(context);
  for (const read of context.session.lastReaders ?? []) {
    read();
  }
}
