import { expect, onTestFinished, test } from 'vitest';
import { verbatim } from '../../src/model/reason.ts';
import { respond } from '../../src/page/respond.ts';
import { approvalEvent, deleteEvent, operation, resultEvent, verdictEvent } from '../audit/helpers/events.js';
import { createStore, DAY, reads, setClock } from '../audit/helpers/store.js';
import { startServer } from '../helpers/server.js';

const SETTINGS = { enabled: true, mode: 'enforce', language: 'en' };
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

  expect(text).toContain('aliyun ecs DeleteInstance Destructive i-bp67acfmxazb4p region cn-hangzhou');
  expect(text).toContain('ask by effects.destructive');
  expect(text).toContain('alibaba (asks a person): High risk');
  expect(text).toContain('approved by operator through openclaw');
  expect(text).toContain('Succeeded, exit code 0, 412 ms');
});

test('text from a command, an adviser, a person or the address stays text', async () => {
  const names = ['cli', 'service', 'reason', 'profile', 'region', 'rule'];
  const fields = Object.fromEntries(names.map((name) => [name, HOSTILE]));
  const lists = {
    targets: [HOSTILE],
    details: [verbatim(HOSTILE)],
    via: [HOSTILE],
    source: { file: HOSTILE, line: 1 },
  };
  const call = { toolCallId: HOSTILE, agentId: HOSTILE, sessionKey: HOSTILE, requester: HOSTILE, host: HOSTILE };
  const advice = [{ adviser: HOSTILE, answer: HOSTILE, reason: HOSTILE }];
  const event = deleteEvent({ ...call, advice, operations: [operation(HOSTILE, { ...fields, ...lists })] });
  const store = createStore().append([
    event,
    approvalEvent({ ...call, reason: HOSTILE, approvers: [{ via: HOSTILE, person: HOSTILE }] }),
    resultEvent({ ...call, status: HOSTILE }),
  ]);
  const page = await servePage(store, [
    waitingRequest({
      ...call,
      verdict: event.verdict,
      ticketId: HOSTILE,
      waitingFor: [{ how: verbatim(HOSTILE), link: `https://${HOSTILE}` }],
    }),
  ]);

  const parameters = [
    'search',
    'outcome',
    'zone',
    'operation',
    'agent',
    'session',
    'since',
    'decision',
    'before',
    'span',
  ];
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
  const [, older] = /href="([^"]+)">Older/.exec(first);
  const second = await page.html(older.replaceAll('&#38;', '&'));

  const numbers = [...(first + second).matchAll(/id="call-(\d+)"/g)].map(([, number]) => Number(number));
  expect(numbers).toEqual(Array.from({ length: 51 }, (_, index) => 51 - index).filter((number) => number !== 31));
  expect(second).not.toContain('>Older<');
});

test('a filter that matches nothing, or means nothing, says which', async () => {
  const page = await servePage(createStore().append(reads(1)));

  expect(await page.text('?decision=deny')).toContain('No calls match.');
  expect(await page.text('?since=soon')).toContain('Expected since to be an age such as 30m');
});

test('the chart counts the outcomes in its span', async () => {
  const now = Date.now();
  setClock(now - 3 * DAY);
  const store = createStore().append([...reads(3), verdictEvent({ decision: 'deny' })]);
  setClock(now);
  const page = await servePage(store.append([...reads(2), deleteEvent()]));

  expect(await page.text()).toMatch(/2 Allowed 1 Waiting .* Busiest hour: 3/);
  expect(await page.text('?span=7d')).toMatch(/5 Allowed 1 Denied by policy 1 Waiting .* Busiest day: 4/);
});

test('what is waiting still shows when the store cannot be read', async () => {
  const store = createStore().append(reads(1));
  store.tamper('PRAGMA user_version = 3');
  const text = await (await servePage(store, [waitingRequest()])).text();

  expect(text).toContain('Upgrade cloud-hitl');
  expect(text).toContain('To answer Send a word.');
});

test('of many requests, those that expire first are shown', async () => {
  setClock(1_000_000);
  const requests = Array.from({ length: 1000 }, (_, index) => waitingRequest({ expiresAt: 2_089_000 - index * 1000 }));
  const text = await (await servePage(createStore(), requests)).text();

  expect(/Expires in .*? s/.exec(text)[0]).toBe('Expires in 1 min 30 s');
  expect(text).toContain('996 more expire later.');
});

test('only a web address becomes a link', async () => {
  const waitingFor = ['javascript:alert(1)', 'https://example.com/a'].map((link) => ({ how: verbatim('Open'), link }));
  const html = await (await servePage(createStore(), [waitingRequest({ waitingFor })])).html();

  expect(html).toContain('href="https://example.com/a"');
  expect(html).not.toContain('javascript:');
});

test.each([
  [{ settings: { ...SETTINGS, mode: 'observe' } }, 'Observe mode: nothing is enforced.'],
  [{ settings: { ...SETTINGS, enabled: false } }, 'The gate is switched off'],
  [{ settingsError: 'rules[0] is wrong.' }, 'blocked until the settings are mended: rules[0] is wrong.'],
])('a gate that is not working as usual says so: %j', async (source, notice) => {
  expect(await (await servePage(createStore(), [], source)).text()).toContain(notice);
});

test('lost records are announced', async () => {
  const store = createStore({ warn() {} });
  const log = store.open();
  log.append(verdictEvent(), { durable: false });
  store.tamper('DELETE FROM records');
  log.append(verdictEvent(), { durable: false });

  expect(await (await servePage(store)).text()).toContain('Audit records were lost');
});

test("a day is the reader's day, in filters and in the chart, even when the clocks change", async () => {
  const store = createStore();
  for (const time of ['2027-03-14T04:59Z', '2027-03-14T05:00Z', '2027-03-15T03:59Z', '2027-03-15T04:00Z']) {
    setClock(time);
    store.append(reads(1));
  }

  const text = await (await servePage(store)).text('?zone=America/New_York&span=7d&since=2027-03-14&until=2027-03-14');
  expect(text).toMatch(/03-13 · Allowed 1 .* 03-14 · Allowed 2 .* 03-15 · Allowed 1/);
  expect(text).toMatch(/2 calls .* 2027-03-14 23:59:00 .* 2027-03-14 00:00:00/);
});

function waitingRequest(overrides) {
  const times = { openedAt: Date.now(), expiresAt: Date.now() + 600_000 };
  return {
    ticketId: 'ticket-1',
    verdict: deleteEvent().verdict,
    waitingFor: [{ via: 'host', how: verbatim('Send a word.') }],
    approvers: [],
    ...times,
    ...overrides,
  };
}

async function servePage({ directory }, waiting = [], source = {}) {
  const { url, close } = await startServer(({ request, response }) => {
    respond(request, response, { directory, waiting, settings: SETTINGS, ...source });
  });
  onTestFinished(close);
  const html = async (query = '') => (await fetch(url + query)).text();
  return { url, html, text: async (query) => (await html(query)).replaceAll(/(<[^>]*>|\s)+/g, ' ') };
}
