import type { OutputStream } from '../context.ts';

const TERMINAL_INTERVAL_MS = 250;
const LOG_INTERVAL_MS = 5000;
const CLEAR_LINE = '\r\u001B[K';

type OnProgress = (done: number, total: number) => void;

/** Shows how far `work` has come: on one changing line in a terminal, and now and then in a log. Quick work shows nothing. */
export async function withProgress<Result>(
  stream: OutputStream,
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
      const text = `Checked ${done.toLocaleString('en-US')} of ${total.toLocaleString('en-US')} records (${percent}%)`;
      stream.write(stream.isTTY ? `${CLEAR_LINE}${text}` : `${text}\n`);
    });
  } finally {
    if (isShown && stream.isTTY) {
      stream.write(CLEAR_LINE);
    }
  }
}
