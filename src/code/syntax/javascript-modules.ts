import { assign, block, call, constant, helper, member, type Node, NOTHING, variable } from './form.ts';
import { lowerExpression } from './javascript-expressions.ts';
import { lowerJavaScript, lowerVariables } from './javascript.ts';
import { type Branch, child, listed, Reader } from './tree.ts';

// Imports and exports are aliases, since each side sees what the other assigns later.
export function lowerImport(branch: Branch, reader: Reader, declared: Set<string>): Node {
  if (child(branch, 'type')) {
    return NOTHING;
  }
  const { loaded, module } = lowerLoad(branch, reader);
  const alias = (name: Branch, value: Node): Node => {
    declared.add(reader.text(name));
    return { kind: 'alias', target: variable(reader.text(name)), value };
  };
  const names = branch.children.flatMap((part, index) => {
    if (part.type === 'ImportGroup') {
      return listed(part).map((run) => alias(run.at(-1)!, member(module, spell(run.at(-3) ?? run.at(-1)!, reader))));
    }
    const isWhole = branch.children[index - 1]?.type === 'as';
    return part.type === 'VariableDefinition' ? [alias(part, isWhole ? module : helper('default', module))] : [];
  });
  return block([loaded, ...names]);
}

export function lowerExport(branch: Branch, reader: Reader, declared: Set<string>): Node {
  const { children } = branch;
  const exports = variable('exports');
  const alias = (name: string, value: Node): Node => ({ kind: 'alias', target: member(exports, name), value });
  const { loaded = NOTHING, module } = child(branch, 'from') ? lowerLoad(branch, reader) : {};
  const group = child(branch, 'ExportGroup');
  if (group) {
    const own = (name: string) => (module ? member(module, name) : variable(name));
    return block([
      loaded,
      ...listed(group).map((run) => alias(spell(run.at(-1)!, reader), own(spell(run[0]!, reader)))),
    ]);
  }
  if (module) {
    return block([
      loaded,
      child(branch, 'as') ? alias(spell(children[3]!, reader), module) : helper('merge', exports, module),
    ]);
  }
  const last = children.findLast(({ type }) => type !== ';')!;
  const isDeclaration = last.type.endsWith('Declaration');
  if (child(branch, 'default') || !isDeclaration) {
    const target = child(branch, 'default') ? member(exports, 'default') : member(variable('module'), 'exports');
    return assign(target, isDeclaration ? lowerJavaScript(last, reader, declared) : lowerExpression(last, reader));
  }
  const named = /^(?:Function|Class)/.test(last.type) ? child(last, 'VariableDefinition') : undefined;
  const names = new Set(named ? [reader.text(named)] : []);
  const made = lowerJavaScript(last, reader, names);
  if (child(last, 'var')) {
    lowerVariables(last, reader, names);
  }
  if (!named) {
    names.forEach((name) => declared.add(name));
  }
  return block([made, ...[...names].map((name) => alias(name, variable(name)))]);
}

/** Loads the module that a statement names, and gives the variable that then holds it. */
function lowerLoad({ children, from, to }: Branch, reader: Reader): { loaded: Node; module: Node } {
  const name = reader.text(children.findLast(({ type }) => type === 'String')!).slice(1, -1);
  const module = variable(reader.temporary());
  return { loaded: assign(module, { ...call(variable('require'), constant(name)), from, to }), module };
}

function spell(branch: Branch, reader: Reader): string {
  return branch.type === 'String' ? reader.text(branch).slice(1, -1) : reader.text(branch);
}
