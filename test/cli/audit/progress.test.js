import { expect, onTestFinished, test, vi } from 'vitest';
import { withProgress } from '../../../src/cli/audit/progress.ts';
import { commandWords } from '../../../src/cli/audit/words.ts';

test.each([
  ['quick work shows nothing', false, 10, []],
  ['a log gets a line now and then', false, 2000, ['Checked 3,000 of 4,000 records (75%)\n']],
  [
    'a terminal gets one line, cleared at the end',
    true,
    100,
    ['\r\u001B[KChecked 3,000 of 4,000 records (75%)', '\r\u001B[K'],
  ],
])('%s', async (_, isTTY, stepMs, expected) => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const written = [];

  await withProgress({ isTTY, write: (text) => written.push(text) }, commandWords.en, async (onProgress) => {
    for (const done of [1000, 2000, 3000, 4000]) {
      vi.advanceTimersByTime(stepMs);
      onProgress(done, 4000);
    }
  });
  expect(written).toEqual(expected);
});
