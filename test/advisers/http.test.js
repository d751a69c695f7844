import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { postJson } from '../../src/advisers/http.ts';
import { startServer } from '../helpers/server.js';

const post = async (handler, options) => {
  const server = await startServer(handler);
  onTestFinished(server.close);
  return postJson(`${server.url}/?token=hunter2`, { name: '删除' }, { timeoutMs: 5000, ...options });
};

test('sends JSON and resolves with the status and the parsed reply', async () => {
  const reply = await post(({ body, response }) => {
    response.statusCode = 403;
    return { echo: JSON.parse(body) };
  });
  expect(reply).toEqual({ status: 403, body: { echo: { name: '删除' } } });
});

test('a redirect is not followed', async () => {
  const reply = await post(({ response }) => void response.writeHead(302, { location: '/next' }).end('<html>'));
  expect(reply).toEqual({ status: 302, body: undefined });
});

test('a compressed reply is not inflated', async () => {
  const reply = await post(({ response }) => {
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('{}'));
  });
  expect(reply.body).toBeUndefined();
});

test.each([
  ['hangs', () => {}, 'no reply within 0.2 s', 200],
  ['stalls in its body', ({ response }) => void response.write('{'), 'no reply within 0.2 s', 200],
  ['resets', ({ request }) => void request.socket.destroy(), 'the connection failed (ECONNRESET)', 5000],
  ['sends a huge body', () => ({ padding: 'x'.repeat(5_000_000) }), 'the reply was too large', 5000],
])('a server that %s gives an error without the address', async (_, handler, message, timeoutMs) => {
  await expect(post(handler, { timeoutMs })).rejects.toHaveProperty('message', message);
});
