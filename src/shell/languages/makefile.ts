// Reads just enough of a makefile to tell which recipes may run.
import { checkSize, spend } from '../limits.ts';

type Rule = { targets: string[]; needs: string[]; recipe: string[] };
export type Makefile = { rules: Rule[]; variables: Map<string, string>; immediate: string[] };

/** Adds a file's rules and variables, and returns the files that it includes. */
export function parseMakefile(text: string, { rules, variables, immediate }: Makefile): string[] {
  const includes: string[] = [];
  let rule: Rule | undefined;
  let defining: string | undefined;
  // Conditions are not evaluated, so a variable holds everything it is ever given, one value on each line.
  const define = (name: string, value: string) =>
    variables.set(name, variables.has(name) ? `${variables.get(name)}\n${value}` : value);
  for (const line of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    spend(2);
    const assignment = /^(?:(?:export|override) +)*([\w.-]+) *(:{0,2}=|[?+!]=)(.*)/.exec(line.trim());
    const header = /^([^\s:#][^:#]*)::?([^;#]*)(?:;(.*))?/.exec(line);
    if (defining !== undefined) {
      if (line.trim() === 'endef') {
        defining = undefined;
      } else {
        define(defining, line.trim());
      }
    } else if (rule && /^\s+\S/.test(line)) {
      rule.recipe.push(line.trim());
    } else if (line.startsWith('define ')) {
      defining = line.split(/\s+/)[1];
    } else if (/^[-s]?include /.test(line)) {
      includes.push(...line.split(/\s+/).slice(1));
    } else if (assignment) {
      define(assignment[1]!, assignment[3]!.trim());
      const isImmediate = assignment[2] === '!=' || (assignment[2]![0] === ':' && /\$[({]shell|`/.test(line));
      immediate.push(...(isImmediate ? [`${assignment[2] === '!=' ? '' : ': '}${assignment[3]}`] : []));
    } else if (header) {
      rule = {
        targets: header[1]!.trim().split(/\s+/),
        needs: header[2]!.split(/[\s|]+/),
        recipe: header[3] ? [header[3]] : [],
      };
      rules.push(rule);
    } else if (/^[^#]*\$[({]shell/.test(line)) {
      immediate.push(`: ${line}`);
    }
  }
  return includes;
}

/** The recipe lines of the goals and of all that they need. */
export function reachable({ rules, variables }: Makefile, goals: string[]): string[] {
  const first = rules.find(({ targets }) => targets[0]![0] !== '.' && !targets[0]!.includes('%'))?.targets[0];
  const wanted = new Set(goals.length > 0 ? goals : (variables.get('.DEFAULT_GOAL')?.split('\n') ?? [first ?? '']));
  const reached = new Set(rules.filter(({ targets }) => targets.some((target) => /[%$]|^\.DEFAULT$/.test(target))));
  const visit = (rule: Rule) => {
    reached.add(rule);
    for (const need of expandVariables(rule.needs.join(' '), variables).split(/\s+/)) {
      wanted.add(need);
    }
  };
  [...reached].forEach(visit);
  for (const goal of wanted) {
    spend(rules.length / 4);
    rules.filter(({ targets }) => /[$\uFDD0]/.test(goal) || targets.includes(goal)).forEach(visit);
  }
  return [...reached].flatMap(({ recipe }) => recipe);
}

export function expandVariables(line: string, variables: Map<string, string>): string {
  let text = line.replace(/\$\$|\$\w/g, (match) => (match === '$$' ? match : `$(${match[1]})`));
  for (let round = 0; round < 4; round++) {
    text = text.replace(
      /\$\$|\$[({](?:call +)?([\w.-]+)(?:,([^(){}]*))?[)}]|\{\{ *(\w+) *\}\}/g,
      (match, name?: string, given = '', other?: string) => {
        const value = match === '$$' ? match : (variables.get(name ?? other!) ?? 'VALUE');
        spend(1 + value.length / 16);
        return `${value}${given === '' ? '' : ` ${given.replaceAll(',', ' ')}`}`;
      },
    );
    checkSize(text.length);
  }
  return text.replace(/\$\$|\$\(shell /g, (match) => (match === '$$' ? '$' : '$(')).replace(/^[\s@+-]{1,20}/gm, '');
}
