import { expect, test } from 'vitest';
import { MAX_POLLS, POLL_INTERVAL_MS } from '../../../src/advisers/alibaba/link.ts';
import { runApprovalLoad } from '../../helpers/load.js';

test('of 1,000 approvals pending at once, each approved call runs once, no other runs, and all comes to rest', async () => {
  const result = await runApprovalLoad({ calls: 1000, sessions: 200 });
  expect(result.runs).toEqual(result.expected);
  expect(result.runs.filter(Boolean)).toHaveLength(500);
  expect(result).toMatchObject({ checks: 1000, waiting: 0, latePolls: 0 });
  expect(result.extraTimers).toBeLessThanOrEqual(0);
  expect(result.pollSockets).toBeLessThanOrEqual(2 * MAX_POLLS);
  expect(result.pollsPerSecond).toBeLessThan((1.5 * 1000 * 1000) / POLL_INTERVAL_MS);
}, 180_000);
