import { isSecretName, judgeValue, mask, onlyDescribes } from './names.ts';
import { maskSpans } from './spans.ts';
import { findSecrets, redactText } from './text.ts';
import type { Finder } from './types.ts';

const maximumDepth = 64;

/** A copy of JSON data, such as a tool's parameters, with its secrets masked. What lies too deep is masked whole. */
export function redactValue(value: unknown, findCopies: Finder = () => []): unknown {
  return redact(value, '', [], findCopies);
}

function redact(value: unknown, name: string, ancestors: object[], findCopies: Finder): unknown {
  if (typeof value === 'string') {
    const found = findSecrets(value).filter(({ unsure }) => !unsure || !onlyDescribes(name));
    return judgeValue(name, value) ? mask : maskSpans(value, [...found, ...findCopies(value)]);
  }

  if (isSecretName(name)) {
    return hide(value);
  }

  if (typeof value !== 'object' || value === null) {
    return value;
  }

  if (ancestors.length >= maximumDepth || ancestors.includes(value)) {
    return mask;
  }

  const path = [...ancestors, value];
  if (Array.isArray(value)) {
    return value.map((item, index) =>
      isSecretFlag(value[index - 1]) ? hide(item) : redact(item, name, path, findCopies),
    );
  }

  // In `{ "name": "DB_PASSWORD", "value": "…" }` one field says what the other is.
  const entries = Object.entries(value);
  const isPair = entries.some(([key, item]) => /(?:name|key|path|type)$/i.test(key) && namesSecret(item));
  const isManifest = 'kind' in value && value.kind === 'Secret';
  return Object.fromEntries(
    entries.map(([key, item]) => [
      redactText(key),
      (isPair && /value$/i.test(key)) || (isManifest && /data$/i.test(key) && key !== 'metadata')
        ? hide(item)
        : redact(item, key, path, findCopies),
    ]),
  );
}

function isSecretFlag(item: unknown): boolean {
  return namesSecret(item) && item.startsWith('-');
}

function namesSecret(item: unknown): item is string {
  return typeof item === 'string' && /^[\w./-]+$/.test(item) && isSecretName(item);
}

function hide(value: unknown): unknown {
  return typeof value === 'boolean' || value === null || value === undefined ? value : mask;
}
