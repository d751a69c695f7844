import { analyze } from '../shell/analyze.ts';
import type { BlindSpot, Invocation } from '../shell/types.ts';
import { draftAliyun } from './aliyun/dispatch.ts';
import { forgetIdentity } from './aliyun/signer.ts';
import { createDraft, type Draft } from './draft.ts';
import { type Origin, toFinding } from './finding.ts';
import { knownWord } from './grammar/arguments.ts';
import { aliyun, grammars, ossutil, plainGrammars } from './grammar/data.ts';
import { draftPlain } from './plain.ts';
import { draftFileUses } from './protection/shell.ts';
import { createRedactor, type Redactor } from './redact/redactor.ts';
import type { Classification, ClassifyOptions } from './types.ts';

const guarded = grammars.flatMap((grammar) => grammar.programs);

/** Everything that a shell command does to the cloud, to the gate or to a protected file. It runs nothing. */
export function classifyCommand(command: string, options: ClassifyOptions): Classification {
  const { cwd, home, env, shell, elsewhere, interactive } = options;
  const analysis = analyze(command, { guarded, cwd, home, env, shell, elsewhere, interactive });
  const drafts: Array<[Draft, Origin]> = [];
  for (const invocation of analysis.invocations) {
    const draft = draftInvocation(invocation, options);
    if (draft) {
      drafts.push([draft, invocation]);
    }
  }

  for (const blindSpot of analysis.blindSpots) {
    drafts.push(draftBlindSpot(blindSpot, options));
  }

  for (const use of draftFileUses(command, analysis, options)) {
    drafts.push(use);
  }

  if (drafts.some(([draft]) => draft.changesIdentity)) {
    drafts.forEach(([draft]) => forgetIdentity(draft));
  }

  let redactor: Redactor | undefined;
  let redacted: string | undefined;
  const getRedactor = () =>
    (redactor ??= createRedactor(
      command,
      analysis,
      drafts.map(([draft]) => draft),
    ));
  return {
    findings: drafts.map(([draft, origin]) => toFinding(draft, origin, getRedactor())),
    get command() {
      return (redacted ??= getRedactor().command());
    },
    scripts: analysis.scripts,
  };
}

function draftInvocation(invocation: Invocation, options: ClassifyOptions): Draft | undefined {
  const { program } = invocation;
  if (aliyun.programs.includes(program) || ossutil.programs.includes(program)) {
    return draftAliyun(invocation, options);
  }

  const grammar = plainGrammars.find(({ programs }) => programs.includes(program));
  return grammar && draftPlain(invocation, grammar);
}

// What was glimpsed is judged too, with unknown words after it, so that self-protection still applies.
function draftBlindSpot(
  { program, reason, glimpse = [], source }: BlindSpot,
  options: ClassifyOptions,
): [Draft, Origin] {
  const origin = { program: program ?? '', arguments: glimpse.map(knownWord), via: [], source };
  const rest = { value: undefined, text: '…', pieces: ['', ''], splits: true, spans: [] };
  const invocation = {
    ...origin,
    arguments: [...origin.arguments, rest],
    env: new Map(),
    cwd: undefined,
    elsewhere: true,
    repeated: false,
  };
  const seen = draftInvocation(invocation, options);
  const parsed = { operands: origin.arguments, flags: [], open: true };
  const cli = program && ossutil.programs.includes(program) ? 'aliyun' : (program ?? 'shell');
  const draft = createDraft(cli, parsed, { effect: 'unknown', reason, length: 2 });
  const uncertain = { service: true, action: true, profile: true, region: true, flags: true };
  return [{ ...draft, uncertain, protection: seen?.protection }, origin];
}
