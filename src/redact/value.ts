import { isSecretName, mask } from './names.ts';
import { redactText } from './text.ts';

const maximumDepth = 64;

/** A copy of JSON data, such as a tool's parameters, with its secrets masked. What lies too deep is masked whole. */
export function redactValue(value: unknown): unknown {
  return redact(value, []);
}

function redact(value: unknown, ancestors: object[]): unknown {
  if (typeof value === 'string') {
    return redactText(value);
  }

  if (typeof value !== 'object' || value === null) {
    return value;
  }

  if (ancestors.length >= maximumDepth || ancestors.includes(value)) {
    return mask;
  }

  const path = [...ancestors, value];
  if (Array.isArray(value)) {
    return value.map((item, index) => (isSecretFlag(value[index - 1]) ? hide(item) : redact(item, path)));
  }

  // In `{ "name": "DB_PASSWORD", "value": "…" }` one field says what the other is.
  const entries = Object.entries(value);
  const isPair = entries.some(([key, item]) => /(?:name|key|path)$/i.test(key) && namesSecret(item));
  return Object.fromEntries(
    entries.map(([key, item]) => [
      redactText(key),
      isSecretName(key) || (isPair && /value$/i.test(key)) ? hide(item) : redact(item, path),
    ]),
  );
}

function isSecretFlag(item: unknown): boolean {
  return namesSecret(item) && item.startsWith('-');
}

function namesSecret(item: unknown): item is string {
  return typeof item === 'string' && /^[\w.-]+$/.test(item) && isSecretName(item);
}

function hide(value: unknown): unknown {
  return typeof value === 'boolean' || value === null || value === undefined ? value : mask;
}
