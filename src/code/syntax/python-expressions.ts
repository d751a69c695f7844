import {
  assign,
  block,
  call,
  choose,
  constant,
  helper,
  type Item,
  leave,
  member,
  type Node,
  numeral,
  operate,
  type Parameter,
  variable,
} from './form.ts';
import { type Branch, child, listed, Reader, split, unescape } from './tree.ts';

export function lowerExpression(branch: Branch, reader: Reader): Node {
  const { type, children, from, to } = branch;
  const lower = (index: number) => lowerExpression(children.at(index)!, reader);
  switch (type) {
    case 'VariableName':
      return variable(reader.text(branch).normalize('NFKC'));
    case 'Number':
      return numeral(reader.text(branch));
    case 'Boolean':
      return constant(reader.text(branch) === 'True');
    case 'None':
      return constant(null);
    case 'String':
    case 'FormatString':
      return lowerString(branch, reader);
    case 'ContinuedString':
      return { kind: 'text', parts: children.map((part) => lowerString(part, reader)) };
    case 'ParenthesizedExpression':
      return lowerSeveral(children.slice(1, -1), reader);
    case 'TupleExpression':
    case 'ArrayExpression':
    case 'SetExpression':
    case 'DictionaryExpression': {
      const items = listed(branch).map((run) => lowerItem(run, reader));
      const made: Node = { kind: type === 'DictionaryExpression' ? 'record' : 'list', items };
      return type === 'SetExpression' ? helper('set', made) : made;
    }
    case 'ComprehensionExpression':
      return lowerComprehension(children.slice(1, -1), 'yields', reader);
    case 'ArrayComprehensionExpression':
      return lowerComprehension(children.slice(1, -1), 'collects', reader);
    case 'SetComprehensionExpression':
      return helper('set', lowerComprehension(children.slice(1, -1), 'collects', reader));
    case 'DictionaryComprehensionExpression':
      return helper('record', lowerComprehension(children.slice(1, -1), 'collects', reader));
    case 'CallExpression':
      return { kind: 'call', callee: lower(0), items: lowerArguments(children[1]!, reader), from, to };
    case 'MemberExpression':
      return children[1]!.type === 'Subscript'
        ? lowerSubscript(lower(0), children[1]!.children.slice(1, -1), reader)
        : member(lower(0), reader.text(children[2]!).normalize('NFKC'));
    case 'AwaitExpression': {
      const value = lower(1);
      return value.kind === 'call' ? { ...value, mode: 'awaited' } : value;
    }
    case 'ConditionalExpression':
      return choose(lower(2), lower(0), lower(4));
    case 'NamedExpression':
      return bind([children[0]!], lower(2), reader);
    case 'LambdaExpression':
      return lowerFunction('', child(branch, 'ParamList')?.children ?? [], reader, () => leave('return', lower(-1)));
    case 'YieldExpression':
    case 'YieldStatement':
      reader.names.yields = true;
      return children[1]?.type === 'from'
        ? helper('yieldEach', lower(2))
        : helper('yield', lowerSeveral(children.slice(1), reader));
    case 'UnaryExpression':
    case 'BinaryExpression':
      return isLogic(branch) ? lowerLogic(flatten(branch), reader) : lowerOperator(branch, reader);
    default:
      return helper('unknown');
  }
}

/** One expression, or a tuple without brackets. */
export function lowerSeveral(branches: Branch[], reader: Reader): Node {
  if (branches.length <= 1) {
    return branches[0] ? lowerExpression(branches[0], reader) : constant(null);
  }
  return { kind: 'list', items: split(branches).map((run) => lowerItem(run, reader)) };
}

export function lowerArguments(list: Branch, reader: Reader): Item[] {
  if (child(list, 'for')) {
    return [{ value: lowerComprehension(list.children.slice(1, -1), 'collects', reader) }];
  }
  return listed(list).map((run) => lowerItem(run, reader));
}

