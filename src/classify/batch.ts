import type { Action } from '../model/action.ts';
import { quoteWords } from '../text/quote.ts';
import { classify } from './action.ts';
import { classifyCommand } from './command.ts';
import { toShellText } from './files.ts';
import type { ClassifyOptions, Finding } from './types.ts';

/**
 * Some hosts start no call of a batch until all have passed the gate. So when a model writes a script and runs it in
 * one batch, the gate would judge the old file and the shell would run the new one. Read as one script, such calls do
 * something risky that none of them does alone. They may run in either order.
 */
export function overlaps(
  earlier: readonly Action[],
  actions: readonly Action[],
  options: ClassifyOptions,
  { onlyProtected = false } = {},
): boolean {
  const all = [...earlier, ...actions].filter((action) => toStep(action, options));
  const hasStep = (some: readonly Action[]) => some.some((action) => all.includes(action));
  if (!hasStep(earlier) || !hasStep(actions) || !all.some(({ kind }) => kind === 'shell')) {
    return false;
  }

  const seen = new Set(all.flatMap((action) => classify(action, options).findings.map(identify)));
  const steps = all.map((action) => toStep(action, options));
  return [steps, steps.toReversed()].some((order) =>
    classifyCommand(order.join('\n'), options).findings.some(
      (finding) => (onlyProtected ? finding.protection : isCloudChange(finding)) && !seen.has(identify(finding)),
    ),
  );
}

// The action as shell text that has the same effect on this machine's files.
function toStep(action: Action, { home }: ClassifyOptions): string | undefined {
  const command = action.kind === 'shell' && !action.elsewhere ? action.command : undefined;
  const text = action.kind === 'file' && action.access === 'write' ? toShellText(action, home) : command;
  return text && action.cwd ? `(${quoteWords(['cd', action.cwd])}; ${quoteWords(['eval', text])})` : undefined;
}

// A file tool and the shell name the same access differently, and each has been judged by itself.
function isCloudChange({ operation }: Finding): boolean {
  return operation.effect !== 'read' && operation.cli !== 'file';
}

function identify({ operation }: Finding): string {
  return `${operation.effect} ${operation.command} ${operation.source?.file}`;
}
