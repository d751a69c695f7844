import { decisions, effects } from '../model/risk.ts';
import { outcomes, runStates } from './calls/outcome.ts';
import { FilterError } from './error.ts';
import type { ReasonName } from './reasons.ts';
import { fromWallClock } from './time.ts';
import type { Filters } from './types.ts';

export const FILTER_NAMES = [
  'search',
  'outcome',
  'since',
  'until',
  'decision',
  'effect',
  'operation',
  'agent',
  'session',
] as const;

const MAX_TEXT_LENGTH = 1000;
const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const AGE = /^(\d{1,4})([smhdw])$/;
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(z|[+-]\d\d:\d\d)?)?$/;

export type FilterName = (typeof FILTER_NAMES)[number];

/** Reads filters as a person types them, on the command line or the page. Dates are in `zone`, or else this machine's. */
export function parseFilters(typed: Partial<Record<FilterName, string>>, zone?: string): Filters {
  const filters = {
    search: parseText('search', typed.search),
    outcome: parseChoice('outcome', typed.outcome, [...outcomes, 'denied', ...runStates] as const),
    since: parseTime('since', typed.since, zone),
    until: parseTime('until', typed.until, zone),
    decision: parseChoice('decision', typed.decision, decisions),
    effect: parseChoice('effect', typed.effect, effects),
    operation: parseText('operation', typed.operation),
    agentId: parseText('agent', typed.agent),
    sessionKey: parseText('session', typed.session),
  };
  if ((filters.since ?? -Infinity) >= (filters.until ?? Infinity)) {
    refuse('badOrder', String(typed.until), { since: String(typed.since) });
  }

  return filters;
}

export function parseCount(name: string, typed: string | undefined): number | undefined {
  if (typed === undefined) {
    return undefined;
  }

  return /^[1-9]\d{0,14}$/.test(typed) ? Number(typed) : refuse('badCount', typed, { name });
}

function parseTime(name: 'since' | 'until', typed: string | undefined, zone: string | undefined): number | undefined {
  if (typed === undefined) {
    return undefined;
  }

  const text = typed.trim().toLowerCase();
  const [, amount, unit] = AGE.exec(text) ?? [];
  if (unit) {
    return Date.now() - Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  }

  // "Until the 5th" includes the 5th.
  const [, day = '', time = name === 'until' ? '24:00' : '00:00', offset] = DATE_AND_TIME.exec(text) ?? [];
  const parsed = Date.parse(`${day}T${time}${offset?.toUpperCase() ?? 'Z'}`);
  // `Date` would take 30 February for a day in March.
  if (Number.isNaN(parsed) || !new Date(day).toJSON()?.startsWith(day)) {
    refuse('badTime', typed, { name });
  }

  return offset ? parsed : fromWallClock(parsed, zone);
}

function parseChoice<Choice extends string>(name: string, typed: string | undefined, choices: readonly Choice[]) {
  if (typed === undefined) {
    return undefined;
  }

  const choice = choices.find((each) => each === typed.trim().toLowerCase());
  return choice ?? refuse('badChoice', typed, { name, choices: choices.join(', ') });
}

function parseText(name: string, typed: string | undefined): string | undefined {
  if (typed !== undefined && (typed.trim() === '' || typed.length > MAX_TEXT_LENGTH)) {
    refuse('badText', typed, { name, limit: MAX_TEXT_LENGTH });
  }

  return typed?.trim();
}

function refuse(fault: ReasonName, typed: string, values: Record<string, string | number>): never {
  throw new FilterError(fault, { ...values, typed: typed.slice(0, 80) });
}
