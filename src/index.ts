export type { Effect, Operation, Warning } from './classify/types.ts';
export type { Decision, Verdict } from './policy/types.ts';
export type { Settings } from './settings/schema.ts';
