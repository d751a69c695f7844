import type { Output } from '../stdio.ts';
import type { Words } from './words.ts';

const TERMINAL_INTERVAL_MS = 250;
const LOG_INTERVAL_MS = 5000;
const CLEAR_LINE = '\r\u001B[K';

type OnProgress = (done: number, total: number) => void;

/** Shows how far `work` has come: on one changing line in a terminal, and now and then in a log. Quick work shows nothing. */
export async function withProgress<Result>(
  stream: Output,
  words: Words,
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const interval = stream.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  let nextAt = performance.now() + interval;
  let isShown = false;
  try {
    return await work((done, total) => {
      if (performance.now() < nextAt) {
        return;
      }

      nextAt = performance.now() + interval;
      isShown = true;
      const percent = Math.floor((done / total) * 100);
      const text = words.progress(done.toLocaleString('en-US'), total.toLocaleString('en-US'), percent);
      stream.write(stream.isTTY ? `${CLEAR_LINE}${text}` : `${text}\n`);
    });
  } finally {
    if (isShown && stream.isTTY) {
      stream.write(CLEAR_LINE);
    }
  }
}
