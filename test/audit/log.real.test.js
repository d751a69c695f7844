import { execaSync } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { deleteEvent, verdictEvent } from './helpers/events.js';
import { createStore } from './helpers/store.js';

const durable = { durable: true };

test('the log names the cause when the disk is full, loses nothing and recovers', async () => {
  const store = createStore();
  const log = store.open();
  log.append(verdictEvent(), durable);

  let written = 1;
  limitFileSize(200_000);
  onTestFinished(() => limitFileSize('unlimited'));
  expect(() => {
    for (; written < 1000; written++) {
      log.append(verdictEvent(), durable);
    }
  }).toThrow(/^Cannot write to the audit store .*audit\.sqlite: .*space\.$/);

  limitFileSize('unlimited');
  log.append(deleteEvent(), durable);
  expect(await store.verify()).toMatchObject({ count: written + 1 });
});

// Writes past this size fail as they do on a full disk. Without a listener, execa would end the process at the signal.
function limitFileSize(bytes) {
  process.on('SIGXFSZ', () => {});
  execaSync('prlimit', ['--pid', String(process.pid), `--fsize=${bytes}:`]);
}
