// From the goals to the recipes that make may run. Every target is taken to be out of date.
import path from 'node:path';
import { nested, spend } from '../../limits.ts';
import { isKnown } from '../../values/holes.ts';
import { mayBe } from '../../values/patterns.ts';
import { type Makefile, type MakeRule, matchStem } from './makefile.ts';

/** `assignments` are those of the target and of the targets that need it, outermost first. */
export type Job = { recipe: string[]; assignments: string[]; automatic: Record<string, string> };

/** The recipes in the order in which make runs them: each target once, after what it needs. */
export function listJobs(goals: readonly string[], makefile: Makefile): Job[] {
  const seen = new Set<string>();
  const jobs: Job[] = [];
  const visit = (target: string, outer: string[], used: MakeRule[]) => {
    seen.add(target);
    const assignments = [...outer, ...findAssignments(target, makefile)];
    const explicit = makefile.rules.get(target) ?? makefile.rules.get(`./${target}`) ?? [];
    const hasRecipe = explicit.some(({ recipe }) => recipe.length > 0);
    const implicit = hasRecipe ? [] : findImplicit(target, explicit.length > 0, used, makefile);
    const rules = [...explicit, ...implicit.map(([, rule]) => rule)];
    const needs = [...new Set(rules.flatMap((rule) => rule.needs))];
    spend(4 + needs.length / 4 + assignments.length / 8);
    const chain = implicit.length > 0 ? [...used, ...implicit.map(([pattern]) => pattern)] : [];
    for (const need of needs.map(withoutDot)) {
      if (!seen.has(need)) {
        nested(() => visit(need, assignments, chain));
      }
    }
    for (const { recipe, needs: first, stem = '' } of rules.filter((rule) => rule.recipe.length > 0)) {
      spend(needs.length / 2);
      // What follows `|` only has to be made first.
      const all = [...new Set([...first, ...needs])].join(' ').split('|')[0]!.trim();
      const automatic = { '@': target, '<': first[0] ?? needs[0] ?? '', '^': all, '+': all, '?': all, '*': stem };
      jobs.push({ recipe, assignments, automatic });
    }
  };
  const targets = [...makefile.rules.keys()];
  const named = goals.flatMap((goal) => [goal, ...(isKnown(goal) ? [] : targets.filter((each) => mayBe(goal, each)))]);
  for (const goal of named.map(withoutDot)) {
    if (!seen.has(goal)) {
      visit(goal, [], []);
    }
  }
  return jobs;
}

function withoutDot(name: string): string {
  return name.startsWith('./') ? name.slice(2) : name;
}

function findAssignments(target: string, { targetAssignments, patternAssignments }: Makefile): string[] {
  spend(patternAssignments.size / 2);
  const byPattern = [...patternAssignments].flatMap(([pattern, lines]) =>
    matchStem(pattern, target) === undefined ? [] : lines,
  );
  return [...byPattern, ...(targetAssignments.get(target) ?? [])];
}

/** Each pattern rule that fits, as it is written and as it applies to this target. */
function findImplicit(
  target: string,
  hasRule: boolean,
  used: MakeRule[],
  makefile: Makefile,
): Array<[MakeRule, MakeRule]> {
  const { rules, patternRules, outside } = makefile;
  spend(patternRules.length / 2);
  const exists = (name: string) => outside.listFiles(name).length > 0;
  const fits = patternRules.flatMap((rule): Array<[MakeRule, MakeRule]> => {
    const pattern = rule.targets.find((each) => matchStem(each, each.includes('/') ? target : path.basename(target)));
    const isLastResort = () => !hasRule && used.length === 0 && !exists(target);
    if (pattern === undefined || used.includes(rule) || used.length > 3 || (pattern === '%' && !isLastResort())) {
      return [];
    }
    const folder = pattern.includes('/') ? '' : target.slice(0, target.lastIndexOf('/') + 1);
    const stem = matchStem(pattern, target.slice(folder.length))!;
    const needs = rule.needs.map((need) => (need.includes('%') ? folder + need.replace('%', () => stem) : need));
    return [[rule, { ...rule, needs, stem: folder + stem }]];
  });
  const specific = fits.filter(([rule]) => !rule.targets.includes('%'));
  const fallback =
    fits.length === 0 && !hasRule && rules.has('.DEFAULT') && !exists(target) ? rules.get('.DEFAULT')! : [];
  return specific.length > 0 ? specific : [...fits, ...fallback.map((rule): [MakeRule, MakeRule] => [rule, rule])];
}
