import { groupBy } from '../text/group.ts';
import { library } from './library/library.ts';
import { openModule } from './modules/load.ts';
import { runNodeScript } from './modules/node.ts';
import { runPythonModule, runPythonScript } from './modules/python.ts';
import { invoke } from './run/calls.ts';
import { evaluate } from './run/evaluate.ts';
import { runPostponed } from './run/later.ts';
import { LIMITS, run, setRun, TraceLimitError } from './run/state.ts';
import type { Deed, Launch, Script, Trace } from './types.ts';
import { entriesOf } from './values/things.ts';
import type { Atom, Thing } from './values/types.ts';
import { is, NONE } from './values/value.ts';

/** What a Python or JavaScript program may do: the programs, SDK calls and requests, and where it cannot be told. */
export function trace(launch: Launch): Trace {
  setRun({
    launch,
    evaluate,
    invoke,
    library,
    steps: 0,
    progressAt: 0,
    patience: LIMITS.idleSteps,
    reached: new Set(),
    isOrdinary: !launch.pointsToCloud(''),
    clock: 0,
    restless: 0,
    isAlive: true,
    trail: [],
    history: [],
    arrivals: [],
    watches: [],
    frames: [],
    postponed: [],
    handedOver: new Map(),
    handing: new Map(),
    globals: { kind: 'outside', path: '', name: '', depth: 0 },
    modules: new Map(),
    loaded: new Map(),
    process: new Map(),
    deeds: new Map(),
    sdks: new Set(),
    sdkSettings: [],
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

/** Returns the obstacle of a limit, if one was reached. */
function follow({ language, main, callsAll, isExhaustive }: Launch): Deed[] {
  try {
    if (typeof main === 'string') {
      runPythonModule(main);
    } else {
      const module = language === 'python' ? runPythonScript(main, '__main__', true) : runNodeScript(main, true);
      if (callsAll || isExhaustive) {
        callDefinitions(module, main, callsAll === true);
      }
    }
    runPostponed();
    return [];
  } catch (error) {
    // Code that nests deeply enough overflows the stack.
    if (!(error instanceof TraceLimitError || error instanceof RangeError)) {
      throw error;
    }
    return [{ kind: 'obstacle', obstacle: 'limit', path: typeof main === 'string' ? undefined : main.path, offset: 0 }];
  }
}

/** Calls what the main script defines and has not called: all of it, or else the functions that it names again. */
function callDefinitions(module: Thing, script: Script, isEvery: boolean): void {
  run.frames = [{ result: NONE, scope: { cells: module.fields, parent: undefined, module: openModule(script) } }];
  const words = script.text.replaceAll(/^[ \t]*(?:#|\/\/).*/gm, '').split(/[^\w$]+/);
  const uses = groupBy(words, (word) => word);
  const isUnused = (atom: Atom) =>
    is(atom, 'closure')
      ? !atom.shared.isCalled && atom.scope.module.script.path === script.path
      : isEvery && is(atom, 'thing') && atom.role === 'class';
  for (const [name, value] of entriesOf(module)) {
    if (isEvery || (uses.get(name)?.length ?? 0) > 1) {
      library.handOver(value.filter(isUnused));
    }
  }
}
