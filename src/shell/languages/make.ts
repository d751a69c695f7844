import { enter } from '../builtins/folders.ts';
import { hasOption, optionValues, readOptions } from '../builtins/options.ts';
import type { Call, Context, Status } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { checkSize, spend } from '../limits.ts';
import { ownValues } from '../state/variables.ts';
import { findMention } from '../values/mentions.ts';
import { literal } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { asGuess, inChild } from '../programs/child.ts';
import { locateFile, textOf } from '../programs/locate.ts';
import { printOutput } from '../programs/output.ts';
import { runInShell } from '../programs/payloads.ts';
import { describe } from '../programs/scripts.ts';
import { noteHandled } from '../programs/unfamiliar.ts';

type Rule = { targets: string[]; needs: string[]; recipe: string[] };
type Makefile = { rules: Rule[]; variables: Map<string, string>; immediate: string[] };

/** Follows the recipes that the goals can reach. `just` has nearly the same layout. */
export function runMake(call: Call, context: Context): Status {
  const { program, words, place } = call;
  const parsed = readOptions(
    words,
    ['-f', '--file', '--makefile', '--justfile', '-C', '--directory', '-I', '-o', '-W', '--eval', '-E'],
    Infinity,
  );
  const named = optionValues(parsed, ['-f', '--file', '--makefile', '--justfile']).map(({ text }) =>
    text === '-' ? '/dev/stdin' : text,
  );
  const goals = parsed.operands.map(({ text }) => text).filter((text) => !text.includes('=') && !/^\d+$/.test(text));
  const key = `${program} ${words.map(({ text }) => text).join(' ')} ${place.unit.text}`;
  if (context.expanding.includes(key) || hasOption(parsed, ['--version', '--help', '--list'])) {
    return undefined;
  }
  inChild({ name: program }, { ...context, expanding: [...context.expanding, key] }, (inner) => {
    for (const { text } of optionValues(parsed, ['-C', '--directory'])) {
      enter([text], inner);
    }
    const makefile: Makefile = { rules: [], variables: new Map([['MAKE', program]]), immediate: [] };
    const names =
      named.length > 0
        ? named
        : program === 'just'
          ? ['justfile', 'Justfile']
          : ['GNUmakefile', 'makefile', 'Makefile'];
    const paths = readMakefiles(names, makefile, inner);
    parse(
      [...optionValues(parsed, ['--eval', '-E']), ...parsed.operands.filter(({ text }) => text.includes('='))]
        .map(({ text }) => text)
        .join('\n'),
      makefile,
    );

    for (const name of inner.store.exported) {
      const values = ownValues(name, inner).filter((value) => summarize([value]).mention);
      parse(values.map(({ text }) => `${name} = ${text}`).join('\n'), makefile);
    }

    const isDry = hasOption(parsed, ['-n', '--dry-run', '--just-print']);
    const lines = reachable(makefile, goals).filter((line) => !isDry || /^[@-]*\+|\$[({](?:MAKE|shell)/.test(line));
    const subject = `A recipe in ${describe(paths[0] ?? 'the makefile')}`;
    asGuess(`${subject} calls a guarded program.`, place, inner, () => {
      for (const line of [...makefile.immediate, ...lines]) {
        runRecipe(expand(line, makefile.variables), subject, call, inner);
      }
    });
  });
  noteHandled('', context);
  printOutput(call, context);
  return undefined;
}

function readMakefiles(names: string[], makefile: Makefile, context: Context): string[] {
  const paths: string[] = [];
  const pending = [...names];
  for (const name of pending) {
    for (const found of locateFile(name, context)) {
      const text = textOf(found, context);
      if (text !== undefined && !paths.includes(found.path)) {
        paths.push(found.path);
        pending.push(...parse(text, makefile));
      }
    }
  }
  return paths;
}

/** Adds a file's rules and variables, and returns the files that it includes. */
function parse(text: string, { rules, variables, immediate }: Makefile): string[] {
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
      defining = line.trim() === 'endef' ? undefined : (define(defining, line.trim()), defining);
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

function reachable({ rules, variables }: Makefile, goals: string[]): string[] {
  const first = rules.find(({ targets }) => targets[0]![0] !== '.' && !targets[0]!.includes('%'))?.targets[0];
  const wanted = new Set(goals.length > 0 ? goals : (variables.get('.DEFAULT_GOAL')?.split('\n') ?? [first ?? '']));
  const reached = new Set(rules.filter(({ targets }) => targets.some((target) => /[%$]|^\.DEFAULT$/.test(target))));
  const visit = (rule: Rule) => {
    reached.add(rule);
    for (const need of expand(rule.needs.join(' '), variables).split(/\s+/)) {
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

function expand(line: string, variables: Map<string, string>): string {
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

function runRecipe(text: string, subject: string, { program, place }: Call, context: Context): void {
  const { findings } = context.session;
  const doubts = findings.doubts.length;
  runInShell(literal(text), program, place, { ...context, streams: {} });
  // make's own functions look like substitutions, and their results like unknown programs.
  const mention = findings.doubts.splice(doubts).length > 0 ? findMention(text) : undefined;
  if (mention) {
    recordBlindSpot(`${subject} may run ${mention.program}.`, mention, place, context);
  }
}
