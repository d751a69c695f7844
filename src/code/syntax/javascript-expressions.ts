import {
  assign,
  block,
  call,
  choose,
  constant,
  helper,
  type Item,
  member,
  nameOf,
  type Node,
  NOTHING,
  numeral,
  operate,
  variable,
} from './form.ts';
import { bindPattern, lowerClass, lowerFunction } from './javascript-definitions.ts';
import { type Branch, child, listed, Reader, split, unescape } from './tree.ts';

const OPERATORS: Record<string, string> = { '&&': 'and', '||': 'or', '===': '==', '!==': '==', '!=': '==' };

export function lowerExpression(branch: Branch, reader: Reader): Node {
  const { type, children, from, to } = branch;
  const lower = (index: number) => lowerExpression(children.at(index)!, reader);
  switch (type) {
    case 'VariableName':
    case 'VariableDefinition':
    case 'this':
      return reader.text(branch) === 'undefined' ? NOTHING : variable(reader.text(branch));
    case 'super':
      return helper('super');
    case 'Number':
      return numeral(reader.text(branch));
    case 'BooleanLiteral':
      return constant(reader.text(branch) === 'true');
    case 'null':
      return constant(null);
    case 'String':
      return reader.string(unescape(reader.text(branch).slice(1, -1), false));
    case 'RegExp':
      return helper('pattern', ...(/^\/([^]*)\/(\w*)$/.exec(reader.text(branch)) ?? []).slice(1).map(constant));
    case 'TemplateString':
      return { kind: 'text', parts: lowerTemplate(branch, reader) };
    case 'TaggedTemplateExpression': {
      const parts = lowerTemplate(children[1]!, reader);
      const pieces = parts.filter((_, index) => index % 2 === 0).map((value) => ({ value }));
      return { ...call(lower(0), { kind: 'list', items: pieces }, ...parts.filter((_, index) => index % 2)), from, to };
    }
    case 'ArrayExpression':
      return { kind: 'list', items: lowerItems(branch, reader) };
    case 'ObjectExpression':
      return { kind: 'record', items: listed(branch).map(([property]) => lowerProperty(property!, reader)) };
    case 'ParenthesizedExpression':
      return lower(1);
    case 'SequenceExpression':
      return block(split(children).map(([each]) => lowerExpression(each!, reader)));
    case 'MemberExpression':
      return children.at(-1)!.type === ']'
        ? { kind: 'member', object: lower(0), key: lower(-2) }
        : member(lower(0), reader.text(children.at(-1)!));
    case 'CallExpression':
    case 'NewExpression':
      return lowerCall(branch, reader);
    case 'DynamicImport':
      return { ...call(variable('require'), lower(2)), from, to };
    case 'ImportMeta':
      return variable('%meta');
    case 'AwaitExpression': {
      const value = lower(1);
      return value.kind === 'call' && !value.mode ? { ...value, mode: 'awaited' } : value;
    }
    case 'YieldExpression':
      return helper(child(branch, 'Star') ? 'yieldEach' : 'yield', lower(-1));
    case 'InstantiationExpression':
      return lower(0);
    case 'PrefixCast':
      return lower(-1);
    case 'ConditionalExpression':
      return choose(lower(0), lower(2), lower(4));
    case 'FunctionExpression':
    case 'ArrowFunction':
      return lowerFunction(branch, reader);
    case 'ClassExpression':
      return lowerClass(branch, reader);
    case 'AssignmentExpression': {
      const sign = reader.text(children[1]!).slice(0, -1);
      return bindPattern(children[0]!, sign ? operate(OPERATORS[sign] ?? sign, lower(0), lower(2)) : lower(2), reader);
    }
    case 'UnaryExpression':
    case 'PostfixExpression':
      return lowerUnary(branch, reader);
    case 'BinaryExpression': {
      const sign = reader.text(children[1]!);
      if (sign === 'as' || sign === 'satisfies') {
        return lower(0);
      }
      const result = operate(sign === 'in' ? 'has' : (OPERATORS[sign] ?? sign), lower(0), lower(2));
      return sign.startsWith('!') ? operate('not', result) : result;
    }
    default:
      return helper('unknown', ...children.map((each) => lowerExpression(each, reader)));
  }
}

