import type { ToolAction } from '../../model/action.ts';
import { isRecord } from '../../model/record.ts';
import { Redactor } from '../../redact/redactor.ts';
import { toFinding } from '../finding.ts';
import { listKnownSecrets } from '../secrets.ts';
import { Survey } from '../survey.ts';
import type { Classification, ClassifyOptions } from '../types.ts';
import { draftTool } from './drafts.ts';

/** Judges a call of a tool named `mcp__SERVER__TOOL`. A tool that touches no cloud gives no finding. */
export function classifyTool({ name, input }: ToolAction, options: ClassifyOptions): Classification {
  const [, server = '', tool = name] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  const survey = new Survey(options);
  const use = { server, tool, input: isRecord(input) ? input : {} };
  const { drafts, invocations, assignments, scripts } = draftTool(use, [name], survey);
  if (drafts.length === 0) {
    return { findings: [], command: '', scripts: [] };
  }

  const operations = drafts.map(([draft]) => draft);
  const redactor = new Redactor('', { invocations, assignments, exports: [] }, operations, listKnownSecrets(survey));
  const findings = drafts.map((located) => toFinding(located, redactor));
  // The calls stand for the input, since they are redacted by what each word means.
  const calls = new Set(findings.map(({ operation }) => operation.command).filter(Boolean));
  return {
    findings,
    command: `${redactor.text(name)}: ${[...calls].join('; ')}`,
    scripts: [...scripts, ...survey.pinned],
  };
}
