import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { respond } from '../../src/page/respond.ts';
import { approvalEvent, deleteEvent, operation, resultEvent, verdictEvent } from '../audit/helpers/events.js';
import { createStore, DAY, reads, setClock } from '../audit/helpers/store.js';

const HOSTILE = `"'><img src=x onerror=alert(1)>\u202E`;

test('with no store and nothing waiting, each part says so', async () => {
  const text = await (await servePage(createStore())).text();

  expect(text).toContain('Nothing is waiting.');
  expect(text).toContain('No calls in the last 24 hours');
  expect(text).toContain('Nothing is recorded yet.');
});

test('a call shows its reasons, approver and result', async () => {
  const advice = [{ adviser: 'alibaba', answer: 'pending', reason: 'High risk' }];
  const store = createStore().append([deleteEvent({ advice }), approvalEvent(), resultEvent()]);
  const text = await (await servePage(store)).text();

  expect(text).toContain('aliyun ecs DeleteInstance destructive');
  expect(text).toContain('ask by effects.destructive · i-bp67acfmxazb4p, region cn-hangzhou');
  expect(text).toContain('alibaba answered pending: High risk');
  expect(text).toContain('approved by operator through openclaw');
  expect(text).toContain('completed, exit code 0, 412 ms');
});

test('text from a command, an adviser, a person or the address stays text', async () => {
  const names = ['cli', 'service', 'reason', 'profile', 'region', 'rule'];
  const fields = Object.fromEntries(names.map((name) => [name, HOSTILE]));
  const lists = { targets: [HOSTILE], via: [HOSTILE], source: { file: HOSTILE, line: 1 } };
  const call = { toolCallId: HOSTILE, agentId: HOSTILE, sessionKey: HOSTILE };
  const advice = [{ adviser: HOSTILE, answer: HOSTILE, reason: HOSTILE }];
  const event = deleteEvent({ ...call, advice, operations: [operation(HOSTILE, { ...fields, ...lists })] });
  const store = createStore().append([
    event,
    approvalEvent({ ...call, reason: HOSTILE, approvers: [{ via: HOSTILE, person: HOSTILE }] }),
    resultEvent({ ...call, status: HOSTILE }),
  ]);
  const page = await servePage(store, [waitingRequest({ ...call, verdict: event.verdict, waitingFor: [HOSTILE] })]);

  const parameters = ['operation', 'agent', 'session', 'since', 'decision', 'before', 'span'];
  for (const query of ['', ...parameters.map((name) => `?${name}=${encodeURIComponent(HOSTILE)}`)]) {
    const html = await page.html(query);
    expect(html).toContain('&#34;&#39;&#62;&#60;img src=x onerror=alert(1)&#62;\\u202e');
    expect(html).not.toMatch(/<img|"'>|\u202E/);
  }
});

test('it allows no outside resource, no caching and no method that changes anything', async () => {
  const { url } = await servePage(createStore());
  const { headers } = await fetch(url);

  expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'sha256-[^ ]+'; style-src/);
  expect(headers.get('cache-control')).toBe('no-store');
  expect((await fetch(url, { method: 'POST' })).status).toBe(405);
});

test('pages of history keep their filters and miss no call', async () => {
  const page = await servePage(createStore().append([...reads(30), deleteEvent(), ...reads(20)]));
  const first = await page.html('?decision=allow');
  const [, older] = /href="([^"]+)#history">Older/.exec(first);
  const second = await page.html(older.replaceAll('&#38;', '&'));

  const numbers = [...(first + second).matchAll(/#(\d+), tool call/g)].map(([, number]) => Number(number));
  expect(numbers).toEqual(Array.from({ length: 51 }, (_, index) => 51 - index).filter((number) => number !== 31));
  expect(second).not.toContain('>Older<');
});

test('a filter that matches nothing, or means nothing, says which', async () => {
  const page = await servePage(createStore().append(reads(1)));

  expect(await page.text('?decision=deny')).toContain('No calls match.');
  expect(await page.text('?since=soon')).toContain('Expected since to be an age such as 30m');
});

test('the chart counts the decisions in its span', async () => {
  const now = Date.now();
  setClock(now - 3 * DAY);
  const store = createStore().append([...reads(3), verdictEvent({ decision: 'deny' })]);
  setClock(now);
  const page = await servePage(store.append([...reads(2), deleteEvent()]));

  expect(await page.text()).toMatch(/2 allow 1 ask 0 deny .* Busiest hour: 3/);
  expect(await page.text('?span=7d')).toMatch(/5 allow 1 ask 1 deny .* Busiest day: 4/);
});

test('what is waiting still shows when the store cannot be read', async () => {
  const store = createStore().append(reads(1));
  store.tamper('PRAGMA user_version = 2');
  const text = await (await servePage(store, [waitingRequest()])).text();

  expect(text).toContain('Upgrade cloud-hitl');
  expect(text).toContain('Waiting for openclaw');
});

test('of many requests, those that expire first are shown', async () => {
  setClock(1_000_000);
  const requests = Array.from({ length: 1000 }, (_, index) => waitingRequest({ expiresAt: 2_089_000 - index * 1000 }));
  const text = await (await servePage(createStore(), requests)).text();

  expect(/Expires in .*? s/.exec(text)[0]).toBe('Expires in 1 min 30 s');
  expect(text).toContain('980 more expire later.');
});

function waitingRequest(overrides) {
  const times = { openedAt: Date.now(), expiresAt: Date.now() + 600_000 };
  return { ticketId: 'ticket-1', verdict: deleteEvent().verdict, waitingFor: ['openclaw'], ...times, ...overrides };
}

async function servePage({ directory }, waiting = []) {
  const server = createServer((request, response) =>
    respond(request, response, { directory, listWaiting: () => waiting }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());

  const url = `http://127.0.0.1:${server.address().port}/`;
  const html = async (query = '') => (await fetch(url + query)).text();
  return { url, html, text: async (query) => (await html(query)).replaceAll(/(<[^>]*>|\s)+/g, ' ') };
}
