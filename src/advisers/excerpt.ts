import { redactText } from '../redact/text.ts';
import { escapeInvisible } from '../text/escape.ts';

const MAX_LENGTH = 300;

/** A service's own words, redacted, short and on one line, or `undefined` when the value is no text. */
export function excerpt(value: unknown): string | undefined {
  const text = typeof value === 'string' ? redactText(value.trim()) : '';
  return escapeInvisible(text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text) || undefined;
}
