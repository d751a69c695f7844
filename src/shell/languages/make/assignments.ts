import { oneText } from '../tasks/recipes.ts';
import { expandAll } from './expand.ts';
import { type Makefile, NO_LOCALS, splitOutside, type Variable } from './makefile.ts';

export type Assignment = { name: string; operator: string; value: string; isExported: boolean; overrides: boolean };

const MOST_VALUES = 8;

export function readAssignment(line: string): Assignment | undefined {
  const [left = '', value] = splitOutside(line, '=', 2);
  const [, words = '', name = '', operator = ''] =
    /^\s*((?:(?:export|override|private)\s+)*)(.*?)\s*(:{1,3}|[?+!])?$/s.exec(left.slice(0, 1000))!;
  if (value === undefined || name === '' || splitOutside(name, ':').length > 1) {
    return undefined;
  }
  const [isExported, overrides] = [words.includes('export'), words.includes('override')];
  return { name, operator, value: value.trimStart(), isExported, overrides };
}

/** Assigns in `variables`, which are the file's or a target's. Unless it `isSure`, the old value stays possible. */
export function assign(
  assignment: Assignment,
  isSure: boolean,
  makefile: Makefile,
  variables: Map<string, Variable>,
): void {
  const { operator, value, isExported, overrides } = assignment;
  const locals = variables === makefile.variables ? NO_LOCALS : variables;
  const expand = (text: string) => expandAll(text, makefile, locals, true);
  const name = oneText(expand(assignment.name)).trim();
  const inherited = makefile.outside.environment(name);
  const old =
    variables.get(name) ??
    makefile.variables.get(name) ??
    (inherited === undefined ? undefined : { values: [inherited], isExpanded: true });
  // What came from the environment goes back into it.
  if (isExported || inherited !== undefined) {
    makefile.exported.add(name);
  }
  if ((old?.isFixed && !overrides) || (old && operator === '?')) {
    return;
  }
  const isExpanded = operator === '+' ? (old?.isExpanded ?? false) : /[:!]/.test(operator);
  const texts = isExpanded ? expand(value) : [value];
  const given = operator === '!' ? texts.map(makefile.outside.output) : texts;
  const values = operator === '+' && old ? old.values.flatMap((start) => given.map((end) => `${start} ${end}`)) : given;
  const all = [...new Set([...values, ...(isSure ? [] : keepOld(old, isExpanded, expand))])];
  // The rest are merged into one text with an unknown part.
  const limited =
    all.length > MOST_VALUES ? [...all.slice(0, MOST_VALUES - 1), oneText(all.slice(MOST_VALUES - 1))] : all;
  variables.set(name, { values: limited, isExpanded, isFixed: overrides });
  makefile.expanded.clear();
}

/** The old values, put into the new assignment's flavour. */
function keepOld(old: Variable | undefined, isExpanded: boolean, expand: (text: string) => string[]): string[] {
  if (!old || old.isExpanded === isExpanded) {
    return old?.values ?? [''];
  }
  return isExpanded ? old.values.flatMap(expand) : old.values.map((text) => text.replaceAll('$', '$$$$'));
}
