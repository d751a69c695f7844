// A test tells something of the variables in it, so that a check against a list of allowed names counts.
import { isKnown } from '../gaps.ts';
import { type CallNode, nameOf, type Node, type Operator } from '../syntax/form.ts';
import { areEqual, isTrue, itemsOf } from '../values/convert.ts';
import type { Bindings, Cell, Value } from '../values/types.ts';
import { gather, is, NONE } from '../values/value.ts';
import { put, read } from './cells.ts';
import { findCell } from './scopes.ts';
import { run } from './state.ts';

/** Narrows variables to the values for which a test holds, or fails. */
export function assume(test: Node, holds: boolean, scope: Bindings): void {
  if (test.kind === 'operator') {
    assumeOperator(test, holds, scope);
  } else if (test.kind !== 'call') {
    narrow(test, scope, (value) => value.filter((atom) => isTrue(atom) !== !holds));
  } else if (holds) {
    assumeIncluded(test, scope);
  }
}

function assumeOperator({ operator, left, right }: Operator, holds: boolean, scope: Bindings): void {
  if (operator === 'not') {
    assume(left, !holds, scope);
  } else if (operator === (holds ? 'and' : 'or') && isPure(right)) {
    assume(left, holds, scope);
    assume(right, holds, scope);
  } else if (operator === '==' && isPure(right)) {
    narrowTo(left, run.evaluate(right, scope), holds, scope);
  } else if (operator === 'in' && holds && isPure(right)) {
    const container = run.evaluate(right, scope);
    if (container.every((atom) => is(atom, 'list') || (is(atom, 'thing') && atom.role === 'record'))) {
      narrowTo(left, itemsOf(container), true, scope);
    }
  }
}

/** `names.includes(name)` or `names.has(name)`. */
function assumeIncluded({ callee, items }: CallNode, scope: Bindings): void {
  if (
    callee.kind === 'member' &&
    items.length === 1 &&
    /^(?:includes|has)$/.test(nameOf(callee) ?? '') &&
    isPure(callee)
  ) {
    const container = run.evaluate(callee.object, scope);
    if (container.every((atom) => is(atom, 'list'))) {
      narrowTo(items[0]!.value, itemsOf(container), true, scope);
    }
  }
}

function narrowTo(subject: Node, options: Value, holds: boolean, scope: Bindings): void {
  const areKnown = options.every((atom) => typeof atom === 'string' && isKnown(atom));
  narrow(subject, scope, (value) =>
    gather(value, (atom) => {
      if (!holds) {
        return options.length === 1 && areEqual(atom, options[0]) ? NONE : [atom];
      }
      const matches = options.filter((option) => areEqual(atom, option) !== false);
      return areKnown && typeof atom === 'string' ? matches : matches.length > 0 ? [atom] : NONE;
    }),
  );
}

function narrow(subject: Node, scope: Bindings, change: (value: Value) => Value): void {
  const cell = subject.kind === 'name' ? findCell(subject.name, scope) : findField(subject, scope);
  if (!cell || cell.alias) {
    return;
  }
  const value = change(read(cell));
  const isSame = value.length === cell.value.length && value.every((atom) => cell.value.includes(atom));
  if (value.length > 0 && !isSame) {
    put(cell, value);
  }
}

/** The one field that a node is sure to read. */
function findField(node: Node, scope: Bindings): Cell | undefined {
  if (node.kind !== 'member' || nameOf(node) === undefined || !isPure(node)) {
    return undefined;
  }
  const [owner, ...others] = run.evaluate(node.object, scope);
  const field = is(owner, 'thing') && others.length === 0 ? owner.fields.get(nameOf(node)!) : undefined;
  // A missing field may be found elsewhere, such as in the class.
  return field?.value.includes(undefined) ? undefined : field;
}

function isPure(node: Node): boolean {
  switch (node.kind) {
    case 'member':
      return isPure(node.object) && isPure(node.key);
    case 'operator':
      return !/^[-+*/%|&^]+=$/.test(node.operator) && isPure(node.left) && isPure(node.right);
    case 'list':
      return node.items.every(({ value }) => isPure(value));
    case 'call':
      return node.callee.kind === 'name' && node.callee.name === '%set' && isPure(node.items[0]!.value);
    default:
      return node.kind === 'constant' || node.kind === 'name';
  }
}
