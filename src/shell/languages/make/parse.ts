// Reads a makefile as make does: line by line, with conditions, variables and includes taking effect at once.
import { getOrCreate } from '../../../text/lazily.ts';
import { spend } from '../../limits.ts';
import { isKnown } from '../../values/holes.ts';
import { assign, readAssignment } from './assignments.ts';
import { type Branch, followCondition } from './conditions.ts';
import { expandAll } from './expand.ts';
import { type Makefile, type MakeRule, matchStem, NO_LOCALS, splitOutside, splitWords } from './makefile.ts';

export function parseMakefile(text: string, makefile: Makefile): void {
  const lines = text
    .replaceAll('\r\n', '\n')
    .split(/(?<!\\)\n/)
    .toReversed();
  const branches: Branch[] = [];
  let recipe: string[] | undefined;
  for (let raw = lines.pop(); raw !== undefined; raw = lines.pop()) {
    spend(2 + raw.length / 32 + branches.length / 16);
    const isOff = branches.some(({ holds }) => holds === false);
    const isSure = branches.every(({ holds }) => holds);
    const prefix = makefile.variables.get('.RECIPEPREFIX')?.values[0]?.[0] ?? '\t';
    if (recipe && raw[0] === prefix) {
      recipe.push(...(isOff ? [] : [raw.slice(1)]));
      continue;
    }
    const line = withoutComment(raw.replace(/[ \t]?\\\n\s*/g, ' '));
    const [, keyword = '', rest = ''] =
      /^\s*(?:(?:override|export) +(?=define))?([a-z-]+)(?:\s+|$|(?=\())(?![:?+]*=)(.*)/s.exec(line) ?? [];
    if (/^(?:ifn?(?:eq|def)|else|endif)$/.test(keyword)) {
      followCondition(keyword, rest, branches, makefile);
    } else if (keyword === 'define') {
      const [, name = '', operator = ''] = /^(\S+?)\s*(?:([:?+]*)=)?\s*$/.exec(rest.slice(0, 400)) ?? [];
      const value = takeDefinition(lines);
      if (!isOff) {
        const assignment = { name, operator, value, isExported: line.startsWith('export'), overrides: false };
        assign(assignment, isSure, makefile, makefile.variables);
      }
    } else if (!isOff && line.trim() !== '') {
      recipe = readStatement(line, raw, keyword, isSure, makefile);
    }
  }
}

function withoutComment(line: string): string {
  return splitOutside(line.replaceAll('\\#', '\0'), '#', 2)[0]!.replaceAll('\0', '#');
}

function takeDefinition(lines: string[]): string {
  const body: string[] = [];
  for (let depth = 1, line = lines.pop(); line !== undefined; line = lines.pop()) {
    depth += /^\s*define\s/.test(line) ? 1 : /^\s*endef\b/.test(line) ? -1 : 0;
    if (depth === 0) {
      break;
    }
    body.push(line);
  }
  return body.join('\n');
}

/** Returns the recipe to which the next lines belong, if the line starts a rule. */
function readStatement(
  line: string,
  raw: string,
  keyword: string,
  isSure: boolean,
  makefile: Makefile,
): string[] | undefined {
  const wordsOf = (text: string) => [...new Set(expandAll(text, makefile, NO_LOCALS, true).flatMap(splitWords))];
  const assignment = readAssignment(line);
  const [left = '', right] = splitOutside(line, ':', 2);
  if (/^[-s]?include$/.test(keyword)) {
    wordsOf(line).slice(1).forEach(makefile.outside.include);
  } else if (assignment) {
    assign(assignment, isSure, makefile, makefile.variables);
  } else if (keyword === 'export' && right === undefined) {
    const names = wordsOf(line).slice(1);
    makefile.exportsAll ||= line.trim() === 'export';
    names.forEach((name) => makefile.exported.add(name));
  } else if (right === undefined) {
    // Such a line is there for its `$(eval …)` or `$(shell …)`.
    wordsOf(line);
  } else if (readAssignment(splitOutside(right, ';', 2)[0]!)) {
    for (const target of wordsOf(left)) {
      const assignments = target.includes('%') ? makefile.patternAssignments : makefile.targetAssignments;
      spend(1);
      getOrCreate(assignments, target, () => []).push(right);
    }
  } else {
    const [needs = '', inline] = splitOutside(right.replace(/^:/, ''), ';', 2);
    const [first = '', second] = splitOutside(needs, ':', 2);
    const recipe = inline === undefined ? [] : [splitOutside(raw, ';', 2)[1] ?? inline];
    addRule(
      { targets: wordsOf(left.replace(/&$/, '')), needs: wordsOf(second ?? first), recipe },
      second === undefined ? undefined : wordsOf(first)[0],
      makefile,
    );
    return recipe;
  }
  return undefined;
}

/** `pattern` is given for a static pattern rule, `targets: pattern: needs`. */
function addRule(rule: MakeRule, pattern: string | undefined, makefile: Makefile): void {
  const { targets, needs, recipe } = rule;
  const [, from, to] = /^(\.[a-z]+)(\.[a-z]+)$/.exec(targets[0] ?? '') ?? [];
  if (from !== undefined || targets.some((target) => target.includes('%'))) {
    makefile.patternRules.push(from === undefined ? rule : { targets: [`%${to}`], needs: [`%${from}`], recipe });
    return;
  }
  for (const target of targets) {
    const stem = pattern === undefined ? undefined : (matchStem(pattern, target) ?? '');
    spend(1 + needs.length / 8);
    const own =
      stem === undefined ? rule : { ...rule, needs: needs.map((need) => need.replace('%', () => stem)), stem };
    getOrCreate(makefile.rules, target, () => []).push(own);
    makefile.firstTarget ??= /^\.[^/]*$/.test(target) || !isKnown(target) ? undefined : target;
  }
}
