import { analyze } from '../shell/analyze.ts';
import { forgetIdentity } from './aliyun/signer.ts';
import type { Draft } from './draft.ts';
import { type Origin, toFinding } from './finding.ts';
import { grammars } from './grammar/data.ts';
import { draftBlindSpot, draftInvocation } from './invocation.ts';
import { draftFileUses } from './protection/shell.ts';
import { createRedactor, type Redactor } from './redact/redactor.ts';
import type { Classification, ClassifyOptions } from './types.ts';

const guarded = grammars.flatMap((grammar) => grammar.programs);

/** Everything that a shell command does to the cloud, to the gate or to a protected file. It runs nothing. */
export function classifyCommand(command: string, options: ClassifyOptions): Classification {
  const analysis = analyze(command, { ...options, guarded });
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
