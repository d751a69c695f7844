import {
  assign,
  block,
  call,
  choose,
  constant,
  helper,
  leave,
  member,
  type Node,
  NOTHING,
  operate,
  variable,
} from './form.ts';
import { bind, lowerArguments, lowerEach, lowerExpression, lowerFunction, lowerSeveral } from './python-expressions.ts';
import { type Branch, child, Reader, split } from './tree.ts';

export function lowerPython(branch: Branch, reader: Reader): Node {
  const { type, children } = branch;
  const lower = (each: Branch) => lowerPython(each, reader);
  const rest = children.slice(1);
  switch (type) {
    case 'Script':
    case 'Body':
    case 'StatementGroup':
      return block(children.filter((each) => each.children.length > 0).map(lower));
    case 'ExpressionStatement':
      return children.length === 1 && children[0]!.type === 'String' ? NOTHING : lowerSeveral(children, reader);
    case 'AssignStatement':
      return lowerAssignment(children, reader);
    case 'UpdateStatement': {
      const operator = reader.text(children[1]!);
      const value = operate(operator, lowerExpression(children[0]!, reader), lowerSeveral(children.slice(2), reader));
      return bind([children[0]!], value, reader);
    }
    case 'DeleteStatement':
      return block(split(rest).map(([target]) => lowerDeletion(target!, reader)));
    case 'ReturnStatement':
      return leave('return', lowerSeveral(rest, reader));
    case 'RaiseStatement':
      return leave('raise', rest[0] && lowerExpression(rest[0], reader));
    case 'BreakStatement':
      return leave('break');
    case 'ContinueStatement':
      return leave('continue');
    case 'AssertStatement':
    case 'PrintStatement':
      return lowerSeveral(rest, reader);
    case 'YieldStatement':
      return lowerExpression(branch, reader);
    case 'ScopeStatement':
      return block(split(rest).map(([name]) => declareOuter(reader.text(name!), children[0]!.type, reader)));
    case 'ImportStatement':
      return lowerImport(branch, reader);
    case 'IfStatement':
      return lowerIf(children, reader);
    case 'WhileStatement':
    case 'ForStatement':
      return lowerLoop(branch, reader);
    case 'TryStatement':
      return lowerTry(children, reader);
    case 'WithStatement':
      return lowerWith(branch, reader);
    case 'MatchStatement':
      return lowerMatch(branch, reader);
    case 'FunctionDefinition':
    case 'ClassDefinition':
      return lowerDefinition(branch, [], reader);
    case 'DecoratedStatement':
      return lowerDefinition(children.at(-1)!, children.slice(0, -1), reader);
    default:
      return NOTHING;
  }
}

function lowerAssignment(children: Branch[], reader: Reader): Node {
  const runs = split(
    children.filter(({ type }) => type !== 'TypeDef'),
    'AssignOp',
  );
  if (runs.length === 1) {
    return NOTHING;
  }
  const value = lowerSeveral(runs.pop()!, reader);
  if (runs.length === 1) {
    return bind(runs[0]!, value, reader);
  }
  const shared = variable(reader.temporary());
  return block([assign(shared, value), ...runs.map((run) => bind(run, shared, reader))]);
}

function lowerDeletion(target: Branch, reader: Reader): Node {
  return target.type === 'MemberExpression'
    ? helper('scramble', lowerExpression(target.children[0]!, reader))
    : NOTHING;
}

function declareOuter(name: string, keyword: string, reader: Reader): Node {
  reader.names.outer.add(name);
  return keyword === 'global' ? helper('global', constant(name)) : NOTHING;
}

function lowerImport({ children, from, to }: Branch, reader: Reader): Node {
  const spell = (run: Branch[]) => run.map((part) => reader.text(part)).join('');
  const start = children.findIndex(({ type }) => type === 'import');
  const origin = spell(children.slice(1, Math.max(1, start)));
  const runs = split(children.slice(start + 1).filter(({ type }) => type !== '(' && type !== ')'));
  const load = (...names: string[]): Node => ({ ...helper('import', ...names.map(constant)), from, to });
  return block(
    runs.map((run) => {
      const alias = run.at(-2)?.type === 'as' ? run.at(-1) : undefined;
      const name = spell(alias ? run.slice(0, -2) : run);
      if (name === '*') {
        return helper('importAll', load(origin));
      }
      const value = origin ? load(origin, name) : alias ? load(name) : block([load(name), load(spell([run[0]!]))]);
      return bind([alias ?? run[0]!], value, reader);
    }),
  );
}

function lowerIf([keyword, test, body, ...rest]: Branch[], reader: Reader): Node {
  if (!keyword || keyword.type === 'else') {
    return test ? lowerPython(test, reader) : NOTHING;
  }
  return choose(lowerExpression(test!, reader), lowerPython(body!, reader), lowerIf(rest, reader));
}

