import { analyze } from '../shell/analyze.ts';
import type { Analysis, ScriptFile } from '../shell/types.ts';
import { forgetIdentity } from '../providers/aliyun/signer.ts';
import type { Draft } from '../grammar/draft.ts';
import { type Origin, toFinding } from './finding.ts';
import { grammars } from '../grammar/data.ts';
import { draftBlindSpot, draftInvocation } from './invocation.ts';
import { draftFileUses } from './protection/shell.ts';
import { Redactor } from '../redact/redactor.ts';
import { Survey } from './survey.ts';
import type { Classification, ClassifyOptions, Finding } from './types.ts';

const guarded = grammars.flatMap((grammar) => grammar.programs);

/** Everything that a shell command does to the cloud, to the gate or to a protected file. It runs nothing. */
export function classifyCommand(command: string, options: ClassifyOptions): Classification {
  const { cwd, home, env, shell, elsewhere, interactive } = options;
  const analysis = analyze(command, { guarded, cwd, home, env, shell, elsewhere, interactive });
  return new ClassifiedCommand(command, analysis, draftAll(command, analysis, new Survey(options)));
}

function draftAll(command: string, analysis: Analysis, survey: Survey): Array<[Draft, Origin]> {
  const drafts: Array<[Draft, Origin]> = [];
  for (const invocation of analysis.invocations) {
    const draft = draftInvocation(invocation, survey);
    if (draft) {
      drafts.push([draft, invocation]);
    }
  }

  for (const blindSpot of analysis.blindSpots) {
    drafts.push(draftBlindSpot(blindSpot, survey));
  }

  for (const use of draftFileUses(command, analysis, survey)) {
    drafts.push(use);
  }

  if (drafts.some(([draft]) => draft.changesIdentity)) {
    drafts.forEach(([draft]) => forgetIdentity(draft));
  }

  return drafts;
}

// Redaction waits until a text is wanted, and the hook wants none of a command without findings.
class ClassifiedCommand implements Classification {
  readonly findings: Finding[] = [];
  readonly scripts: ScriptFile[];
  readonly #typed: string;
  readonly #analysis: Analysis;
  #redactor: Redactor | undefined;
  #redacted: string | undefined;

  constructor(command: string, analysis: Analysis, drafts: Array<[Draft, Origin]>) {
    this.scripts = analysis.scripts;
    this.#typed = command;
    this.#analysis = analysis;
    for (const [draft, origin] of drafts) {
      this.#redactor ??= new Redactor(
        command,
        analysis,
        drafts.map((pair) => pair[0]),
      );
      this.findings.push(toFinding(draft, origin, this.#redactor));
    }
  }

  get command(): string {
    return (this.#redacted ??= (this.#redactor ?? new Redactor(this.#typed, this.#analysis, [])).command());
  }
}
