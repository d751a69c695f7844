import type { ShellAction } from '../model/action.ts';
import { classifyCommand } from './command.ts';
import { createPlainRedactor, toFinding } from './finding.ts';
import { indexClis } from './guarded.ts';
import { draftBlindSpot } from './invocation.ts';
import { because } from './reasons.ts';
import { Survey } from './survey.ts';
import type { Classification, ClassifyOptions } from './types.ts';

/** Judges lines that are typed into a running process, which may be a shell. */
export function classifyTyped(action: ShellAction, given: ClassifyOptions): Classification {
  const options = { ...given, ...action };
  const { history, latest = action.command, isEdited, mayRecallCalls } = action.interactive!;
  const whole = classifyCommand(action.command, options);
  // Earlier text may have gone to another program, and then cannot hide this line in a comment or a quote.
  const alone =
    latest !== action.command && isHarmless(whole)
      ? classifyCommand(latest, { ...options, interactive: undefined })
      : whole;
  const { findings, command, scripts } = isHarmless(alone) ? whole : alone;
  if (!isEdited || !(mayRecallCalls || findings.length > 0 || namesCli(`${history}\n${action.command}`, given))) {
    return { findings, command, scripts };
  }

  const edited = draftBlindSpot({ reason: because('edited'), source: { line: 1, column: 1 } }, new Survey(given));

  return { findings: [...findings, toFinding(edited, createPlainRedactor())], command, scripts };
}

function isHarmless({ findings }: Classification): boolean {
  return findings.every(({ operation }) => operation.effect === 'read');
}

// Completion can finish a name that starts a line.
function namesCli(text: string, { guarded }: ClassifyOptions): boolean {
  const { programs, byProgram } = indexClis(guarded);
  const starts = text.match(/^[ \t]*[\w-]{3,}(?=\s)/gm) ?? [];
  return (
    (text.match(/[\w-]{2,}/g) ?? []).some((word) => byProgram.has(word)) ||
    starts.some((start) => programs.some((program) => program.startsWith(start.trim())))
  );
}