function lowerLoop({ type, children }: Branch, reader: Reader): Node {
  const at = (name: string) => children.findIndex((each) => each.type === name);
  const lowerBody = () => lowerPython(children[at('Body')]!, reader);
  const head = lowerSeveral(children.slice(type === 'ForStatement' ? at('in') + 1 : 1, at('Body')), reader);
  const loop: Node =
    type === 'ForStatement'
      ? lowerEach(children.slice(at('for') + 1, at('in')), head, reader, lowerBody)
      : { kind: 'loop', test: head, body: lowerBody(), counts: /\blen\(|^arg/.test(reader.text(children[1]!)) };
  return at('else') === -1 ? loop : block([loop, choose(helper('unknown'), lowerPython(children.at(-1)!, reader))]);
}

function lowerTry(children: Branch[], reader: Reader): Node {
  const parts: Record<string, Node[]> = { try: [], except: [], else: [], finally: [] };
  let keyword = 'try';
  for (const [index, branch] of children.entries()) {
    keyword = branch.type in parts ? branch.type : keyword;
    if (branch.type === 'Body') {
      const caught =
        children[index - 2]?.type === 'as' ? [bind([children[index - 1]!], helper('unknown'), reader)] : [];
      parts[keyword]!.push(block([...caught, lowerPython(branch, reader)]));
    }
  }
  const body = block([...parts['try']!, ...parts['else']!]);
  return { kind: 'try', body, handlers: parts['except']!, last: parts['finally']![0] };
}

function lowerWith({ children }: Branch, reader: Reader): Node {
  const runs = split(children.slice(0, -1).filter(({ type }) => !/^(?:async|with|[()])$/.test(type)));
  const entries = runs.map(([manager, , name]) => {
    const entered = helper('enter', lowerExpression(manager!, reader));
    return name ? bind([name], entered, reader) : entered;
  });
  const body = lowerPython(children.at(-1)!, reader);
  // Other context managers may swallow an error, and then what follows is reached from anywhere in the body.
  const isPlain = runs.every(([manager]) => /open\(|Executor\(|Temporary|Session\(|lock$/i.test(reader.text(manager!)));
  return block([...entries, isPlain ? body : { kind: 'try', body, handlers: [NOTHING] }]);
}

function lowerMatch({ children }: Branch, reader: Reader): Node {
  const subject = variable(reader.temporary());
  const lowerPattern = (pattern: Branch): Node => {
    if (pattern.type === 'LiteralPattern' && pattern.children.length === 1) {
      return operate('==', subject, lowerExpression(pattern.children[0]!, reader));
    }
    if (pattern.type === 'OrPattern') {
      const options = split(pattern.children, 'LogicOp').map(([option]) => lowerPattern(option!));
      return options.reduce((left, right) => operate('or', left, right));
    }
    const captures = findCaptures(pattern).map((name) => bind([name], helper('part', subject), reader));
    return block([...captures, pattern.type === 'CapturePattern' ? constant(true) : helper('unknown')]);
  };
  const clauses = children.at(-1)!.children.filter(({ type }) => type === 'MatchClause');
  const chain = clauses.reduceRight((otherwise, clause) => {
    const guard = child(clause, 'Guard');
    const patterns = clause.children.slice(1, guard ? -2 : -1);
    const test = lowerPattern(patterns.length === 1 ? patterns[0]! : { ...clause, children: patterns });
    const guarded = guard ? operate('and', test, lowerExpression(guard.children[1]!, reader)) : test;
    return choose(guarded, lowerPython(clause.children.at(-1)!, reader), otherwise);
  }, NOTHING);
  return block([assign(subject, lowerExpression(children.at(-2)!, reader)), chain]);
}

function findCaptures({ type, children }: Branch): Branch[] {
  return [...(/^(?:Capture|As)Pattern$/.test(type) ? children.slice(-1) : []), ...children.flatMap(findCaptures)];
}

function lowerDefinition(branch: Branch, decorators: Branch[], reader: Reader): Node {
  const name = child(branch, 'VariableName')!;
  let value = branch.type === 'ClassDefinition' ? lowerClass(branch, reader) : lowerDef(branch, reader);
  for (const decorator of decorators.toReversed()) {
    const [first, ...path] = decorator.children
      .filter(({ type }) => type === 'VariableName')
      .map((part) => reader.text(part));
    // A property keeps its getter, and the setter counts as a special method.
    if (/^(?:setter|deleter)$/.test(path[0] ?? '')) {
      reader.names.own.add(`__${path[0]}_${first}__`);
      return assign(variable(`__${path[0]}_${first}__`), value);
    }
    const list = child(decorator, 'ArgList');
    const callee = path.reduce<Node>(member, variable(first!));
    const items = list ? lowerArguments(list, reader) : [];
    const command =
      path.at(-1) === 'command' ? [{ kind: 'list', items: items.map((item) => ({ value: item.value })) } as Node] : [];
    value = helper('decorate', list ? { ...call(callee), items } : callee, value, ...command);
  }
  return bind([name], value, reader);
}

function lowerDef(branch: Branch, reader: Reader): Node {
  const name = reader.text(child(branch, 'VariableName')!);
  const list = child(branch, 'ParamList')!.children.slice(1, -1);
  const made = lowerFunction(name, list, reader, () => lowerPython(branch.children.at(-1)!, reader));
  return made.kind === 'function' && child(branch, 'async') ? { ...made, mode: made.mode ?? 'async' } : made;
}

function lowerClass(branch: Branch, reader: Reader): Node {
  const list = child(branch, 'ArgList');
  const bases = (list ? lowerArguments(list, reader) : []).map(({ value }) => value);
  const statements = branch.children.at(-1)!;
  const fields = statements.children
    .filter(({ type, children }) => type === 'AssignStatement' && children[1]?.type === 'TypeDef')
    .map(({ children }) => reader.text(children[0]!));
  const { body, names } = reader.inside(() => lowerPython(statements, reader));
  return { kind: 'class', bases, names, fields, body };
}
