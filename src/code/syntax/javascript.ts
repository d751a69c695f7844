import { assign, block, call, choose, constant, helper, leave, type Node, NOTHING, operate, variable } from './form.ts';
import { bindPattern, lowerClass, lowerFunction } from './javascript-definitions.ts';
import { lowerExpression } from './javascript-expressions.ts';
import { lowerExport, lowerImport } from './javascript-modules.ts';
import { type Branch, child, listed, Reader, split } from './tree.ts';

/** `declared` gathers the names of the block that the statement is in. */
export function lowerJavaScript(branch: Branch, reader: Reader, declared = reader.names.own): Node {
  const { type, children } = branch;
  const lower = (each: Branch | undefined) => (each ? lowerJavaScript(each, reader, declared) : NOTHING);
  const value = (index: number) => lowerExpression(children[index]!, reader);
  switch (type) {
    case 'Script':
      return block(hoist(children).map(lower));
    case 'Block':
      return scoped((names) => hoist(children).map((each) => lowerJavaScript(each, reader, names)));
    case 'ExpressionStatement':
      return value(0);
    case 'VariableDeclaration':
      return lowerVariables(branch, reader, children[0]!.type === 'var' ? reader.names.own : declared);
    case 'FunctionDeclaration':
    case 'ClassDeclaration': {
      const made = type === 'ClassDeclaration' ? lowerClass(branch, reader) : lowerFunction(branch, reader);
      const name = child(branch, 'VariableDefinition');
      const isOverload = type === 'FunctionDeclaration' && !child(branch, 'Block');
      return name && !isOverload ? bindPattern(name, made, reader, reader.names.own) : made;
    }
    case 'EnumDeclaration':
      return lowerEnum(branch, reader, declared);
    case 'NamespaceDeclaration':
      return lowerNamespace(branch, reader, declared);
    case 'ImportDeclaration':
      return lowerImport(branch, reader, declared);
    case 'ExportDeclaration':
      return lowerExport(branch, reader, declared);
    case 'IfStatement':
      return choose(value(1), lower(children[2]), lower(children[4]));
    case 'WhileStatement':
      return { kind: 'loop', test: value(1), body: lower(children[2]), counts: isCounted(children[1], reader) };
    case 'DoStatement':
      return { kind: 'loop', body: lower(children[1]), step: choose(value(3), NOTHING, leave('break')) };
    case 'ForStatement':
      return scoped((names) => lowerFor(children.at(-2)!, children.at(-1)!, reader, names));
    case 'SwitchStatement':
      return lowerSwitch(branch, reader);
    case 'TryStatement':
      return lowerTry(branch, reader);
    case 'ReturnStatement':
    case 'ThrowStatement':
      return leave(
        type === 'ThrowStatement' ? 'raise' : 'return',
        children[1] && children[1].type !== ';' ? value(1) : NOTHING,
      );
    case 'BreakStatement':
    case 'ContinueStatement':
      return leave(child(branch, 'Label') ? 'label' : type === 'BreakStatement' ? 'break' : 'continue');
    case 'LabeledStatement':
      return { kind: 'block', nodes: [lower(children.at(-1))], isBreakable: true };
    case 'WithStatement':
      return block([call(helper('unknown'), value(1)), lower(children[2])]);
    default:
      return NOTHING;
  }
}

function scoped(lower: (names: Set<string>) => Node[], isBreakable = false): Node {
  const names = new Set<string>();
  const nodes = lower(names);
  return { kind: 'block', nodes, names: names.size > 0 ? [...names] : undefined, isBreakable };
}

function hoist(statements: Branch[]): Branch[] {
  return [...statements.filter(isEarly), ...statements.filter((each) => !isEarly(each))];
}

function isCounted(test: Branch | undefined, reader: Reader): boolean {
  return test !== undefined && reader.text(test).includes('.length');
}

export function lowerVariables({ children }: Branch, reader: Reader, declared: Set<string>): Node {
  const runs = split(children.filter(({ type }) => !/^(?:let|var|const|await|using|;)$/.test(type)));
  return block(
    runs.map((run) => {
      const isSet = run.at(-2)?.type === 'Equals';
      const name = variable(reader.text(run[0]!));
      // `var` without a value keeps the one that it has.
      const unset = children[0]!.type === 'var' ? helper('orNothing', name) : NOTHING;
      return bindPattern(run[0]!, isSet ? lowerExpression(run.at(-1)!, reader) : unset, reader, declared);
    }),
  );
}

