import { quote } from 'shell-quote';
import { classifyCommand } from '../../../classify/command.ts';
import type { Classification, ClassifyOptions, Finding } from '../../../classify/types.ts';
import type { Details } from '../hooks/after-call.ts';
import type { Step } from './types.ts';

/** The calls of a run that were let through and have not finished, by tool call id. */
export type Batch = Map<string, { step?: Step; classification: Classification; finish?(details: Details): void }>;

/**
 * The host starts no call of a batch until all have passed the hook. So when a model writes a script and runs it in one
 * batch, the gate would judge the old file and the shell would run the new one. Read as one script, such calls do
 * something risky that none of them does alone. They may run in either order.
 */
export function overlaps(batch: Batch, step: Step, classification: Classification, options: ClassifyOptions): boolean {
  const others = [...batch.values()].filter((other) => other.step !== undefined);
  const steps = [...others.map((other) => other.step!), step];
  if (steps.length === 1 || !steps.some(({ runsCommands }) => runsCommands)) {
    return false;
  }

  const seen = new Set(
    [...others.flatMap((other) => other.classification.findings), ...classification.findings].map(identify),
  );
  const texts = steps.map(({ toShell, cwd }) => `(${quote(['cd', cwd])}; ${quote(['eval', toShell()])})`);
  return [texts, texts.toReversed()].some((order) =>
    classifyCommand(order.join('\n'), options).findings.some(
      (finding) => isCloudChange(finding) && !seen.has(identify(finding)),
    ),
  );
}

// A file tool and the shell name the same access differently, and each has been judged by itself.
function isCloudChange({ operation }: Finding): boolean {
  return operation.effect !== 'read' && operation.cli !== 'file';
}

function identify({ operation }: Finding): string {
  return `${operation.effect} ${operation.command} ${operation.source?.file}`;
}
