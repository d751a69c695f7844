import { GAP } from '../gaps.ts';
import type { CallNode, Definition, Item, Member, Name, Node } from '../syntax/form.ts';
import { concatenate, iterate, keysOf, textsOf } from '../values/convert.ts';
import { appendLayouts, createList } from '../values/lists.ts';
import { createThing, entriesOf, fieldCell } from '../values/things.ts';
import type { Bindings, Cell, Slot, Thing, Value } from '../values/types.ts';
import { ABSENT, gather, is, NONE } from '../values/value.ts';
import { invoke } from './calls.ts';
import { createCell, fork, read, write } from './cells.ts';
import { defineClass } from './classes.ts';
import { branch, jumpable, runLeave, runLogic, runTry } from './flow.ts';
import { runLoop } from './loops.ts';
import { getMember, getOutside } from './members.ts';
import { applyOperator } from './operators.ts';
import { createScope, findCell } from './scopes.ts';
import { frame, isPython, run, spend } from './state.ts';
import { mergeInto, setMember } from './store.ts';

const LOGIC = new Set(['and', 'or', '??', 'default']);

/** Follows a node, and gives all that it may evaluate to. */
export function evaluate(node: Node, scope: Bindings): Value {
  if (!run.isAlive) {
    return NONE;
  }
  spend(1);
  switch (node.kind) {
    case 'constant':
      return node.value;
    case 'name':
      return lookUp(node.name, scope);
    case 'member':
      return getMember(evaluate(node.object, scope), evaluate(node.key, scope), node.isItem);
    case 'call':
      return runCall(node, scope);
    case 'text':
      return node.parts.reduce<readonly string[]>(
        (texts, part) => concatenate(texts, textsOf(evaluate(part, scope))),
        [''],
      );
    case 'list':
      return [createList(layOut(node.items, scope))];
    case 'record':
      return [createRecord(node.items, scope)];
    case 'assign':
      return assign(node.target, node.value, scope);
    case 'alias':
      return alias(node.target, node.value, scope);
    case 'operator':
      return LOGIC.has(node.operator)
        ? runLogic(node, scope)
        : applyOperator(node.operator, evaluate(node.left, scope), evaluate(node.right, scope));
    case 'block':
      return runBlock(node, node.names ? createScope(scope, node.names) : scope);
    case 'if':
      return branch(
        node.test,
        scope,
        () => evaluate(node.yes, scope),
        () => evaluate(node.no, scope),
      );
    case 'function':
      return define(node, scope);
    case 'class':
      return defineClass(node, scope);
    case 'leave':
      return runLeave(node, scope);
    case 'loop':
      runLoop(node, scope);
      return NONE;
    case 'try':
      runTry(node, scope);
      return NONE;
  }
}

function lookUp(name: string, scope: Bindings): Value {
  const cell = findCell(name, scope);
  const value = cell ? read(cell) : NONE;
  // A name that is declared and not yet assigned has no value, but a module's may still be the built-in one.
  if (value.length > 0 || cell?.scope) {
    return value;
  }
  if (run.library.knows(name)) {
    return getOutside(run.globals, name);
  }
  spend(scope.module.stars.size);
  return cell ? NONE : gather([...scope.module.stars, run.globals], (library) => getOutside(library, name));
}

function assign(target: Name | Member, source: Node, scope: Bindings): Value {
  if (target.kind === 'member') {
    // Python starts with the value, and JavaScript with the target.
    const early = isPython() ? evaluate(source, scope) : undefined;
    const [object, key] = [evaluate(target.object, scope), evaluate(target.key, scope)];
    const value = early ?? evaluate(source, scope);
    setMember(object, key, value);
    return value;
  }
  const value = evaluate(source, scope);
  const cell = (scope.isClass && scope.cells.get(target.name)) || findCell(target.name, scope);
  if (cell) {
    write(cell, value);
  } else {
    setMember([run.globals], [target.name], value);
  }
  return value;
}

