import type { Context, ShellCall, Status } from '../context.ts';
import { evaluate } from '../expand/arithmetic.ts';
import { expandWords, hasBraces } from '../expand/words.ts';
import { nested } from '../limits.ts';
import { printVariables } from '../programs/secrets/exposure.ts';
import { assign, expandAssignment, type Expanded } from '../run/assignments.ts';
import { isLocal, makeLocal, spillLocal } from '../run/functions.ts';
import { runText } from '../run/text.ts';
import {
  type Cell,
  isArray,
  isReference,
  itemsOf,
  joinBindings,
  UNTOUCHED,
  withOrWithoutAttributes,
} from '../state/cells.ts';
import { forEachChoice, mayFail } from '../state/choices.ts';
import { readFileVariables } from '../state/dotenv.ts';
import { print } from '../state/files.ts';
import { FUNCTION, NAME } from '../state/keys.ts';
import { forgetVariables, readVariable, setBinding, updateVariable, visible } from '../state/variables.ts';
import { asWord, type CommandArgument } from '../syntax/parse.ts';
import type { CodePlace } from '../syntax/unit.ts';
import { isKnown } from '../values/holes.ts';
import { splitAssignment } from '../values/options.ts';
import { concat, EMPTY, joinValues, literal, NEWLINE, slice, type Value } from '../values/value.ts';
import { derive, widenLists } from '../values/widen.ts';

/** Takes the arguments as they were parsed, because an assignment among them is not split into words. */
export function runDeclaration(
  builtin: string,
  nodes: readonly CommandArgument[],
  place: CodePlace,
  context: Context,
): Status {
  const operands = nodes.flatMap((node): Array<Value | Expanded> => {
    // Braces turn an assignment into ordinary words.
    if (node.type === 'Assignment' && !(node.value.type === 'Word' && hasBraces(node.value))) {
      return [expandAssignment(node, context)];
    }
    const lists = expandWords([asWord(node)], context);
    // They do not in zsh.
    if (node.type === 'Assignment' && context.dialect === 'zsh') {
      const typed = expandAssignment(node, context) as Expanded & { values: Value[] };
      const last = lists.flatMap((words) => (words.length > 0 && splitAssignment(words.at(-1)!)?.value) || []);
      return [{ ...typed, values: [...typed.values, ...last] }];
    }
    return lists.length === 1 ? lists[0]! : widenLists(lists);
  });
  return declare(builtin, operands, place, context);
}

export function runDeclarationCall({ program, words, place }: ShellCall, context: Context): Status {
  return declare(program, words, place, context);
}

type Flags = { added: string; removed: string };

function declare(
  builtin: string,
  operands: ReadonlyArray<Value | Expanded>,
  place: CodePlace,
  context: Context,
): Status {
  const flags = { added: { export: 'x', readonly: 'r' }[builtin] ?? '', removed: '' };
  const isScoped = builtin !== 'export' && builtin !== 'readonly';
  const isZsh = context.dialect === 'zsh';
  const isStrayLocal = builtin === 'local' && !context.frame;
  if (isStrayLocal && !isZsh) {
    return false;
  }
  const start = context.store.point;
  const texts = operands.map((operand) => ('text' in operand ? operand.text : '='));
  const names = texts.filter((text) => !/^[-+]/.test(text));
  const options = texts.filter((text) => text[0] === '-').join('');
  if (builtin !== 'local' && !/[fFaAr]/.test(options) && (names.length === 0 || (isScoped && options.includes('p')))) {
    printVariables({ program: builtin, place }, names, context);
  }
  for (const operand of operands) {
    if ('text' in operand && /^[-+][A-Za-z-]*$/.test(operand.text)) {
      const isUnexport = builtin === 'export' && operand.text === '-n';
      flags[operand.text[0] === '+' || isUnexport ? 'removed' : 'added'] += isUnexport ? 'x' : operand.text.slice(1);
    } else if ('text' in operand && /[fFp]/.test(flags.added)) {
      declareFunction(operand, flags, context);
    } else {
      // In zsh, `declare -x` is global too.
      const isGlobal = isZsh && isScoped && builtin !== 'local' && flags.added.includes('x');
      forEachChoice(isGlobal ? [flags.added, `${flags.added}g`] : [flags.added], context, (added) => {
        declareOperand(operand, place, context, (assignment) =>
          declareVariable(assignment, { ...flags, added }, isScoped && !added.includes('g'), place, context),
        );
      });
    }
  }
  // Only zsh has `local` outside a function, and only bash has `-n`.
  if (isZsh && (isStrayLocal || options.includes('n'))) {
    context.store.revert(start, true);
  }
  return undefined;
}

function declareOperand(
  operand: Value | Expanded,
  place: CodePlace,
  context: Context,
  declareOne: (assignment: Expanded | { name: string }) => void,
): void {
  const fromFile = 'text' in operand ? readFileVariables(operand, context) : undefined;
  const start = context.store.point;
  for (const { name, value } of fromFile?.variables ?? []) {
    declareOne({ name, append: false, position: place.position, values: [value] });
  }
  if (!fromFile?.isExact) {
    context.store.revert(start, true);
    const assignment = 'text' in operand ? readOperand(operand, place, context) : operand;
    if (assignment) {
      declareOne(assignment);
    }
  }
}

