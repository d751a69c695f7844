import { mayNeedMask } from '../redact/plain.ts';
import { Redactor } from '../redact/redactor.ts';
import type { ScriptFile } from '../shell/types.ts';
import { lazily } from '../text/lazily.ts';
import { toFinding } from './finding.ts';
import { findHarmlessCalls } from './glance.ts';
import { forgetChangedScopes } from './scopes.ts';
import { listKnownSecrets } from './secrets.ts';
import { analyzeCommand, draftAnalysis } from './shell.ts';
import { Survey } from './survey.ts';
import { draftBridged } from './tools/mcporter.ts';
import type { Classification, ClassifyOptions, Finding } from './types.ts';

// With no operation to show, a credential that was stored a moment ago need not be known yet.
const secretsAge = 20;

/** Everything that a shell command does to a cloud, to the gate or to a protected file. It runs nothing. */
export function classifyCommand(command: string, options: ClassifyOptions): Classification {
  const survey = new Survey(options);
  const calls = findHarmlessCalls(command, survey);
  if (!calls) {
    return classifyInFull(command, survey);
  }

  return new Classified([], [], () =>
    mayNeedMask(command, calls, listKnownSecrets(survey, secretsAge))
      ? classifyInFull(command, survey).command
      : command,
  );
}

/** The same without the shortcut for plain commands. */
export function classifyInFull(command: string, survey: Survey): Classification {
  const analysis = analyzeCommand(command, survey);
  const drafts = draftAnalysis(command, analysis, survey);
  const tools = analysis.invocations.map((invocation) => draftBridged(invocation, survey));
  for (const tool of tools.filter((each) => each !== undefined)) {
    drafts.push(...tool.drafts);
    analysis.invocations.push(...tool.invocations);
    analysis.assignments.push(...tool.assignments);
    analysis.scripts.push(...tool.scripts);
  }

  forgetChangedScopes(drafts, survey.options.guarded);
  const scripts = analysis.scripts.concat(survey.pinned);
  const redactor = lazily(() => {
    const operations = drafts.map(([draft]) => draft);
    return new Redactor(command, analysis, operations, listKnownSecrets(survey, drafts.length === 0 ? secretsAge : 0));
  });
  const findings = drafts.map((located) => toFinding(located, redactor()));
  return new Classified(findings, scripts, () => redactor().command());
}

// Redaction waits until the text is wanted, and a hook wants none of a command without findings.
class Classified implements Classification {
  readonly findings: Finding[];
  readonly scripts: ScriptFile[];
  readonly #redact: () => string;
  #redacted: string | undefined;

  constructor(findings: Finding[], scripts: ScriptFile[], redact: () => string) {
    this.findings = findings;
    this.scripts = scripts;
    this.#redact = redact;
  }

  get command(): string {
    return (this.#redacted ??= this.#redact());
  }
}