/** Makes a name stand for another module's, whatever that holds when it is read. */
function alias(target: Name | Member, value: Node, scope: Bindings): Value {
  const cell = findTarget(target, scope);
  let isBusy = false;
  if (cell) {
    cell.alias = () => {
      // Modules that export each other's names must not be followed without end.
      if (isBusy) {
        return NONE;
      }
      isBusy = true;
      const result = evaluate(value, scope);
      isBusy = false;
      return result;
    };
  }
  return NONE;
}

function findTarget(target: Name | Member, scope: Bindings): Cell | undefined {
  if (target.kind === 'name') {
    return findCell(target.name, scope);
  }
  const [owner] = evaluate(target.object, scope);
  return is(owner, 'thing') ? fieldCell(owner, String(evaluate(target.key, scope)[0])) : undefined;
}

function runBlock({ nodes, isBreakable }: Node & { kind: 'block' }, scope: Bindings): Value {
  if (isBreakable) {
    jumpable('breaks', () => runBlock({ kind: 'block', nodes }, scope));
    return NONE;
  }
  let value = NONE;
  for (let index = 0; index < nodes.length && run.isAlive; index++) {
    value = evaluate(nodes[index]!, scope);
  }
  return value;
}

function layOut(items: readonly Item[], scope: Bindings): Array<readonly Slot[]> {
  let layouts: Array<readonly Slot[]> = [[]];
  let plain: Slot[] = [];
  for (const { value, key, spread } of items) {
    if (spread === 'list') {
      layouts = appendLayouts(appendLayouts(layouts, [plain]), iterate(evaluate(value, scope)));
      plain = [];
    } else if (!key && !spread) {
      plain.push({ value: evaluate(value, scope) });
    }
  }
  return layouts.length === 1 && layouts[0]!.length === 0 ? [plain] : appendLayouts(layouts, [plain]);
}

function createRecord(items: readonly Item[], scope: Bindings): Thing {
  const record = createThing('record');
  for (const { key, value, spread } of items) {
    if (key?.kind === 'constant') {
      const field = evaluate(value, scope);
      // A field that is set to `undefined` is told from a missing one.
      record.fields.set(keysOf(key.value)[0]!, createCell(field === ABSENT ? [undefined] : field, record.other.born));
    } else if (key) {
      setMember([record], evaluate(key, scope), evaluate(value, scope));
    } else if (spread === 'record') {
      mergeInto(record, evaluate(value, scope));
    }
  }
  return record;
}

function runCall(node: CallNode, scope: Bindings): Value {
  const what = node.callee;
  const callee =
    what.kind === 'member'
      ? getMember(evaluate(what.object, scope), evaluate(what.key, scope), what.isItem, true)
      : evaluate(what, scope);
  const layouts = layOut(node.items, scope);
  const hasNames = node.items.some(({ key, spread }) => key || spread === 'record');
  const named = hasNames ? new Map(entriesOf(createRecord(node.items, scope))) : undefined;
  const more = named?.get(GAP);
  named?.delete(GAP);
  const own = frame();
  const [isNew, isAwaited] = [node.mode === 'new', node.mode === 'awaited'];
  const call = (slots: readonly Slot[]) => {
    own.call = node.from === undefined ? own.call : node;
    own.scope = scope;
    return invoke(callee, { slots, named, more, isNew, isAwaited });
  };
  return layouts.length === 1 ? call(layouts[0]!) : fork(layouts.map((slots) => () => call(slots)));
}

function define(node: Definition, scope: Bindings): Value {
  for (let around: Bindings | undefined = scope; around && node.mode !== 'collects'; around = around.parent) {
    around.isCaptured = true;
  }
  const fallbacks = node.parameters.map(({ fallback }) => fallback && evaluate(fallback, scope));
  const sees = scope.isClass && node.mode !== 'collects' ? scope.parent! : scope;
  return [{ kind: 'closure', node, scope: sees, shared: { isCalled: false, fallbacks } }];
}
