import { createCell, enclose, lastingly, replay } from '../run/cells.ts';
import { add } from '../run/deeds.ts';
import { LIMITS, run, TraceLimitError } from '../run/state.ts';
import type { Frame } from '../run/state.ts';
import { parse } from '../syntax/parse.ts';
import type { Script } from '../types.ts';
import { createThing } from '../values/containers.ts';
import type { Module, Bindings, Thing, Value } from '../values/types.ts';
import { NONE } from '../values/value.ts';

/** Parses a source once, and counts it among what was read. */
export function openModule(given: Script): Module {
  const key = given.path ?? `\0${given.text}`;
  let module = run.modules.get(key);
  if (!module) {
    // What is imported through `sys.path` turns up only now.
    run.isOrdinary &&= !run.launch.pointsToCloud!(given.text);
    const script = { ...given, text: given.text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n') };
    if (
      [...run.modules.values()].reduce((size, each) => size + each.script.text.length, script.text.length) >
      (run.isOrdinary ? LIMITS.ordinarySize : LIMITS.size)
    ) {
      throw new TraceLimitError();
    }
    module = { script, program: parse(script.text, run.launch.language, script.path), stars: [] };
    run.modules.set(key, module);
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
    add({ kind: 'gap', gap: 'syntax', path: script.path, offset: error });
  }
  const execute = () => {
    const from = run.history.length;
    names.forEach((name) => scope.cells.set(name, createCell(NONE)));
    Object.entries(own()).forEach(([name, value]) => scope.cells.set(name, createCell(value)));
    const frame: Frame = { result: NONE, scope };
    run.frames.push(frame);
    enclose(undefined, (target) => {
      frame.returns = target;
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
