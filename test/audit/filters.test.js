import { expect, test } from 'vitest';
import { parseFilters } from '../../src/audit/filters.ts';
import { DAY, setClock } from './helpers/store.js';

test.each([
  ['since', '7d', Date.UTC(2027, 0, 10) - 7 * DAY],
  ['since', ' 90M ', Date.UTC(2027, 0, 9, 22, 30)],
  ['since', '2027-01-05', new Date(2027, 0, 5).getTime()],
  ['until', '2027-01-05', new Date(2027, 0, 6).getTime()],
  ['until', '2027-01-05 09:30:15', new Date(2027, 0, 5, 9, 30, 15).getTime()],
  ['since', '2027-01-05T09:30:00.250Z', Date.UTC(2027, 0, 5, 9, 30, 0, 250)],
  ['since', '2027-01-05T09:30+08:00', Date.UTC(2027, 0, 5, 1, 30)],
])('%s %s is read', (name, typed, expected) => {
  setClock(Date.UTC(2027, 0, 10));
  expect(parseFilters({ [name]: typed })[name]).toBe(expected);
});

test.each(['', '7', 'yesterday', '01/05/2027', '2027-02-30', '2027-13-01', '2027-01-05T25:00'])(
  'the time "%s" is refused and not guessed at',
  (since) => {
    expect(() => parseFilters({ since })).toThrow(`2027-01-31T09:30, got "${since}".`);
  },
);

test('a range that ends before it begins is refused', () => {
  expect(() => parseFilters({ since: '1d', until: '2d' })).toThrow('Expected until to be later than since (1d)');
});

test('an empty filter, as from an unset shell variable, is refused and does not match everything', () => {
  expect(() => parseFilters({ agent: '' })).toThrow('Expected agent to be text of 1 to 1000 characters');
});
