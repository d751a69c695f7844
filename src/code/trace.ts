import { library } from './library/library.ts';
import { openModule } from './modules/load.ts';
import { runNodeScript } from './modules/node.ts';
import { runPythonModule, runPythonScript } from './modules/python.ts';
import { invoke } from './run/calls.ts';
import { maybe, replay } from './run/cells.ts';
import { evaluate } from './run/evaluate.ts';
import { run, setRun, TraceLimitError } from './run/state.ts';
import type { Deed, Launch, Script, Trace } from './types.ts';
import { entriesOf } from './values/containers.ts';
import type { Thing } from './values/types.ts';
import { is, NONE } from './values/value.ts';

/** What a Python or JavaScript program may do: the programs, SDK calls and requests, and where it cannot be told. */
export function trace(launch: Launch): Trace {
  setRun({
    launch,
    evaluate,
    invoke,
    library,
    steps: 0,
    isOrdinary: launch.pointsToCloud?.('') === false,
    clock: 0,
    restless: 0,
    isAlive: true,
    trail: [],
    history: [],
    arrivals: [],
    watches: [],
    frames: [],
    postponed: [],
    escaped: new Map(),
    handing: new Map(),
    globals: { kind: 'outside', path: '', name: '', depth: 0 },
    modules: new Map(),
    loaded: new Map(),
    process: new Map(),
    deeds: new Map(),
    sdks: new Set(),
    settings: [],
    commands: new Set(),
    files: [],
  });
  try {
    const limits = follow(launch);
    const sources = [...run.modules.values()].map(({ script, program }) => ({ ...script, strings: program.strings }));
    return { deeds: [...run.deeds.values(), ...limits], sources, sdks: [...run.sdks] };
  } finally {
    launch.shared.steps += run.steps;
    setRun(undefined);
  }
}

function follow({ language, main, callsAll, isDoubted }: Launch): Deed[] {
  try {
    const module =
      typeof main === 'string'
        ? runPythonModule(main)
        : language === 'python'
          ? runPythonScript(main, '__main__', true)
          : runNodeScript(main, true);
    if (module && (callsAll || isDoubted) && typeof main !== 'string') {
      callDefinitions(module, main, callsAll === true);
    }
    runPostponed();
    return [];
  } catch (error) {
    // Code that nests deeply enough overflows the stack.
    if (!(error instanceof TraceLimitError || error instanceof RangeError)) {
      throw error;
    }
    return [{ kind: 'gap', gap: 'limit', path: typeof main === 'string' ? undefined : main.path, offset: 0 }];
  }
}

function callDefinitions(module: Thing, script: Script, isEvery: boolean): void {
  run.frames = [{ result: NONE, scope: { cells: module.fields, parent: undefined, module: openModule(script) } }];
  const code = script.text.replaceAll(/^[ \t]*(?:#|\/\/).*/gm, '');
  for (const [name, value] of entriesOf(module)) {
    const unused = value.filter((atom) =>
      is(atom, 'closure')
        ? !atom.shared.isCalled && atom.scope.module.script.path === script.path
        : isEvery && is(atom, 'thing') && atom.role === 'class',
    );
    library.escape(
      unused.length > 0 && (isEvery || code.split(/[^\w$]+/).filter((word) => word === name).length > 1)
        ? unused
        : NONE,
    );
  }
}

// These may run at any moment, so they see every value that a variable ever had.
function runPostponed(): void {
  let replayed = 0;
  for (const { isDue, call } of run.postponed) {
    if (isDue()) {
      replay(replayed);
      replayed = run.history.length;
      maybe(() => (call(), NONE));
    }
  }
}
