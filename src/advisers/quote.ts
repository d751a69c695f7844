import { redactText } from '../classify/redact/text.ts';
import { escapeInvisible } from '../text/escape.ts';

const MAX_LENGTH = 300;

/** A service's own words, made fit for a prompt or a record: redacted, on one line and short. */
export function quoteService(text: string): string {
  const safe = escapeInvisible(redactText(text.trim()));
  return safe.length > MAX_LENGTH ? `${safe.slice(0, MAX_LENGTH).toWellFormed()}…` : safe;
}
