import { createDraft, type Draft } from '../grammar/draft.ts';
import { draftPlain } from '../grammar/plain.ts';
import { knownWord, unknownWord } from '../grammar/words.ts';
import { scopeKeys } from '../model/scope.ts';
import { INHERITED } from '../shell/state/environment.ts';
import type { BlindSpot, Invocation } from '../shell/types.ts';
import { matchesAny } from '../text/glob.ts';
import type { Located } from './finding.ts';
import { type Cli, indexClis } from './guarded.ts';
import type { Survey } from './survey.ts';

/** The surroundings of a call that no shell on this machine is seen to start. */
export const unplaced = { env: INHERITED, cwd: undefined, elsewhere: true, repeated: false };

/** Hands a program's words to the provider or the grammar that describes it, if there is one. */
export function draftInvocation(given: Invocation, survey: Survey): Draft[] {
  const [cli, invocation] = findCli(given, survey) ?? [];
  if (!cli || !invocation) {
    return [];
  }

  const { grammar, provider, guard } = cli;
  if (provider) {
    return [provider.read(invocation, survey, grammar) ?? []].flat();
  }

  // A host's own command matters only where it reaches the gate, or where a rule names it.
  const draft = draftPlain(invocation, grammar);
  const started = draft?.protection ? undefined : guard?.read?.(invocation, survey);
  return [
    ...(draft ? [{ ...draft, warnings: [], isOnlyForRules: draft.protection === undefined }] : []),
    ...(started ? [started] : []),
  ];
}

// A CLI from npm also starts as `npx name@version` or `node path/to/entry.js`.
function findCli(invocation: Invocation, survey: Survey): [Cli, Invocation] | undefined {
  const { byProgram, launched } = indexClis(survey.options.guarded);
  const { program, arguments: words } = invocation;
  const known = byProgram.get(program);
  if (known) {
    return [known, invocation];
  }

  const isRuntime = program === 'node' || program === 'bun';
  for (const cli of isRuntime || /[@.]/.test(program) ? launched : []) {
    const names = isRuntime ? words.map(({ text }) => text.toLowerCase()) : [program];
    const index = names.findIndex((name) => matchesAny(name, cli.grammar.launchers!));
    if (index !== -1) {
      const own = words.slice(isRuntime ? index + 1 : 0);
      return [cli, { ...invocation, program: cli.grammar.programs[0]!, arguments: own }];
    }
  }

  return undefined;
}

/** What was glimpsed is judged too, with unknown words after it, so that self-protection still applies. */
export function draftBlindSpot(
  { program, reason, glimpse = [], source, needsSplit, script }: BlindSpot,
  survey: Survey,
): Located {
  const site = { program: program ?? '', arguments: glimpse.map(knownWord), via: [], source };
  const words = [...site.arguments, unknownWord(true)];
  const seen = draftInvocation({ ...site, ...unplaced, arguments: words }, survey);
  const cli = indexClis(survey.options.guarded).byProgram.get(site.program)?.grammar.cli ?? program ?? 'shell';
  const command = { effect: 'unknown', reason, length: 2 } as const;
  const draft = createDraft(cli, { operands: site.arguments, flags: [], open: true }, command);
  const uncertain = Object.fromEntries(['service', 'action', 'flags', ...scopeKeys].map((key) => [key, true]));
  return [{ ...draft, uncertain, protection: seen[0]?.protection, needsSplit, script }, site];
}
