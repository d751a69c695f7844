import type { Reason } from './reason.ts';

/** What a provider took from a call's output to show with a later call, as a plan is shown when it is applied. */
export type Note = { key: string; details: Reason[]; /** Milliseconds since 1970. */ time: number };