function declareFunction(name: Value, { added }: Flags, context: Context): void {
  const key = FUNCTION + name.text;
  const binding = visible(key, context);
  const attributes = added.replace(/[^xr]/g, '');
  if (attributes === '') {
    const texts = binding.flatMap(({ definition }) =>
      definition ? [slice(definition.unit, definition.node.pos, definition.node.end)] : [],
    );
    const other = () => derive(itemsOf(visible(name.text, context)), '…', 'opaque');
    print(texts.length > 0 ? texts.map((text) => concat(text, NEWLINE)) : [other()], context);
  } else if (added.includes('f')) {
    const marked = binding.map((cell) =>
      cell.definition ? { ...cell, attributes: cell.attributes + attributes } : cell,
    );
    context.store.set(key, marked);
  }
}

function readOperand(word: Value, place: CodePlace, context: Context): Expanded | { name: string } | undefined {
  const assignment = splitAssignment(word);
  const name = assignment?.name ?? word.text;
  if (NAME.test(name)) {
    if (!assignment) {
      return { name };
    }
    let { value } = assignment;
    // It may be several words, of which the later ones can set any variable.
    if (word.splits) {
      forgetVariables(context);
      value = derive([value], '…');
    }
    return { name, append: assignment.append, position: place.position, values: [value] };
  }
  if (isKnown(name)) {
    evaluate(word, place.position, context);
  }
  context.session.findings.links.push(word.text);
  forgetVariables(context);
  return undefined;
}

function declareVariable(
  operand: Expanded | { name: string },
  { added, removed }: Flags,
  isScoped: boolean,
  place: CodePlace,
  context: Context,
): void {
  const { name } = operand;
  const outer = context.store.get(name);
  if (isScoped) {
    makeLocal(name, context);
  }
  const reachesOuter = added.includes('g') && isLocal(name, context.frame);
  if (reachesOuter) {
    // The attributes of the local that hides the global variable do not apply to it.
    context.store.set(name, withOrWithoutAttributes(outer));
  }
  changeAttributes(name, added.replace(/[^aAiluc]/g, ''), added.includes('n') ? `${removed}nluci` : removed, context);
  // Without `-n`, a declaration may assign through a name reference or point it elsewhere.
  const isVague = isScoped && context.store.get(name).some(isReference);
  const start = context.store.point;
  const isList = visible(name, context).some(isArray);
  if ('values' in operand && isList && operand.values.some(({ text }) => text[0] === '(')) {
    // For an array, bash parses a quoted list once more.
    for (const value of operand.values) {
      runText(joinValues([literal(name), value], operand.append ? '+=' : '='), 'declare', place, context);
    }
  } else if ('position' in operand) {
    assign(operand, context);
  } else if (context.dialect === 'zsh') {
    // zsh makes a new variable empty, and applies `-l` and the like to the value that an old one has.
    mayFail(context, () =>
      updateVariable(name, (cell) => [withoutValue(cell) ? { ...cell, items: [EMPTY] } : cell], context),
    );
  }
  if (isVague) {
    context.store.revert(start, true);
  }
  for (const target of 'values' in operand && added.includes('n') ? operand.values : []) {
    evaluate(target.text.includes('[') ? target : literal('0'), place.position, context);
  }
  changeAttributes(name, added.replace(/[^xrn]/g, ''), removed, context);
  if (reachesOuter) {
    spillLocal(name, context);
    context.store.set(name, joinBindings(outer, context.store.get(name)));
  }
}

function withoutValue(cell: Cell): boolean {
  return cell !== UNTOUCHED && cell.items.length === 0 && !/[aAn]/.test(cell.attributes);
}

export function changeAttributes(name: string, added: string, removed: string, context: Context): void {
  if (added === '' && removed === '') {
    return;
  }
  const binding = visible(name, context).map((cell) => {
    const target = isReference(cell) && !`${added}${removed}`.includes('n') ? cell.items[0] : undefined;
    if (target) {
      const before = context.store.get(target.text);
      nested(() => changeAttributes(target.text, added, removed, context));
      context.store.set(target.text, joinBindings(before, context.store.get(target.text)));
      return cell;
    }
    if (cell === UNTOUCHED && /^x*$/.test(added)) {
      return cell;
    }
    const items = cell === UNTOUCHED && !/[aA]/.test(added) ? readVariable(name, context)[0]!.items : cell.items;
    const kept = cell.attributes.replace(/[luc]/.test(added) ? /[Uluc]/g : 'U', '');
    const letters = [...new Set(kept + added)].filter((letter) => !removed.includes(letter));
    return { items, attributes: letters.join(''), process: context.process, keys: cell.keys };
  });
  setBinding(name, binding, context);
}
