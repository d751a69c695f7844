import path from 'node:path';
import { createCell, enclose, lastingly, replay } from '../run/cells.ts';
import { recordPlaced } from '../run/deeds.ts';
import { type Frame, frame, LIMITS, noteProgress, run, TraceLimitError } from '../run/state.ts';
import { parse } from '../syntax/parse.ts';
import type { Script } from '../types.ts';
import { createThing } from '../values/things.ts';
import type { Bindings, Module, Thing, Value } from '../values/types.ts';
import { NONE } from '../values/value.ts';

/** Parses a source once, and counts it among what was read. */
export function openModule(given: Script): Module {
  const key = given.path ?? `\0${given.text}`;
  let module = run.modules.get(key);
  if (!module) {
    // What is imported through `sys.path` turns up only now.
    run.isOrdinary &&= !run.launch.pointsToCloud(given.text);
    const script = { ...given, text: given.text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n') };
    const size = [...run.modules.values()].reduce((sum, each) => sum + each.script.text.length, script.text.length);
    if (size > (run.isOrdinary ? LIMITS.ordinarySize : LIMITS.size)) {
      throw new TraceLimitError();
    }
    module = { script, program: parse(script.text, run.launch.language, script.path), stars: new Set() };
    run.modules.set(key, module);
    noteProgress();
  }
  return module;
}

/** Runs a module's statements, unless that was done under this key. `own` gives the variables that it starts with. */
export function loadModule(key: string, script: Script, own: () => Record<string, Value>, isMain = false): Thing {
  const known = run.loaded.get(key);
  if (known) {
    return known;
  }
  const module = openModule(script);
  const { body, names, error } = module.program;
  const thing = createThing('module');
  const scope: Bindings = { cells: thing.fields, parent: undefined, module };
  run.loaded.set(key, thing);
  if (error !== undefined) {
    recordPlaced({ kind: 'obstacle', obstacle: 'syntax', path: script.path, offset: error });
  }
  const execute = () => {
    const from = run.history.length;
    names.forEach((name) => scope.cells.set(name, createCell(NONE)));
    Object.entries(own()).forEach(([name, value]) => scope.cells.set(name, createCell(value)));
    const top: Frame = { result: NONE, scope };
    run.frames.push(top);
    enclose(undefined, (target) => {
      top.returns = target;
      run.evaluate(body, scope);
    });
    run.frames.pop();
    // What a module defined before it failed is still there for whoever catches the error.
    if (!run.isAlive) {
      run.isAlive = true;
      replay(from);
    }
  };
  if (isMain) {
    execute();
  } else {
    lastingly(execute);
  }
  return thing;
}

/** The folder of the file that is running, from which its relative imports count. */
export function importerFolder(): string {
  const file = frame().scope.module.script.path;
  return file ? path.dirname(file) : run.launch.cwd;
}

export function mainModule(): Value {
  return [run.loaded.values().next().value];
}
