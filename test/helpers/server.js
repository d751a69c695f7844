import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

/** Starts a loopback server. The handler gets the request, its body as text and the response; what it returns is sent as JSON. */
export async function startServer(handler) {
  const server = http.createServer({ maxHeaderSize: 1024 * 1024 }, async (request, response) => {
    // A client that is killed halfway through its request gets no answer.
    const body = await text(request).catch(() => {});
    const reply = body === undefined ? undefined : await handler({ request, body, response });
    if (reply !== undefined) {
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify(reply));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  return {
    server,
    port,
    url: `http://127.0.0.1:${port}`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
