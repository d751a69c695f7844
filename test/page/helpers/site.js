import { randomUUID } from 'node:crypto';
import { openAuditLog } from '../../../src/audit/log.ts';
import { respond } from '../../../src/page/respond.ts';
import { createGate } from '../../helpers/gate.js';
import { startServer } from '../../helpers/server.js';
import { until } from '../../helpers/until.js';

const HOST_PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0">
  <iframe src="/activity" sandbox="allow-scripts" style="position: fixed; width: 100%; height: 100%; border: 0"></iframe>`;

/** The real gate and store behind the page, which `/` shows in a sandboxed frame as a host does. */
export async function startSite(directory, overrides) {
  const harness = createGate(overrides, { log: openAuditLog({ directory, env: {} }) });
  const { gate, room } = harness;
  const server = await startServer(({ request, response }) => {
    if (request.url.startsWith('/activity')) {
      respond(request, response, { directory, settings: gate.settings, waiting: room.listWaiting(), warn() {} });
    } else {
      response.writeHead(200, { 'content-type': 'text/html' }).end(HOST_PAGE);
    }
  });

  return {
    ...harness,
    url: server.url,
    /** Takes a command through the gate: answers it if `answer` is given, and reports `result` if it then passes. */
    async run(command, { answer, result = { status: 'completed', exitCode: 0, durationMs: 412 }, ...call } = {}) {
      const toolCallId = `call_${randomUUID().slice(0, 8)}`;
      const cards = harness.cards.length;
      const checking = harness.check(command, { toolCallId, holdMs: answer ? 60_000 : 0, ...call });
      if (answer) {
        await new Promise(setImmediate);
        (await until(() => harness.cards[cards], 20_000)).answer(answer);
      }

      if ((await checking) === undefined) {
        harness.finish(toolCallId, result);
      }

      return toolCallId;
    },
    async close() {
      harness.close();
      await server.close();
    },
  };
}
