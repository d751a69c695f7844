import { enter } from '../state/enter.ts';
import { hasOption, optionValues, readOptions } from '../values/options.ts';
import type { ShellCall, Context, Status } from '../context.ts';
import { recordBlindSpot } from '../findings.ts';
import { ownValues } from '../state/variables.ts';
import { findMention } from '../values/mentions.ts';
import { literal } from '../values/value.ts';
import { summarize } from '../values/widen.ts';
import { asGuess, inChild, runInShell } from '../programs/child.ts';
import { locateFile, textOf } from '../programs/locate.ts';
import { printOutput } from '../programs/output.ts';
import { describe } from '../programs/scripts.ts';
import { noteHandled } from '../programs/unfamiliar.ts';
import { expandVariables, parseMakefile, reachable } from './makefile.ts';
import type { Makefile } from './makefile.ts';

/** Follows the recipes that the goals can reach. `just` has nearly the same layout. */
export function runMake(call: ShellCall, context: Context): Status {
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
    parseMakefile(
      [...optionValues(parsed, ['--eval', '-E']), ...parsed.operands.filter(({ text }) => text.includes('='))]
        .map(({ text }) => text)
        .join('\n'),
      makefile,
    );

    for (const name of inner.store.exported) {
      const values = ownValues(name, inner).filter((value) => summarize([value]).mention);
      parseMakefile(values.map(({ text }) => `${name} = ${text}`).join('\n'), makefile);
    }

    const isDry = hasOption(parsed, ['-n', '--dry-run', '--just-print']);
    const lines = reachable(makefile, goals).filter((line) => !isDry || /^[@-]*\+|\$[({](?:MAKE|shell)/.test(line));
    const subject = `A recipe in ${describe(paths[0] ?? 'the makefile')}`;
    asGuess(`${subject} calls a guarded program.`, place, inner, () => {
      for (const line of [...makefile.immediate, ...lines]) {
        runRecipe(expandVariables(line, makefile.variables), subject, call, inner);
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
        pending.push(...parseMakefile(text, makefile));
      }
    }
  }
  return paths;
}

function runRecipe(text: string, subject: string, { program, place }: ShellCall, context: Context): void {
  const { findings } = context.session;
  const doubts = findings.doubts.length;
  runInShell(literal(text), program, place, { ...context, streams: {} });
  // make's own functions look like substitutions, and their results like unknown programs.
  const mention = findings.doubts.splice(doubts).length > 0 ? findMention(text) : undefined;
  if (mention) {
    recordBlindSpot(`${subject} may run ${mention.program}.`, mention, place, context);
  }
}
