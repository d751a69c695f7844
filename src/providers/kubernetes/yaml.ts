// Parsed YAML can have any shape. These give the expected one, or an empty one.
import { isRecord } from '../../model/record.ts';

export function asRecord(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: unknown): string | undefined {
  return value === '' || value === undefined || typeof value === 'object' ? undefined : String(value);
}
