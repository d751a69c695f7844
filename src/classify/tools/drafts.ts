import type { ToolUse } from '../../providers/tools.ts';
import type { Analysis } from '../../shell/types.ts';
import type { Located } from '../finding.ts';
import { indexClis } from '../guarded.ts';
import { analyzeCommand, draftAnalysis } from '../shell.ts';
import type { Survey } from '../survey.ts';
import { findMeaning } from './meaning.ts';
import { draftNamed } from './named.ts';

/** The operations of a tool, with what redaction has to know of their words. */
export type ToolDrafts = { drafts: Located[] } & Pick<Analysis, 'invocations' | 'assignments' | 'scripts'>;

/** Judges a tool as the CLI call that does the same, so that one rule covers both. `via` ends in the tool's name. */
export function draftTool(use: ToolUse, via: readonly string[], survey: Survey): ToolDrafts {
  const { guarded } = survey.options;
  const meaning = findMeaning(use, guarded);
  if (meaning && 'cli' in meaning) {
    const { grammar } = indexClis(guarded).byProgram.get(meaning.cli)!;
    const [draft, invocation] = draftNamed(grammar, meaning.name, meaning.input, via);
    return { drafts: [[draft, invocation]], invocations: [invocation], assignments: [], scripts: [] };
  }

  const command = meaning?.commands.join('\n') ?? '';
  const analysis = analyzeCommand(command, survey, {
    ...survey.options,
    elsewhere: !meaning?.isLocal,
    interactive: undefined,
    shell: 'bash',
  });
  // Spans point into this text, and not into the one that is redacted.
  const words = analysis.invocations.flatMap((invocation) => invocation.arguments);
  for (const word of [...words, ...analysis.assignments.map(({ value }) => value)]) {
    word.spans = [];
  }

  // An adviser of the cloud judges what its own CLI sends from this machine.
  const drafts = draftAnalysis(command, analysis, survey).map(([draft, site]): Located => [
    meaning?.isLocal ? draft : { ...draft, native: undefined },
    { ...site, via: [...via, ...site.via], source: site.source?.file === undefined ? undefined : site.source },
  ]);
  return { ...analysis, drafts };
}
