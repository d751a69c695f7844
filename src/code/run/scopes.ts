import type { Bindings, Cell, Value } from '../values/types.ts';
import { NONE } from '../values/value.ts';
import { createCell } from './cells.ts';
import { spend } from './state.ts';

export function createScope(parent: Bindings, names: readonly string[]): Bindings {
  const scope: Bindings = { cells: new Map(), parent, module: parent.module, isCaptured: false, isDead: false };
  spend(names.length / 4);
  names.forEach((name) => declare(scope, name, NONE));
  return scope;
}

export function declare(scope: Bindings, name: string, value: Value): void {
  scope.cells.set(name, createCell(value, undefined, scope));
}

export function moduleScope(scope: Bindings): Bindings {
  return scope.parent ? moduleScope(scope.parent) : scope;
}

export function findCell(name: string, scope: Bindings | undefined): Cell | undefined {
  for (let around = scope; around; around = around.parent) {
    const cell = around.cells.get(name);
    // In a class's body, a name that is not yet assigned is the outer one.
    if (cell && !(around.isClass && cell.value.length === 0)) {
      return cell;
    }
  }
  return undefined;
}
