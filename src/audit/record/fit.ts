import { hash } from 'node:crypto';
import { rankOperations } from './rank.ts';
import type { AuditRecord } from './types.ts';

// PEAC allows an extension group 64 KiB.
const MAX_RECORD_BYTES = 60_000;
const MAX_IDENTIFIER_LENGTH = 256;
const FIRST_LIMITS = { text: 32_768, items: 256 };
const MIN_TEXT_LENGTH = 512;

// A pattern with Unicode properties takes half a millisecond to make, so plain text is told first by this one.
const BEYOND_PLAIN = /[^ -~]|\\ud/;

type Limits = typeof FIRST_LIMITS;

/** The record and its JSON, changed only as far as a valid record demands. */
export function fitRecord(record: AuditRecord): { record: AuditRecord; json: string } {
  let json = JSON.stringify(record);
  // `JSON.stringify` writes a lone surrogate as an escape.
  if (fits(json) && !BEYOND_PLAIN.test(json)) {
    return { record, json };
  }

  json = JSON.stringify(record, (_, value) => (typeof value === 'string' ? spellForbidden(value) : value));
  if (!fits(json)) {
    json = shorten(record);
  }

  return { record: JSON.parse(json), json };
}

/** Identifiers join records, so two that differ must still differ when they have been cut or cleaned. */
export function fitIdentifier(text: string): string {
  if (text.length <= MAX_IDENTIFIER_LENGTH && cleanIdentifier(text) === text) {
    return text;
  }

  const start = cleanIdentifier(text.slice(0, MAX_IDENTIFIER_LENGTH / 2));
  return `${start}…${hash('sha256', Buffer.from(text, 'utf16le'), 'base64url')}`;
}

function cleanIdentifier(text: string): string {
  return BEYOND_PLAIN.test(text)
    ? text.replaceAll(/[\p{Control}\p{Surrogate}\p{Noncharacter_Code_Point}]/gu, '\uFFFD')
    : text;
}

function fits(json: string): boolean {
  return Buffer.byteLength(json) <= MAX_RECORD_BYTES;
}

// PEAC refuses lone surrogates and noncharacters.
function spellForbidden(text: string): string {
  return text.replaceAll(
    /[\p{Surrogate}\p{Noncharacter_Code_Point}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

function shorten(record: AuditRecord): string {
  const ranked =
    record.kind === 'verdict'
      ? { ...record, verdict: { ...record.verdict, operations: rankOperations(record.verdict.operations) } }
      : record;

  for (let limits = FIRST_LIMITS; limits.items >= 1; limits = halve(limits)) {
    const json = serialiseWithin(ranked, limits);
    if (fits(json)) {
      return json;
    }
  }

  throw new Error(`Expected a record to fit in ${MAX_RECORD_BYTES} bytes once shortened, but it does not.`);
}

function halve({ text, items }: Limits): Limits {
  return { text: Math.max(text / 2, MIN_TEXT_LENGTH), items: items / 2 };
}

function serialiseWithin(record: AuditRecord, limits: Limits): string {
  const operationCount = record.kind === 'verdict' ? record.verdict.operations.length : 0;
  const shortened = { operationsLeftOut: Math.max(operationCount - limits.items, 0) };
  return JSON.stringify({ ...record, shortened }, (key, value) => {
    if (typeof value === 'string') {
      return spellForbidden(cutText(value, limits.text));
    }

    return Array.isArray(value) && key !== 'effects' ? value.slice(0, limits.items) : value;
  });
}

/** Keeps the start and the end, and says how much lay between. */
export function cutText(text: string, length: number): string {
  if (text.length <= length) {
    return text;
  }

  return `${text.slice(0, length / 2)} […${text.length - length} characters left out…] ${text.slice(-length / 2)}`;
}