function lowerItem(run: Branch[], reader: Reader): Item {
  const value = lowerExpression(run.at(-1)!, reader);
  if (run.length < 3) {
    return run.length === 1 ? { value } : { value, spread: reader.text(run[0]!) === '*' ? 'list' : 'record' };
  }
  const sign = reader.text(run[1]!);
  if (sign === ':=') {
    return { value: bind([run[0]!], value, reader) };
  }
  return { value, key: sign === '=' ? constant(reader.text(run[0]!)) : lowerExpression(run[0]!, reader) };
}

/** Assigns to a name, an attribute, an item, or several of them. */
export function bind(targets: Branch[], value: Node, reader: Reader): Node {
  const [first] = targets as [Branch];
  if (targets.length === 1 && !/^(?:Tuple|Array|Parenthesized)/.test(first.type)) {
    const target = lowerExpression(first, reader);
    if (target.kind === 'name') {
      reader.names.own.add(target.name);
    }
    // What is left is a slice, after which the items are anywhere.
    return target.kind === 'name' || target.kind === 'member'
      ? assign(target, value)
      : helper('scramble', lowerExpression(first.children[0]!, reader), value);
  }
  if (targets.length === 1 && first.type === 'ParenthesizedExpression') {
    return bind(first.children.slice(1, -1), value, reader);
  }
  const runs = targets.length === 1 ? listed(first) : split(targets);
  const whole = variable(reader.temporary());
  const star = runs.findIndex((run) => run.length === 2);
  const parts = runs.map((run, index) => {
    const part =
      index === star
        ? helper('slice', whole, constant(index), constant(index + 1 - runs.length || null))
        : member(whole, star !== -1 && index > star ? index - runs.length : index);
    return bind(run.slice(-1), part, reader);
  });
  return block([assign(whole, helper('list', value)), ...parts]);
}

export function lowerFunction(name: string, list: Branch[], reader: Reader, lowerBody: () => Node): Node {
  const parameters: Parameter[] = [];
  let isKeyword = false;
  for (const run of split(list)) {
    const sign = reader.text(run[0]!);
    const named = run.find(({ type }, index) => type === 'VariableName' && index < 2);
    const fallback = run.at(-2)?.type === 'AssignOp' ? lowerExpression(run.at(-1)!, reader) : undefined;
    if (named) {
      const rest = sign === '*' ? 'list' : sign === '**' ? 'record' : undefined;
      parameters.push({ name: reader.text(named), fallback, rest, isKeyword });
    }
    isKeyword ||= sign === '*';
  }
  const { body, names, yields } = reader.inside(lowerBody);
  return { kind: 'function', name, parameters, names, body, receiver: 'first', mode: yields ? 'yields' : undefined };
}

export function lowerEach(targets: Branch[], source: Node, reader: Reader, lowerBody: () => Node): Node {
  const name = reader.temporary();
  return { kind: 'loop', source, variable: name, body: block([bind(targets, variable(name), reader), lowerBody()]) };
}

function lowerComprehension(branches: Branch[], mode: 'yields' | 'collects', reader: Reader): Node {
  const parts = branches.filter(({ type }) => type !== 'async' && type !== ':');
  const start = parts.findIndex(({ type }) => type === 'for');
  const lowerFrom = (index: number): Node => {
    if (parts[index]?.type === 'if') {
      return choose(lowerExpression(parts[index + 1]!, reader), lowerFrom(index + 2));
    }
    if (parts[index]?.type !== 'for') {
      const items = parts.slice(0, start).map((part) => ({ value: lowerExpression(part, reader) }));
      return helper('yield', items.length === 1 ? items[0]!.value : { kind: 'list', items });
    }
    const end = parts.findIndex(({ type }, at) => type === 'in' && at > index);
    const source = lowerExpression(parts[end + 1]!, reader);
    return lowerEach(parts.slice(index + 1, end), source, reader, () => lowerFrom(end + 2));
  };
  // The first source is evaluated outside, where a variable of the same name is still the outer one.
  const first = parts.findIndex(({ type }) => type === 'in');
  const source = lowerExpression(parts[first + 1]!, reader);
  const { body, names } = reader.inside(() =>
    lowerEach(parts.slice(start + 1, first), variable('%source'), reader, () => lowerFrom(first + 2)),
  );
  // `:=` assigns to the function around.
  const shared = [...reader.text({ from: parts[0]!.from, to: parts.at(-1)!.to }).matchAll(/(?<!\w)(\w+) *:=/g)];
  shared.forEach(([, name]) => reader.names.own.add(name!));
  const own = names.filter((name) => !shared.some((match) => match[1] === name));
  return call({ kind: 'function', name: '', parameters: [{ name: '%source' }], names: own, body, mode }, source);
}

