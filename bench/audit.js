// Times the audit store with many records in it. With a folder, the store is kept there and reused by the next run.
//
//   node bench/audit.js [folder] [--records 1000000] [--quick] [--browser]
//
// `--quick` leaves out verify and export, which take minutes. `--browser` also times the page in Chromium.
import { hash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { execaSync } from 'execa';
import { countOutcomes, listOpenRequests, searchCalls } from '../src/audit/history.ts';
import { loadSigningKey } from '../src/audit/keys/signing.ts';
import { openAuditLog } from '../src/audit/log.ts';
import { createBody } from '../src/audit/record/body.ts';
import { LOCK_WAIT_MS, openForWriting, storeFile } from '../src/audit/store/database.ts';
import { transact } from '../src/audit/store/sqlite.ts';
import { Writer } from '../src/audit/store/writer.ts';
import { renderDocument } from '../src/page/document.ts';
import { respond } from '../src/page/respond.ts';
import { pageWords } from '../src/page/words.ts';
import { approvalEvent, operation, resultEvent, verdictEvent } from '../test/audit/helpers/events.js';
import { launchBrowser } from '../test/helpers/browser.js';
import { time } from './timing.js';

const DAY_MS = 86_400_000;
const SERVICES = ['ecs', 'rds', 'vpc', 'slb', 'cs', 'ram', 'alidns'];

const { values, positionals } = parseArgs({
  options: {
    records: { type: 'string', default: '1000000' },
    quick: { type: 'boolean' },
    browser: { type: 'boolean' },
  },
  allowPositionals: true,
});
const scratch = mkdtempSync(path.join(tmpdir(), 'cloud-hitl-bench-'));
const full = path.resolve(positionals[0] ?? path.join(scratch, 'full'));

try {
  fill(full, Number(values.records));
  timeAppends();
  timeQueries();
  if (values.browser) {
    await timePage();
  }

  if (!values.quick) {
    timeCommands();
  }
} finally {
  rmSync(scratch, { recursive: true });
}

// Nine reads to each approved change, from 5 agents in 200 chat sessions. Each has a target and a request id of its own.
function createCall(index) {
  const agentId = `agent-${index % 5}`;
  const call = {
    toolCallId: `call_${randomUUID()}`,
    agentId,
    sessionKey: `agent:${agentId}:chat:${index % 200}`,
    requester: `feishu:ou_${hash('md5', String(index % 40))}`,
  };
  const isRead = index % 10 !== 0;
  const action = isRead ? 'DescribeInstances' : ['DeleteInstance', 'ModifyInstanceAttribute'][(index / 10) % 2];
  const operations = [
    operation(action, {
      service: SERVICES[index % SERVICES.length],
      profile: 'production',
      targets: [toTarget(index)],
    }),
  ];
  const ticketId = isRead ? undefined : randomUUID();
  const advice = [{ adviser: 'alibaba', answer: isRead ? 'allow' : 'pending' }];
  return [
    verdictEvent({ ...call, operations, ticketId, advice }),
    ...(isRead ? [] : [approvalEvent({ ...call, ticketId })]),
    resultEvent({ ...call, output: { RequestId: randomUUID(), Data: 'x'.repeat(1000) } }),
  ];
}

function toTarget(index) {
  return `i-bp1${hash('md5', `target ${index}`).slice(0, 17)}`;
}

// The records are spread over the past 30 days, the longest span that the page charts. Many share a transaction.
function fill(directory, records) {
  const writer = new Writer(openForWriting(directory, LOCK_WAIT_MS), loadSigningKey({ directory, env: {} }));
  const { now } = Date;
  const end = now();
  let { head = { sequence: 0, hash: null } } = writer.findHead();
  let index = writer.database.prepare('SELECT count(*) AS calls FROM calls').get().calls;
  Date.now = () => Math.round(end - 30 * DAY_MS * (1 - head.sequence / records));
  while (head.sequence < records) {
    transact(writer.database, () => {
      for (const event of Array.from({ length: 100 }, () => createCall(index++)).flat()) {
        const body = createBody(event, writer.key.digestKey);
        head = writer.insert(body, head, writer.findParent(body));
      }
    });
  }

  Date.now = now;
  writer.database.close();
  console.log(`${head.sequence} records, ${Math.round(statSync(storeFile(directory)).size / 1e6)} MB`);
}

// The two stores take turns, so that a busy machine slows both alike. Each goes first in half of the durable calls.
function timeAppends() {
  const stores = Object.entries({ empty: path.join(scratch, 'empty'), full });
  const logs = stores.map(([name, directory]) => [name, openAuditLog({ directory, env: {} })]);
  const samples = {};
  for (let index = 1; index <= 2000; index++) {
    const events = createCall(index);
    for (const [name, log] of Math.floor(index / 10) % 2 === 0 ? logs : logs.toReversed()) {
      for (const event of events) {
        const durable = event.ticketId !== undefined;
        const label = `${durable ? 'durable' : event.kind}, ${name} store`;
        (samples[label] ??= []).push(time(() => log.append(event, { durable })) * 1000);
      }
    }
  }

  for (const [, log] of logs) {
    log.close();
  }

  const labels = Object.keys(samples).toSorted();
  console.log('\nOne append, µs');
  console.table(Object.fromEntries(labels.map((label) => [label, summarise(samples[label])])));
}

function timeQueries() {
  const now = Date.now();
  const days = Array.from({ length: 30 }, (_, day) => ({ since: now - (day + 1) * DAY_MS, until: now - day * DAY_MS }));
  const filters = [
    {},
    { search: toTarget(10) },
    { search: 'delete hangzhou' },
    { search: 'i-bp1nothing' },
    { search: 'aliyun ecs nothing' },
    { search: 'production', outcome: 'failed' },
    { outcome: 'approved' },
    { outcome: 'denied' },
    { before: 1000 },
    { since: now - 7 * DAY_MS },
    { until: now - 20 * DAY_MS },
    { decision: 'ask' },
    { effect: 'destructive' },
    { operation: 'rds Delete*' },
    { agentId: 'agent-3' },
    { sessionKey: 'agent:agent-2:chat:7' },
    { since: now + DAY_MS },
    { until: 0 },
    { decision: 'deny' },
    { effect: 'secret' },
    { operation: 'kms Delete*' },
    { agentId: 'nobody' },
    { sessionKey: 'nowhere' },
  ];
  const queries = [
    ...filters.map((filter) => [`list ${JSON.stringify(filter)}`, () => searchCalls(full, filter).calls]),
    ['chart of 30 days', () => countOutcomes(full, days)],
    [
      'the whole page',
      () =>
        renderDocument(
          { directory: full, waiting: [], settings: { enabled: true } },
          { query: {}, words: pageWords.en, zone: 'UTC' },
        ),
    ],
    ['open requests', () => listOpenRequests(full)],
  ];
  const rows = queries.map(([label, query]) => {
    const { median } = summarise(Array.from({ length: 5 }, () => time(query)));
    return [label, { length: query().length, median }];
  });
  console.log('\nOne query, including opening the store, ms');
  console.table(Object.fromEntries(rows));
}

// From the start of a navigation on loopback, by the browser's own clock. The first load of each view is left out.
async function timePage() {
  const source = { directory: full, waiting: [], settings: { enabled: true, language: 'en' } };
  const server = createServer((request, response) => respond(request, response, source)).listen(0, '127.0.0.1');
  const [browser] = await Promise.all([launchBrowser(), once(server, 'listening')]);
  const tab = await browser.newPage({ viewport: { width: 1440, height: 900 }, timezoneId: 'UTC' });
  const rows = {};
  for (const view of ['span=24h', 'span=30d', 'outcome=approved', `search=${toTarget(10)}`, 'search=i-bp1nothing']) {
    const loads = [];
    for (let count = 0; count < 10; count++) {
      await tab.goto(`http://127.0.0.1:${server.address().port}/?zone=UTC&${view}`);
      loads.push(await tab.evaluate(readLoadTimes));
    }

    const medianOf = (name) => summarise(loads.slice(1).map((load) => load[name])).median;
    rows[view] = {
      calls: await tab.locator('.call').count(),
      response: medianOf('response'),
      shown: medianOf('shown'),
    };
  }

  console.log(`\nOne load of the page in Chromium ${browser.version()}, ms`);
  console.table(rows);
  await browser.close();
  server.close();
}

// This runs in the browser. The page is shown once it has both loaded and been painted.
function readLoadTimes() {
  return new Promise((resolve) => {
    new PerformanceObserver((list) => {
      const [paint] = list.getEntriesByName('first-contentful-paint');
      const [{ responseEnd, loadEventStart }] = performance.getEntriesByType('navigation');
      if (paint) {
        resolve({ response: responseEnd, shown: Math.max(paint.startTime, loadEventStart) });
      }
    }).observe({ type: 'paint', buffered: true });
  });
}

function timeCommands() {
  const bundle = path.join(scratch, 'all.jsonl');
  const commands = {
    list: ['list', '--store', full],
    'verify, small store': ['verify', '--store', path.join(scratch, 'empty')],
    verify: ['verify', '--store', full],
    export: ['export', bundle, '--store', full],
    'verify the bundle': ['verify', bundle, '--store', full],
  };
  console.log('\nOne command, in a process of its own');
  console.table(Object.fromEntries(Object.entries(commands).map(([label, argv]) => [label, runCommand(argv)])));
}

function runCommand(argv) {
  const program = `
    import { runAudit } from '${import.meta.resolve('../src/cli/audit/run.ts')}';
    import { createCliContext } from '${import.meta.resolve('../src/cli/context.ts')}';
    process.exitCode = await runAudit(process.argv.slice(1), createCliContext());
    console.log(JSON.stringify(process.resourceUsage()));`;
  const { stdout, durationMs } = execaSync(process.execPath, ['--input-type=module', '--eval', program, ...argv], {
    env: { OPENCLAW_STATE_DIR: scratch, OPENCLAW_CONFIG_PATH: undefined },
  });
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stdout.split('\n').at(-1));
  return {
    seconds: round(durationMs / 1000),
    'CPU seconds': round((userCPUTime + systemCPUTime) / 1e6),
    'peak MB': Math.round(maxRSS / 1024),
  };
}

function summarise(samples) {
  const sorted = samples.toSorted((first, second) => first - second);
  const at = (share) => round(sorted[Math.floor(sorted.length * share)]);
  return { median: at(0.5), mean: round(sorted.reduce((sum, each) => sum + each) / sorted.length), p99: at(0.99) };
}

function round(value) {
  return Number(value.toPrecision(3));
}
