import type { Reason } from './reason.ts';
import type { Decision, Effect, Warning } from './risk.ts';
import type { Scope } from './scope.ts';

/** One thing that a tool call does, whichever door it came through. Every text in it is redacted. */
export type Operation = Scope & {
  /** A cloud's CLI, a host's, `file` for a protected file, or `shell` for code that is tied to no CLI. */
  cli: string;
  service: string;
  action: string;
  effect: Effect;
  /** Why it has that effect, in English. */
  reason: string;
  /** The same as a code. The oldest records have none. */
  why?: Reason;
  targets: string[];
  warnings: Warning[];
  /** What decides an approval besides the targets: a count, a price, the code that will run, the last plan. */
  details?: Reason[];
  /** This call alone, quoted for a shell, without wrappers. */
  command: string;
  /** The wrappers, language, SDK or tool that it came through, outermost first. */
  via: readonly string[];
  source?: Source;
};

/** Where something was written. Without `file`, the place is in the command itself. */
export type Source = { file?: string; line: number; column: number };

/** What the gate says of a tool call. The CLI prints it, the library returns it and records keep it. */
export type Verdict = {
  decision: Decision;
  /** Why, in English, taken from the riskiest deciding operation. */
  reason: string;
  /** The same as a code. The oldest records have none. */
  why?: Reason;
  command: string;
  operations: Array<Operation & { decision: Decision; rule: string }>;
};

/** The CLI, service and action, or as much of them as is known. */
export function nameOperation({ cli, service, action }: Pick<Operation, 'cli' | 'service' | 'action'>): string {
  return [cli, service, action].filter(Boolean).join(' ');
}

export function nameWithTargets(operation: Operation): string {
  return [nameOperation(operation), ...operation.targets].join(' ');
}
