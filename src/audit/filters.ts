import type { Filters } from './types.ts';

export const DECISIONS = ['allow', 'ask', 'deny'] as const;
export const EFFECTS = ['read', 'write', 'destructive', 'secret', 'unknown'] as const;
export const FILTER_NAMES = ['since', 'until', 'decision', 'effect', 'operation', 'agent', 'session'] as const;

const MAX_TEXT_LENGTH = 1000;
const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const AGE = /^(\d{1,4})([smhdw])$/;
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:\d\d)?))?$/;

export type FilterName = (typeof FILTER_NAMES)[number];

/** A filter as typed that means nothing. */
export class FilterError extends Error {
  override name = 'FilterError';

  constructor(name: string, expected: string, typed: string) {
    super(`Expected ${name} to be ${expected}, got "${typed.slice(0, 80)}".`);
  }
}

/** Reads filters as a person types them, on the command line or the page. */
export function parseFilters(typed: Partial<Record<FilterName, string>>): Filters {
  const filters = {
    since: parseTime('since', typed.since),
    until: parseTime('until', typed.until),
    decision: parseChoice('decision', typed.decision, DECISIONS),
    effect: parseChoice('effect', typed.effect, EFFECTS),
    operation: parseText('operation', typed.operation),
    agentId: parseText('agent', typed.agent),
    sessionKey: parseText('session', typed.session),
  };
  if ((filters.since ?? -Infinity) >= (filters.until ?? Infinity)) {
    throw new FilterError('until', `later than since (${typed.since})`, String(typed.until));
  }

  return filters;
}

export function parseCount(name: string, typed: string | undefined): number | undefined {
  if (typed !== undefined && !/^[1-9]\d{0,14}$/.test(typed)) {
    throw new FilterError(name, 'a whole number above 0', typed);
  }

  return typed === undefined ? undefined : Number(typed);
}

function parseTime(name: 'since' | 'until', typed: string | undefined): number | undefined {
  if (typed === undefined) {
    return undefined;
  }

  const text = typed.trim().toLowerCase();
  const [, amount, unit] = AGE.exec(text) ?? [];
  if (unit) {
    return Date.now() - Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  }

  // "Until the 5th" includes the 5th.
  const [, day = '', time = name === 'until' ? '24:00' : '00:00'] = DATE_AND_TIME.exec(text) ?? [];
  const parsed = Date.parse(`${day}T${time.toUpperCase()}`);
  // `Date` would take 30 February for a day in March.
  if (Number.isNaN(parsed) || !new Date(day).toJSON()?.startsWith(day)) {
    throw new FilterError(
      name,
      'an age such as 30m, 12h or 7d, or a date such as 2027-01-31 or 2027-01-31T09:30',
      typed,
    );
  }

  return parsed;
}

function parseChoice<Choice extends string>(name: string, typed: string | undefined, choices: readonly Choice[]) {
  const choice = choices.find((each) => each === typed?.trim().toLowerCase());
  if (typed !== undefined && choice === undefined) {
    throw new FilterError(name, `one of ${choices.join(', ')}`, typed);
  }

  return choice;
}

function parseText(name: string, typed: string | undefined): string | undefined {
  if (typed !== undefined && (typed.trim() === '' || typed.length > MAX_TEXT_LENGTH)) {
    throw new FilterError(name, `text of 1 to ${MAX_TEXT_LENGTH} characters`, typed);
  }

  return typed?.trim();
}
