import { GAP } from '../gaps.ts';
import type { CallNode, Class, Definition, Item, Member, Name, Node } from '../syntax/form.ts';
import { createList, createThing, entriesOf, fieldCell, setField } from '../values/containers.ts';
import { appendLayouts, concatenate, iterate, keysOf, textsOf } from '../values/convert.ts';
import type { Bindings, Slot, Thing, Value } from '../values/types.ts';
import { gather, is, NONE, present, UNKNOWN } from '../values/value.ts';
import { createScope, declare, invoke } from './calls.ts';
import { createCell, fork, read, write } from './cells.ts';
import { listLineage } from './classes.ts';
import { branch, findCell, jumpable, runLeave, runLogic, runLoop, runTry } from './flow.ts';
import { findInherited, getMember, getOutside, mergeInto, setMember } from './members.ts';
import { applyOperator } from './operators.ts';
import { frame, isPython, run, spend } from './state.ts';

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
      return /^(?:and|or|\?\?|default)$/.test(node.operator)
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

function alias(target: Name | Member, value: Node, scope: Bindings): Value {
  const [owner] = target.kind === 'member' ? evaluate(target.object, scope) : NONE;
  const cell =
    target.kind === 'name'
      ? findCell(target.name, scope)
      : is(owner, 'thing')
        ? fieldCell(owner, String(evaluate(target.key, scope)[0]))
        : undefined;
  let isBusy = false;
  if (cell) {
    // Modules that export each other's names must not be followed without end.
    cell.alias = () => {
      const wasBusy = isBusy;
      isBusy = true;
      const result = wasBusy ? NONE : evaluate(value, scope);
      isBusy = wasBusy;
      return result;
    };
  }
  return NONE;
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
      record.fields.set(keysOf(key.value)[0]!, createCell(evaluate(value, scope), record.other.born));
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

function defineClass({ bases, names, fields, body }: Class, scope: Bindings): Value {
  const type = createThing('class', [], present(gather(bases, (base) => evaluate(base, scope))));
  const holder = createScope(scope, []);
  declare(holder, '%class', [type]);
  const inside: Bindings = { ...createScope(holder, names), isClass: true };
  evaluate(body, inside);
  type.declared = fields;
  const isEnum = listLineage([type]).some((base) => is(base, 'outside') && base.path.startsWith('enum.'));
  for (const name of names) {
    const value = read(inside.cells.get(name)!);
    const isMember = isEnum && !value.some((atom) => is(atom, 'closure'));
    const entries = [
      ['%member', NONE],
      ['%unique', NONE],
      ['name', [name]],
      ['value', value],
    ] as const;
    type.fields.set(name, createCell(isMember ? [createThing('instance', entries, [type])] : value));
  }
  type.parents.filter((base) => is(base, 'thing')).forEach((base) => setField(base, '%subclasses', [type], true));
  const hooks = findInherited(type.parents, '__init_subclass__').filter((atom) => is(atom, 'closure'));
  invoke(hooks, { slots: [{ value: [type] }], more: UNKNOWN });
  // A test runner finds these classes by itself.
  if (type.parents.some((base) => is(base, 'outside') && base.path.endsWith('TestCase'))) {
    run.postponed.push({ isDue: () => true, call: () => run.library.escape([type]) });
  }
  return [type];
}
