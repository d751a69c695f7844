import { listNames } from '../grammar/names.ts';
import { Redactor } from '../redact/redactor.ts';
import type { Analysis, ScriptFile } from '../shell/types.ts';
import { type Located, toFinding } from './finding.ts';
import { indexClis, listKnownSecrets } from './guarded.ts';
import { analyzeCommand, draftAnalysis } from './shell.ts';
import { Survey } from './survey.ts';
import { draftBridged } from './tools/mcporter.ts';
import type { Classification, ClassifyOptions, Finding, Guarded } from './types.ts';

/** Everything that a shell command does to a cloud, to the gate or to a protected file. It runs nothing. */
export function classifyCommand(command: string, options: ClassifyOptions): Classification {
  const analysis = analyzeCommand(command, options);
  const survey = new Survey(options);
  const drafts = draftAnalysis(command, analysis, survey);
  const tools = analysis.invocations.map((invocation) => draftBridged(invocation, survey));
  for (const tool of tools.filter((each) => each !== undefined)) {
    drafts.push(...tool.drafts);
    analysis.invocations.push(...tool.invocations);
    analysis.assignments.push(...tool.assignments);
    analysis.scripts.push(...tool.scripts);
  }

  forgetChangedScopes(drafts, options.guarded);
  return new ClassifiedCommand(command, analysis, drafts, survey);
}

// Where the command also changes a cloud's stored settings, what those say now may not hold for its other calls.
function forgetChangedScopes(drafts: Located[], guarded: Guarded): void {
  const changed = new Set(drafts.flatMap(([{ changesScope }]) => listNames(changesScope)));
  for (const [draft] of changed.size > 0 ? drafts : []) {
    const { grammar, provider } = indexClis(guarded).byProgram.get(draft.cli) ?? {};
    if (provider && changed.has(provider.name) && !listNames(draft.changesScope).includes(provider.name)) {
      draft.signer = undefined;
      for (const key of grammar?.scope ?? []) {
        // A profile that the command names may have been given other keys.
        draft.uncertain[key] ||= key === 'profile' || !draft.stated.includes(key);
        if (!draft.stated.includes(key) && draft.scope[key] !== undefined) {
          draft.scope[key] = null;
        }
      }
    }
  }
}

// Redaction waits until a text is wanted, and a hook wants none of a command without findings.
class ClassifiedCommand implements Classification {
  readonly findings: Finding[];
  readonly scripts: ScriptFile[];
  readonly #createRedactor: () => Redactor;
  #redactor: Redactor | undefined;
  #redacted: string | undefined;

  constructor(command: string, analysis: Analysis, drafts: Located[], survey: Survey) {
    this.#createRedactor = () =>
      (this.#redactor ??= new Redactor(
        command,
        analysis,
        drafts.map(([draft]) => draft),
        listKnownSecrets(survey.options.guarded, survey, drafts.length === 0 ? 20 : 0),
      ));
    this.scripts = [...analysis.scripts, ...survey.pinned];
    this.findings = drafts.map((located) => toFinding(located, this.#createRedactor()));
  }

  get command(): string {
    return (this.#redacted ??= this.#createRedactor().command());
  }
}
