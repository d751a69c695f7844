// From the goals to the recipes that make may run. Every target is taken to be out of date.
import path from 'node:path';
import { spend } from '../../limits.ts';
import { isKnown } from '../../values/holes.ts';
import { mayBe } from '../../values/patterns.ts';
import { assign, readAssignment } from './assignments.ts';
import { matchStem, plain } from './makefile.ts';
import type { Locals, Makefile, Rule } from './makefile.ts';

/** `own` has the target's variables, and `locals` adds the automatic ones. */
export type Job = { recipe: string[]; own: Locals; locals: Locals };

type Wanted = { target: string; own: Locals; used: Rule[] };

export function listJobs(goals: readonly string[], makefile: Makefile): Job[] {
  const named = goals.flatMap((goal) =>
    isKnown(goal) ? goal : [goal, ...[...makefile.rules.keys()].filter((target) => mayBe(goal, target))],
  );
  const wanted = named.map((target): Wanted => ({ target, own: new Map(), used: [] }));
  const seen = new Set<string>();
  const jobs: Job[] = [];
  for (const { target: typed, own: outer, used } of wanted) {
    const target = typed.replace(/^\.\//, '');
    const own = withTargetVariables(target, outer, makefile);
    // make builds a target once, but which of those that need it comes first is not worked out here.
    const key = own.size === 0 ? target : JSON.stringify([target, [...own]]);
    if (seen.has(key)) {
      continue;
    }
    seen.add(key);
    const explicit = makefile.rules.get(target) ?? makefile.rules.get(`./${target}`) ?? [];
    const implicit = explicit.some(({ recipe }) => recipe.length > 0)
      ? []
      : findImplicit(target, explicit.length > 0, used, makefile);
    const rules = [...explicit, ...implicit.map(([, rule]) => rule)];
    const needs = [...new Set(rules.flatMap((rule) => rule.needs))].filter((need) => need !== '|');
    spend(4 + needs.length);
    const chain = [...used, ...implicit.map(([pattern]) => pattern)];
    wanted.push(...needs.map((need) => ({ target: need, own, used: implicit.length > 0 ? chain : [] })));
    for (const { recipe, needs: first, stem = '' } of rules.filter((rule) => rule.recipe.length > 0)) {
      const all = [...new Set([...first, ...needs])].join(' ').split(' |')[0]!;
      const automatic = Object.entries({
        '@': target,
        '<': first[0] ?? needs[0] ?? '',
        '^': all,
        '+': all,
        '?': all,
        '*': stem,
      });
      jobs.push({
        recipe,
        own,
        locals: new Map([...own, ...automatic.map(([name, value]) => [name, plain(value)] as const)]),
      });
    }
  }
  // What a target needs is made before it.
  return jobs.toReversed();
}

function withTargetVariables(target: string, outer: Locals, makefile: Makefile): Locals {
  spend(makefile.targetAssignments.length / 4);
  const lines = makefile.targetAssignments.filter(({ targets }) =>
    targets.some((each) => matchStem(each, target) !== undefined),
  );
  if (lines.length === 0) {
    return outer;
  }
  const own = new Map(outer);
  for (const { line } of lines) {
    assign(readAssignment(line)!, true, makefile, own);
  }
  return own;
}

/** Each pattern rule that fits, as it is written and as it applies to this target. */
function findImplicit(target: string, hasRule: boolean, used: Rule[], makefile: Makefile): Array<[Rule, Rule]> {
  const { rules, patternRules, outside } = makefile;
  spend(patternRules.length / 2);
  const exists = (name: string) => outside.listFiles(name).length > 0;
  const fits = patternRules.flatMap((rule): Array<[Rule, Rule]> => {
    const [pattern] = rule.targets.filter((each) =>
      matchStem(each, each.includes('/') ? target : path.basename(target)),
    );
    if (
      pattern === undefined ||
      used.includes(rule) ||
      used.length > 3 ||
      (pattern === '%' && (hasRule || used.length > 0 || exists(target)))
    ) {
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
  return specific.length > 0 ? specific : [...fits, ...fallback.map((rule): [Rule, Rule] => [rule, rule])];
}
