import type { Reason } from '../model/reason.ts';
import { shellReason } from './reasons.ts';

/** Every limit counts characters, items or steps, never time, so one input always gets one answer. */
export const LIMITS = {
  /** Characters in the command, in one shell script and in one value. */
  size: 2_000_000,
  /** Levels of compound commands, substitutions, function calls and nested shells. */
  depth: 100,
  files: 200,
  /** Bytes in all files together. Code in other languages is only searched, so one such file may be this large. */
  bytes: 32_000_000,

  /** Steps that any command may take. Each character of the command and of its files earns eight more. */
  steps: 1_000_000,
  mostSteps: 4_000_000,
  /** Steps after which a script that can reach no guarded name is only skimmed. */
  detail: 60_000,
  /** Possible values of one variable or word. More are widened to an unknown value, which is no refusal. */
  choices: 32,
  /** Possible argument lists of one command, before arguments are widened. */
  combinations: 256,
  /** Rounds of nested loops that are followed one by one. More are followed all at once. */
  unrolled: 64,
  /** Additions to one variable, before its value is widened. */
  additions: 128,
  /** Words from one brace expression, before they are widened. */
  braces: 1024,
} as const;

const STRAINED_STEPS = 120_000;

export class LimitError extends Error {
  readonly reason: Reason;

  constructor(limit: number, unit: 'characters' | 'steps' | 'levels' | 'unknownValues' | 'files' | 'bytes') {
    super(`Past the limit of ${limit} ${unit}.`);
    this.reason = shellReason('limit', { limit: limit.toLocaleString('en-US'), unit: shellReason(unit) });
  }
}

// Analysis is synchronous, so one meter serves all of it and need not be passed to every string operation.
let allowed = 0;
let spent = 0;
let deadline = Infinity;

export function resetSteps(): void {
  allowed = LIMITS.steps;
  spent = 0;
  deadline = Infinity;
}

/** Admits a text to be read. Longer input earns more steps, so that only explosive input runs out of them. */
export function admit(characters: number): void {
  allowed = Math.min(allowed + 8 * characters, LIMITS.mostSteps);
}

export function checkSize(characters: number): void {
  if (characters > LIMITS.size) {
    throw new LimitError(LIMITS.size, 'characters');
  }
}

/** A step is about a microsecond, and keeps at most about 64 bytes alive, so the limit bounds memory as well. */
export function spend(steps: number): void {
  spent += steps;
  if (spent > allowed) {
    throw new LimitError(allowed, 'steps');
  }
  if (spent > deadline) {
    throw new DeadlineError();
  }
}

class DeadlineError extends Error {}

/** Returns nothing if the action takes too long to follow in detail. Inside another such action, that one's steps count. */
export function withinDetail<Result>(action: () => Result): { result: Result } | undefined {
  if (deadline !== Infinity) {
    return { result: action() };
  }
  deadline = Math.max(LIMITS.detail, spent + LIMITS.detail / 10);
  try {
    return { result: action() };
  } catch (error) {
    if (error instanceof DeadlineError) {
      return undefined;
    }
    throw error;
  } finally {
    deadline = Infinity;
  }
}

/** Whether so much work is done that detail should give way, to keep a long script inside the limit. */
export function isStrained(): boolean {
  return spent > STRAINED_STEPS + (allowed - LIMITS.steps) / 4;
}

export function mostChoices(): number {
  return isStrained() ? 6 : LIMITS.choices;
}

/** A minor word is one that seldom decides what a program does. */
export function mostCombinations(isMinor: boolean): number {
  const whenStrained = isMinor ? 1 : 16;
  return isStrained() ? whenStrained : LIMITS.combinations;
}

/** Pays for a copy of a text. */
export function spendOnText({ length }: string): void {
  spend(length / 24);
}

/** Pays for a copy of a list. */
export function spendOnList({ length }: readonly unknown[]): void {
  spend(length / 8);
}

let depth = 0;

export function nested<Result>(action: () => Result): Result {
  try {
    if (++depth > LIMITS.depth) {
      throw new LimitError(LIMITS.depth, 'levels');
    }
    return action();
  } finally {
    depth--;
  }
}