function lowerFor(head: Branch, statement: Branch, reader: Reader, names: Set<string>): Node[] {
  const parts = head.children.slice(1, -1);
  const body = lowerJavaScript(statement, reader, names);
  if (head.type !== 'ForSpec') {
    const name = reader.temporary();
    const declared = parts.length === 3 ? undefined : parts[0]!.type === 'var' ? reader.names.own : names;
    const given = lowerExpression(parts.at(-1)!, reader);
    const source = head.type === 'ForInSpec' ? helper('keys', given) : given;
    return [
      {
        kind: 'loop',
        source,
        variable: name,
        body: block([bindPattern(parts.at(-3)!, variable(name), reader, declared), body]),
      },
    ];
  }
  const end = parts.findLastIndex(({ type }) => type === ';');
  const test = isTest(parts[end - 1]) ? parts[end - 1] : undefined;
  const lower = (part: Branch | undefined) => part && lowerExpression(part, reader);
  const start = isTest(parts[0]) ? lower(parts[0])! : lowerJavaScript(parts[0]!, reader, names);
  return [
    start,
    { kind: 'loop', test: lower(test), step: lower(parts[end + 1]), body, counts: isCounted(test, reader) },
  ];
}

function lowerSwitch({ children }: Branch, reader: Reader): Node {
  const given = lowerExpression(children[1]!, reader);
  const subject = given.kind === 'name' ? given : variable(reader.temporary());
  return scoped((names) => {
    const cases: Array<{ test: Node | undefined; nodes: Node[] }> = [];
    for (const part of children[2]!.children.slice(1, -1)) {
      if (part.type === 'CaseLabel' || part.type === 'DefaultLabel') {
        cases.push({
          test: part.type === 'CaseLabel' ? lowerExpression(part.children[1]!, reader) : undefined,
          nodes: [],
        });
      } else {
        cases.at(-1)!.nodes.push(lowerJavaScript(part, reader, names));
      }
    }
    // Each case falls through into the next.
    const bodies: Node[] = [];
    for (let index = cases.length - 1; index >= 0; index--) {
      bodies[index] = block([...cases[index]!.nodes, bodies[index + 1] ?? NOTHING]);
    }
    const chain = cases.reduceRight(
      (otherwise, { test }, index) =>
        test ? choose(operate('==', subject, test), bodies[index]!, otherwise) : otherwise,
      bodies[cases.findIndex(({ test }) => !test)] ?? NOTHING,
    );
    return [subject === given ? NOTHING : assign(subject, given), chain];
  }, true);
}

function lowerTry(branch: Branch, reader: Reader): Node {
  const caught = child(branch, 'CatchClause')?.children;
  const last = child(branch, 'FinallyClause')?.children[1];
  const lowerHandler = (parts: Branch[]) =>
    scoped((names) => [
      parts.length > 2 ? bindPattern(parts[2]!, helper('unknown'), reader, names) : NOTHING,
      lowerJavaScript(parts.at(-1)!, reader),
    ]);
  return {
    kind: 'try',
    body: lowerJavaScript(branch.children[1]!, reader),
    handlers: caught ? [lowerHandler(caught)] : [],
    last: last && lowerJavaScript(last, reader),
  };
}

function lowerEnum(branch: Branch, reader: Reader, declared: Set<string>): Node {
  const name = reader.text(child(branch, 'TypeDefinition')!);
  const items = listed(branch.children.at(-1)!).map((run) => ({
    key: constant(reader.text(run[0]!)),
    value: run.length > 1 ? lowerExpression(run.at(-1)!, reader) : helper('unknown'),
  }));
  declared.add(name);
  return assign(variable(name), { kind: 'record', items });
}

function lowerNamespace({ children }: Branch, reader: Reader, declared: Set<string>): Node {
  const exports = variable('exports');
  const nodes = [assign(exports, { kind: 'record', items: [] }), lowerJavaScript(children.at(-1)!, reader), exports];
  return bindPattern(children[1]!, { kind: 'block', names: ['exports'], nodes }, reader, declared);
}

function isTest(part: Branch | undefined): boolean {
  return part !== undefined && part.type !== ';' && part.type !== 'VariableDeclaration';
}

function isEarly(each: Branch) {
  return (
    /^(?:Function|Import)Declaration$/.test(each.type) ||
    (each.type === 'ExportDeclaration' && child(each, 'FunctionDeclaration'))
  );
}