/** The key of a property, a method or a part of a pattern. */
export function lowerKey({ children }: Branch, reader: Reader): Node {
  const index = children.findIndex(({ type }) => /^(?:\[|String|Number)$|(?:Property|Variable)(?:Def|Name)/.test(type));
  const key = children[index]!;
  return /^(?:\[|String|Number)$/.test(key.type)
    ? lowerExpression(key.type === '[' ? children[index + 1]! : key, reader)
    : constant(reader.text(key));
}

/** A method, or what stands for a getter or a setter. */
export function lowerMethod(branch: Branch, reader: Reader): { key: Node; value: Node } {
  const key = lowerKey(branch, reader);
  const value = lowerFunction(branch, reader);
  if (child(branch, 'set')) {
    return { key: constant(`__set_${branch.from}__`), value: helper('decorate', helper('unknown'), value) };
  }
  return { key, value: child(branch, 'get') ? helper('getter', value) : value };
}

function lowerProperty(property: Branch, reader: Reader): Item {
  const { children } = property;
  if (child(property, 'ParamList')) {
    return lowerMethod(property, reader);
  }
  if (children.length === 1) {
    return { key: lowerKey(property, reader), value: variable(reader.text(property)) };
  }
  const value = lowerExpression(children.at(-1)!, reader);
  return children[0]!.type === 'Spread' ? { value, spread: 'record' } : { value, key: lowerKey(property, reader) };
}

function lowerItems(list: Branch, reader: Reader): Item[] {
  return listed(list).map((run) => ({
    value: lowerExpression(run.at(-1)!, reader),
    spread: run.length === 2 ? 'list' : undefined,
  }));
}

function lowerCall(branch: Branch, reader: Reader): Node {
  const { type, children, from, to } = branch;
  const list = child(branch, 'ArgList');
  const items = list ? lowerItems(list, reader) : [];
  const callee = lowerExpression(children[type === 'NewExpression' ? 1 : 0]!, reader);
  // A promise is taken for its value.
  const method = callee.kind === 'member' ? nameOf(callee) : undefined;
  if (callee.kind === 'member' && (method === 'then' || method === 'catch' || method === 'finally')) {
    return helper('then', callee.object, ...(method === 'then' ? [] : [NOTHING]), ...items.map(({ value }) => value));
  }
  return {
    kind: 'call',
    callee: children[0]!.type === 'super' ? member(callee, 'constructor') : callee,
    items,
    from,
    to,
    mode: type === 'NewExpression' ? 'new' : undefined,
  };
}

/** The texts and the values between them, in turn. */
function lowerTemplate({ children, from, to }: Branch, reader: Reader): Node[] {
  const parts: Node[] = [];
  let start = from + 1;
  const piece = (end: number) => reader.string(unescape(reader.text({ from: start, to: end }), false));
  for (const field of children.filter(({ type }) => type === 'Interpolation')) {
    parts.push(piece(field.from), lowerExpression(field.children[1]!, reader));
    start = field.to;
  }
  return [...parts, piece(to - 1)];
}

function lowerUnary({ type, children }: Branch, reader: Reader): Node {
  const isPostfix = type === 'PostfixExpression';
  const sign = reader.text(children[isPostfix ? 1 : 0]!);
  const operand = children[isPostfix ? 0 : 1]!;
  const value = lowerExpression(operand, reader);
  if ((sign === '++' || sign === '--') && (value.kind === 'name' || value.kind === 'member')) {
    const stepped = assign(value, operate('-', value, constant(sign === '++' ? -1 : 1)));
    return isPostfix ? operate('-', stepped, constant(sign === '++' ? 1 : -1)) : stepped;
  }
  switch (sign) {
    case '!':
      return isPostfix ? value : operate('not', value);
    case '-':
      return operate('-', constant(0), value);
    case 'delete':
      return value.kind === 'member' ? helper('scramble', value.object) : value;
    default:
      return helper('unknown', value);
  }
}