function lowerSubscript(object: Node, inside: Branch[], reader: Reader): Node {
  if (inside.length !== 1 || inside[0]!.type !== 'Slice') {
    return { kind: 'member', object, key: lowerSeveral(inside, reader), isItem: true };
  }
  const bounds = [constant(null)];
  for (const part of inside[0]!.children) {
    if (part.type === ':') {
      bounds.push(constant(null));
    } else {
      bounds[bounds.length - 1] = lowerExpression(part, reader);
    }
  }
  return helper('slice', object, ...bounds);
}

function lowerString(branch: Branch, reader: Reader): Node {
  const [opening, prefix, quote] = /^([a-z]*)('''|"""|'|")/i.exec(
    reader.text({ ...branch, to: branch.from + 6 }).slice(0, branch.to - branch.from),
  )!;
  const piece = (from: number, to: number) => {
    const raw = reader.text({ from, to });
    const text = branch.type === 'String' ? raw : raw.replaceAll(/([{}])\1/g, '$1');
    return reader.string(/r/i.test(prefix!) ? text : unescape(text, true));
  };
  const parts: Node[] = [];
  let from = branch.from + opening.length;
  for (const field of branch.children.filter(({ type }) => type === 'FormatReplacement')) {
    const value = lowerExpression(field.children[1]!, reader);
    const isPlain = field.children.length === 3 || reader.text(field).endsWith('!s}');
    parts.push(piece(from, field.from), isPlain ? value : helper('unknown', value));
    from = field.to;
  }
  parts.push(piece(from, branch.to - quote!.length));
  return parts.length === 1 ? parts[0]! : { kind: 'text', parts };
}

function lowerOperator({ children }: Branch, reader: Reader): Node {
  const right = lowerExpression(children.at(-1)!, reader);
  if (children.length === 2) {
    return reader.text(children[0]!) === '-' ? operate('-', constant(0), right) : helper('unknown', right);
  }
  const left = lowerExpression(children[0]!, reader);
  const signs = children.slice(1, -1).map((sign) => reader.text(sign));
  // `a < b < c` is not `(a < b) < c`.
  if (isComparison(children[0]!)) {
    return helper('unknown', left, right);
  }
  const operator = signs.includes('in') ? 'in' : signs[0] === 'is' || signs[0] === '!=' ? '==' : signs[0]!;
  const result = operate(operator, left, right);
  return signs.includes('not') || signs[0] === '!=' ? operate('not', result) : result;
}

function isComparison({ type, children }: Branch): boolean {
  return type === 'BinaryExpression' && /^(?:CompareOp|in|is|not)$/.test(children[1]!.type);
}

function isLogic({ type, children }: Branch): boolean {
  return type === 'UnaryExpression'
    ? children[0]!.type === 'not'
    : type === 'BinaryExpression' && /^(?:and|or)$/.test(children[1]!.type);
}

function flatten(branch: Branch): Branch[] {
  return isLogic(branch) ? branch.children.flatMap(flatten) : [branch];
}

// Lezer reads `not a and b` as `not (a and b)`, so these three operators are grouped again here.
function lowerLogic(parts: Branch[], reader: Reader): Node {
  const operator = ['or', 'and'].find((word) => parts.some(({ type }) => type === word));
  if (operator) {
    return split(parts, operator)
      .map((run) => lowerLogic(run, reader))
      .reduce((left, right) => operate(operator, left, right));
  }
  return parts.length > 1 ? operate('not', lowerLogic(parts.slice(1), reader)) : lowerExpression(parts[0]!, reader);
}
