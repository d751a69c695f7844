// The one small form that Python, JavaScript and TypeScript are lowered to. Whatever has no node of its own is a call
// to a helper whose name starts with `%`, which no script can spell.
export type ScriptLanguage = 'python' | 'javascript';
export type Primitive = string | number | boolean | null | undefined;

/** An argument, a list's item or a record's entry. */
export type Item = { value: Node; key?: Node; spread?: 'list' | 'record' };
export type Parameter = { name: string; fallback?: Node; rest?: 'list' | 'record'; isKeyword?: boolean };

export type CallNode = {
  kind: 'call';
  callee: Node;
  items: Item[];
  from?: number;
  to?: number;
  mode?: 'new' | 'awaited';
};
export type Member = { kind: 'member'; object: Node; key: Node; isItem?: boolean };
export type Name = { kind: 'name'; name: string };
export type Operator = { kind: 'operator'; operator: string; left: Node; right: Node };
export type Definition = {
  kind: 'function';
  name: string;
  parameters: Parameter[];
  /** The variables that belong to each call of it. */
  names: string[];
  body: Node;
  /** `yields` and `collects` return what the body yields. A body that `yields` or is `async` may run later. */
  mode?: 'yields' | 'collects' | 'async';
  /** How it gets the object that it is called on. An arrow function does not. */
  receiver?: 'first' | 'this';
};
export type Class = { kind: 'class'; bases: Node[]; names: string[]; fields: string[]; body: Node };
/** With `source`, `variable` takes each of its items. Otherwise the loop runs while `test` holds. */
export type LoopNode = {
  kind: 'loop';
  body: Node;
  source?: Node;
  variable?: string;
  test?: Node;
  step?: Node;
  counts?: boolean;
};
export type Try = { kind: 'try'; body: Node; handlers: Node[]; last?: Node };

export type Node =
  | { kind: 'constant'; value: readonly [Primitive] }
  | { kind: 'text'; parts: Node[] }
  | { kind: 'list' | 'record'; items: Item[] }
  | { kind: 'assign'; target: Name | Member; value: Node }
  | { kind: 'block'; nodes: Node[]; names?: string[]; isBreakable?: boolean }
  | { kind: 'if'; test: Node; yes: Node; no: Node }
  | { kind: 'leave'; how: 'return' | 'break' | 'continue' | 'label' | 'raise'; value: Node }
  | { kind: 'alias'; target: Name | Member; value: Node }
  | Name
  | Member
  | CallNode
  | Operator
  | Definition
  | Class
  | LoopNode
  | Try;

export type Program = {
  body: Node;
  names: string[];
  /** Every string but the docstrings. */
  strings: string[];
  /** The offset of the first syntax error. */
  error?: number;
};

export const NOTHING = constant(undefined);

export function constant(value: Primitive): Node {
  return { kind: 'constant', value: [value] };
}

/** A number as it is spelled. A complex or a big one is unknown, and so is `1.0`, which Python does not print as `1`. */
export function numeral(spelled: string): Node {
  const value = Number(spelled.replaceAll('_', ''));
  return Number.isNaN(value) || (Number.isInteger(value) && spelled.includes('.'))
    ? helper('unknown')
    : constant(value);
}

export function variable(name: string): Name {
  return { kind: 'name', name };
}

export function member(object: Node, key: string | number): Member {
  return { kind: 'member', object, key: constant(key), isItem: typeof key === 'number' };
}

export function call(callee: Node, ...values: Node[]): CallNode {
  return { kind: 'call', callee, items: values.map((value) => ({ value })) };
}

export function helper(name: string, ...values: Node[]): CallNode {
  return call(variable(`%${name}`), ...values);
}

export function assign(target: Name | Member, value: Node): Node {
  return { kind: 'assign', target, value };
}

export function block(nodes: Node[]): Node {
  return nodes.length === 1 ? nodes[0]! : { kind: 'block', nodes };
}

export function choose(test: Node, yes: Node, no = NOTHING): Node {
  return { kind: 'if', test, yes, no };
}

export function operate(operator: string, left: Node, right = NOTHING): Node {
  return { kind: 'operator', operator, left, right };
}

export function leave(how: (Node & { kind: 'leave' })['how'], value = NOTHING): Node {
  return { kind: 'leave', how, value };
}

/** The key of a member, where it is written out. */
export function nameOf({ key }: Member): string | undefined {
  return key.kind === 'constant' ? String(key.value[0]) : undefined;
}
