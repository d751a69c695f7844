import {
  assign,
  block,
  constant,
  helper,
  leave,
  member,
  type Node,
  NOTHING,
  operate,
  type Parameter,
  variable,
} from './form.ts';
import { lowerExpression, lowerKey, lowerMethod } from './javascript-expressions.ts';
import { lowerJavaScript } from './javascript.ts';
import { type Branch, child, listed, Reader } from './tree.ts';

export function lowerFunction(branch: Branch, reader: Reader): Node {
  const list = child(branch, 'ParamList')!;
  const isArrow = branch.type === 'ArrowFunction';
  const named = child(branch, 'VariableDefinition');
  const last = branch.children.at(-1)!;
  const parameters: Parameter[] = [];
  const { body, names } = reader.inside(() => {
    const runs = list.children.length === 1 ? [list.children] : listed(list);
    const start = runs
      .filter(([first]) => first!.type !== 'this')
      .flatMap((run) => lowerParameter(run, parameters, reader));
    const rest =
      last.type === 'Block' || !isArrow
        ? lowerJavaScript(last, reader)
        : leave('return', lowerExpression(last, reader));
    return block([...start, rest]);
  });
  const mode = child(branch, 'Star') ? 'yields' : child(branch, 'async') ? 'async' : undefined;
  const name = named ? reader.text(named) : '';
  const made: Node = { kind: 'function', name, parameters, names, body, mode, receiver: isArrow ? undefined : 'this' };
  return named && branch.type === 'FunctionExpression'
    ? { kind: 'block', names: [name], nodes: [assign(variable(name), made)] }
    : made;
}

function lowerParameter(run: Branch[], parameters: Parameter[], reader: Reader): Node[] {
  const pattern = run.find(({ type }) => /^VariableDefinition$|Pattern$/.test(type))!;
  const isPlain = pattern.type === 'VariableDefinition';
  const name = isPlain ? reader.text(pattern) : reader.temporary();
  parameters.push({ name, rest: run[0]!.type === 'Spread' ? 'list' : undefined });
  const nodes =
    isPlain && run.at(-2)?.type !== 'Equals' ? [] : [bindRun(run, variable(name), reader, reader.names.own)];
  // TypeScript makes a field of a parameter that has a modifier.
  const isField = run.some(({ type }) => type === 'Privacy' || type === 'readonly');
  return isField ? [...nodes, assign(member(variable('this'), name), variable(name))] : nodes;
}

export function lowerClass(branch: Branch, reader: Reader): Node {
  const index = branch.children.findIndex(({ type }) => type === 'extends');
  const bases = index === -1 ? [] : [lowerExpression(branch.children[index + 1]!, reader)];
  const parts = branch.children.at(-1)!.children;
  const own = variable('%class');
  const lowerFields = (isStatic: boolean): Node => {
    const { body, names } = reader.inside(() =>
      block(
        parts.filter((part) => Boolean(child(part, 'static')) === isStatic).map((part) => lowerField(part, reader)),
      ),
    );
    return { kind: 'function', name: '', parameters: [], names, body, receiver: 'this' };
  };
  const methods = parts
    .filter((part) => part.type === 'MethodDeclaration' && child(part, 'Block'))
    .map((part) => {
      const { key, value } = lowerMethod(part, reader);
      return assign(
        { kind: 'member', object: own, key },
        child(part, 'Decorator') ? helper('decorate', helper('unknown'), value) : value,
      );
    });
  const named = child(branch, 'VariableDefinition');
  const body = block([
    ...methods,
    assign(member(own, '%fields'), lowerFields(false)),
    assign(member(own, '%statics'), lowerFields(true)),
    named && branch.type === 'ClassDeclaration' ? assign(variable(reader.text(named)), own) : NOTHING,
    { kind: 'call', callee: member(own, '%statics'), items: [] },
  ]);
  return { kind: 'class', bases, names: [], fields: [], body };
}

function lowerField(part: Branch, reader: Reader): Node {
  const index = part.children.findIndex(({ type }) => type === 'Equals');
  if (part.type === 'StaticBlock') {
    return lowerJavaScript(part.children.at(-1)!, reader);
  }
  return part.type === 'PropertyDeclaration' && index !== -1
    ? assign(
        { kind: 'member', object: variable('this'), key: lowerKey(part, reader) },
        lowerExpression(part.children[index + 1]!, reader),
      )
    : NOTHING;
}

/** Assigns to a name, a property or a pattern. The names that it declares are added to `declared`. */
export function bindPattern(pattern: Branch, value: Node, reader: Reader, declared?: Set<string>): Node {
  if (!pattern.type.endsWith('Pattern')) {
    const target = lowerExpression(pattern, reader);
    if (target.kind === 'name') {
      declared?.add(target.name);
    }
    return target.kind === 'name' || target.kind === 'member' ? assign(target, value) : value;
  }
  const whole = variable(reader.temporary());
  const isList = pattern.type === 'ArrayPattern';
  const indexes = listIndexes(pattern);
  const parts = listed(pattern).map((run) => {
    const inside = isList ? run : run[0]!.children;
    const index = indexes.get(run[0]!)!;
    if (inside[0]!.type === 'Spread') {
      return bindRun(
        inside,
        isList ? helper('slice', whole, constant(index)) : helper('rest', whole),
        reader,
        declared,
      );
    }
    const part: Node = isList
      ? member(whole, index)
      : { kind: 'member', object: whole, key: lowerKey(run[0]!, reader) };
    return bindRun(inside, part, reader, declared);
  });
  return block([assign(whole, isList ? helper('list', value) : value), ...parts, whole]);
}

/** How many commas come before each branch. A pattern such as `[, second]` leaves places empty. */
function listIndexes({ children }: Branch): Map<Branch, number> {
  let commas = 0;
  return new Map(children.map((each) => [each, each.type === ',' ? ++commas : commas]));
}

/** Binds the pattern among these branches, with its default if it has one. */
function bindRun(run: Branch[], value: Node, reader: Reader, declared?: Set<string>): Node {
  const pattern = run.find(({ type }) => /^VariableDefinition$|Pattern$/.test(type))!;
  const given = run.at(-2)?.type === 'Equals' ? operate('default', value, lowerExpression(run.at(-1)!, reader)) : value;
  return bindPattern(pattern, given, reader, declared);
}
