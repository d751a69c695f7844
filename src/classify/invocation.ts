import { say } from '../model/reason.ts';
import { INHERITED } from '../shell/state/environment.ts';
import type { BlindSpot, Invocation } from '../shell/types.ts';
import { draftAliyun } from '../providers/aliyun/dispatch.ts';
import { createDraft, type Draft } from '../grammar/draft.ts';
import type { Origin } from './finding.ts';
import { knownWord } from '../grammar/arguments.ts';
import { aliyun, ossutil, plainGrammars } from '../grammar/data.ts';
import { matchesAny } from '../grammar/match.ts';
import type { Grammar } from '../grammar/schema.ts';
import { draftPlain } from '../grammar/plain.ts';
import type { Survey } from './survey.ts';

/** Hands a program's words to the grammar that describes it, if there is one. */
export function draftInvocation(invocation: Invocation, survey: Survey): Draft | undefined {
  const { program } = invocation;
  if (aliyun.programs.includes(program) || ossutil.programs.includes(program)) {
    return draftAliyun(invocation, survey);
  }

  for (const grammar of plainGrammars) {
    const words = grammar.programs.includes(program) ? invocation.arguments : findLaunched(invocation, grammar);
    if (words) {
      return draftPlain(words, grammar);
    }
  }

  return undefined;
}

// A CLI from npm also starts as `npx name@version` or `node path/to/entry.js`.
function findLaunched({ program, arguments: words }: Invocation, { launchers = [] }: Grammar) {
  if (program !== 'node' && program !== 'bun') {
    return matchesAny(program, launchers) ? words : undefined;
  }

  const index = words.findIndex(({ text }) => matchesAny(text.toLowerCase(), launchers));
  return index === -1 ? undefined : words.slice(index + 1);
}

/** What was glimpsed is judged too, with unknown words after it, so that self-protection still applies. */
export function draftBlindSpot({ program, reason, glimpse = [], source }: BlindSpot, survey: Survey): [Draft, Origin] {
  const origin = { program: program ?? '', arguments: glimpse.map(knownWord), via: [], source };
  const rest = { value: undefined, text: '…', pieces: ['', ''], splits: true, spans: [] };
  const invocation = {
    ...origin,
    arguments: [...origin.arguments, rest],
    env: INHERITED,
    cwd: undefined,
    elsewhere: true,
    repeated: false,
  };
  const seen = draftInvocation(invocation, survey);
  const parsed = { operands: origin.arguments, flags: [], open: true };
  const cli = program && ossutil.programs.includes(program) ? 'aliyun' : (program ?? 'shell');
  const draft = createDraft(cli, parsed, {
    effect: 'unknown',
    reason: typeof reason === 'string' ? reason : say(reason),
    length: 2,
  });
  const uncertain = { service: true, action: true, profile: true, region: true, flags: true };
  return [{ ...draft, uncertain, protection: seen?.protection }, origin];
}
