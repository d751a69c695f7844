import { isRecord } from '../model/record.ts';

/** Lays `upper` over `lower`, key by key. A list replaces a list, unless `joinLists` is set. */
export function merge(lower: unknown, upper: unknown, { joinLists = false } = {}): unknown {
  if (joinLists && Array.isArray(lower) && Array.isArray(upper)) {
    return [...lower, ...upper];
  }

  if (!isRecord(lower) || !isRecord(upper)) {
    return upper === undefined ? lower : upper;
  }

  const merged = Object.entries(upper).map(([key, value]) => [key, merge(lower[key], value, { joinLists })]);
  return { ...lower, ...Object.fromEntries(merged) };
}
