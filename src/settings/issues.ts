import type * as v from 'valibot';
import { isRecord } from '../model/record.ts';
import { findNearest } from '../text/nearest.ts';

export type Layer = { origin: string; values: Record<string, unknown> };

type Issue = v.BaseIssue<unknown>;
type Key = string | number;

const shownIssues = 5;
const shownCharacters = 80;
const typeNames: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  string: 'text',
};

/** One message for all that is wrong, with each fault under the file or config entry that it came from. */
export function describeIssues(issues: readonly Issue[], layers: readonly Layer[]): string {
  // A mistyped key is also reported as a missing one, and the typing mistake says more.
  const sorted = issues.toSorted((first, second) => Number(isUnknownKey(second)) - Number(isUnknownKey(first)));
  let lastOrigin: string | undefined;
  const sentences = sorted.slice(0, shownIssues).map((issue) => {
    const keys = (issue.path ?? []).map(({ key }) => key as Key);
    const { origin } = layers.reduce((lower, upper) =>
      depthIn(lower.values, keys) > depthIn(upper.values, keys) ? lower : upper,
    );
    const heading = origin === lastOrigin ? '' : `Invalid settings in ${origin}: `;
    lastOrigin = origin;
    return heading + describeIssue(issue, keys);
  });
  const more = issues.length > shownIssues ? [`There are ${issues.length - shownIssues} more faults.`] : [];
  return [...sentences, ...more].join(' ');
}

/** The kind of a value, which is safe to show whatever it holds. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') {
    return value.trim() === '' ? 'empty text' : 'text (not shown)';
  }

  if (Array.isArray(value)) {
    return value.length === 0 ? 'an empty list' : `a list of ${value.length}`;
  }

  return value === null ? 'null' : isRecord(value) ? 'an object' : `a ${typeof value}`;
}

function describeIssue(issue: Issue, keys: Key[]): string {
  const name = keys.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
  if (isUnknownKey(issue)) {
    const nearest = findNearest(String(keys.at(-1)), issue.message.split(', '));
    return `${name} is not a setting. ${nearest ? `Did you mean "${nearest}"?` : `Expected one of ${issue.message}.`}`;
  }

  if (issue.input === undefined) {
    return `${name} is missing.`;
  }

  return `${name}: expected ${describeExpected(issue)}, got ${describeReceived(issue)}.`;
}

function isUnknownKey(issue: Issue): boolean {
  return issue.type === 'strict_object' && issue.expected === 'never';
}

// Every other schema and check carries its own words for what it expects.
function describeExpected({ type, expected, message }: Issue): string {
  return type === 'picklist' ? `one of ${expected?.slice(1, -1).replaceAll(' |', ',')}` : (typeNames[type] ?? message);
}

// Free text may be a token, or an address that holds one, even under the wrong key.
function describeReceived({ type, input }: Issue): string {
  const isHarmless = /^(?:picklist|boolean|number|m(?:in|ax)_value)$/.test(type);
  if (!isHarmless || typeof input === 'object') {
    return describeValue(input);
  }

  return typeof input === 'string' ? JSON.stringify(input.slice(0, shownCharacters)) : String(input);
}

// How much of a path a layer spells out. A list is replaced whole, so its items do not count.
function depthIn(values: unknown, [key, ...rest]: Key[]): number {
  return key !== undefined && isRecord(values) && values[key] !== undefined ? 1 + depthIn(values[key], rest) : 0;
}
