// Appends records, and prints each one's id once `append` has returned.
import { writeSync } from 'node:fs';
import { openAuditLog } from '../../../src/audit/log.ts';
import { verdictEvent } from './events.js';

const [directory, name, count, startAt = 0] = process.argv.slice(2);

// Lets several writers reach a new store at the same moment.
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.max(startAt - Date.now(), 0));

if (process.env.KILL_AT_COMMIT) {
  const { prototype } = process.getBuiltinModule('node:sqlite').DatabaseSync;
  const { exec } = prototype;
  let left = Number(process.env.KILL_AT_COMMIT);
  prototype.exec = function (sql) {
    return sql === 'COMMIT' && --left === 0 ? process.kill(process.pid, 'SIGKILL') : exec.call(this, sql);
  };
}

const log = openAuditLog({ directory, env: {} });
for (let index = 0; index < Number(count); index++) {
  const toolCallId = `${name}-${index}`;
  log.append(verdictEvent({ toolCallId }), { durable: index % 5 === 0 });
  writeSync(1, `${toolCallId}\n`);
}

log.close();
