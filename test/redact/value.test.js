import { expect, test } from 'vitest';
import { redactValue } from '../../src/redact/value.ts';

test('secrets are masked by key, by a neighbouring name and inside text, in a copy', () => {
  const value = {
    env: { API_TOKEN: 12345, PATH: '/bin' },
    credentials: { user: 'a' },
    argv: ['tool', '--password', 'one', 'next'],
    variables: [{ name: 'DB_PASSWORD', value: 'two' }],
    note: 'use password=three',
    usePassword: true,
    NextToken: 'page-2',
  };
  expect(redactValue(value)).toEqual({
    env: { API_TOKEN: 'REDACTED', PATH: '/bin' },
    credentials: 'REDACTED',
    argv: ['tool', '--password', 'REDACTED', 'next'],
    variables: [{ name: 'DB_PASSWORD', value: 'REDACTED' }],
    note: 'use password=REDACTED',
    usePassword: true,
    NextToken: 'page-2',
  });
  expect(value.env.API_TOKEN).toBe(12345);
});

test('what is circular or nested too deeply is masked whole', () => {
  const circular = {};
  circular.self = circular;
  expect(redactValue(circular)).toEqual({ self: 'REDACTED' });
  const deep = JSON.parse(`${'['.repeat(1000)}1${']'.repeat(1000)}`);
  expect(JSON.stringify(redactValue(deep))).toBe(`${'['.repeat(64)}"REDACTED"${']'.repeat(64)}`);
});
