import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { APPROVAL_LIFETIME_MS, Tickets } from '../../src/approval/tickets.ts';

const TIMEOUT_MS = 1000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const flush = () => vi.advanceTimersByTimeAsync(0);

function createApprover(via) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const approver = { via, asked: 0, answer: resolve, fail: reject };
  approver.wait = (signal) => {
    Object.assign(approver, { signal, asked: approver.asked + 1 });
    return promise;
  };
  return approver;
}

function open(vias, record = () => {}) {
  const unheld = vi.fn();
  const tickets = new Tickets({ record, unheld });
  const approvers = vias.map((via) => createApprover(via));
  return { tickets, unheld, approvers, ticket: tickets.open('call', {}, approvers, TIMEOUT_MS) };
}

test('a ticket needs every approver, and then admits one run', async () => {
  const { tickets, ticket, approvers } = open(['alibaba', 'openclaw']);
  approvers[0].answer({ outcome: 'approved' });
  await flush();
  expect([tickets.admit(ticket), ticket.waitingFor]).toEqual([false, ['openclaw']]);

  approvers[1].answer({ outcome: 'approved', person: 'operator' });
  await flush();
  expect([tickets.admit(ticket), tickets.admit(ticket)]).toEqual([true, false]);
  expect(ticket.approvers).toEqual([{ via: 'alibaba' }, { via: 'openclaw', person: 'operator' }]);
});

test('one refusal ends the ticket and stops asking the others', async () => {
  const { ticket, approvers } = open(['alibaba', 'openclaw']);
  approvers[0].answer({ outcome: 'rejected', reason: 'No.' });
  await flush();
  expect(ticket.ending).toEqual({ outcome: 'rejected', reason: 'No.' });
  expect(approvers[1].signal.aborted).toBe(true);
});

test('an approver that throws fails the ticket', async () => {
  const { ticket, approvers } = open(['openclaw']);
  approvers[0].fail(new Error('No route.'));
  await flush();
  expect(ticket.ending).toEqual({ outcome: 'failed', reason: 'No route.' });
});

test('two approvers that hand over to the same person ask once', async () => {
  const { ticket, approvers } = open(['simplaix', 'cerone']);
  const host = createApprover('openclaw');
  approvers.forEach(({ answer }) => answer({ handOver: host }));
  await flush();
  expect([ticket.state, host.asked]).toEqual(['pending', 1]);

  host.answer({ outcome: 'approved' });
  await flush();
  expect(ticket.state).toBe('approved');
});

test('an approval that cannot be recorded does not count', async () => {
  const { tickets, ticket, approvers } = open(['openclaw'], () => {
    throw new Error('The disk is full.');
  });
  approvers[0].answer({ outcome: 'approved' });
  await flush();
  expect([tickets.admit(ticket), ticket.ending]).toEqual([false, { outcome: 'failed', reason: 'The disk is full.' }]);
});

test.each([
  ['during', 50, 0],
  ['after', 150, 1],
])('an answer %s the hold is announced only if no call is there to take it', async (_, delay, announcements) => {
  const { tickets, ticket, approvers, unheld } = open(['openclaw']);
  const held = tickets.hold(ticket, 100);
  await vi.advanceTimersByTimeAsync(delay);
  approvers[0].answer({ outcome: 'approved' });
  await Promise.all([held, flush()]);
  expect(unheld).toHaveBeenCalledTimes(announcements);
});

test('the end of a run cancels a held ticket, but not a parked one', async () => {
  const run = new AbortController();
  const [held, parked] = [open(['openclaw']), open(['openclaw'])];
  void held.tickets.hold(held.ticket, 500, run.signal);
  void parked.tickets.hold(parked.ticket, 10, run.signal);
  await vi.advanceTimersByTimeAsync(20);
  run.abort();
  expect([held.ticket.ending.outcome, parked.ticket.state]).toEqual(['cancelled', 'pending']);
});

test('an approval that is never used lapses', async () => {
  const { tickets, ticket, approvers } = open(['openclaw']);
  approvers[0].answer({ outcome: 'approved' });
  await vi.advanceTimersByTimeAsync(APPROVAL_LIFETIME_MS + 1);
  expect([tickets.admit(ticket), ticket.ending.outcome, vi.getTimerCount()]).toEqual([false, 'expired', 0]);
});

// The model is a plain reading of the rules, kept apart from the machine: who has answered, and what has happened since.
const index = fc.constantFrom(0, 0, 0, 0, 1, 1, 2);
const events = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant('call'), fc.constantFrom('a', 'b'), fc.boolean()) },
  { weight: 6, arbitrary: fc.tuple(fc.constant('approve'), index, fc.nat(1)) },
  fc.tuple(fc.constant('reject'), index, fc.nat(1)),
  { weight: 5, arbitrary: fc.tuple(fc.constantFrom('abort', 'skip', 'skip', 'start', 'start', 'steal'), index) },
  fc.tuple(fc.constant('wait'), fc.constantFrom(150, TIMEOUT_MS, APPROVAL_LIFETIME_MS)),
  fc.tuple(fc.constant('restart')),
);

test('no order of events runs a command twice or unapproved', async () => {
  let totalRuns = 0;
  const property = fc.asyncProperty(fc.array(events, { maxLength: 60, size: 'max' }), async (sequence) => {
    const world = createWorld();
    for (const [name, ...words] of sequence) {
      await world[name](...words);
      await flush();
      for (const request of world.requests) {
        expect(request.runs + request.handedOver).toBeLessThanOrEqual(request.agreed.size === 2 ? 1 : 0);
      }
    }

    await vi.advanceTimersByTimeAsync(2 * APPROVAL_LIFETIME_MS);
    expect([world.tickets.list(), vi.getTimerCount()]).toEqual([[], 0]);
    totalRuns += world.requests.filter(({ runs }) => runs > 0).length;
  });
  await fc.assert(property, { seed: 20_270_101, numRuns: 1500 });
  expect(totalRuns).toBeGreaterThan(200);
});

function createWorld() {
  const options = { record() {}, unheld() {} };
  const requests = [];
  const pick = (position) => requests.at(-1 - (position % Math.max(requests.length, 1)));
  const isOpen = (request) => !request.isVoid && request.agreed.size < 2 && Date.now() < request.deadline;
  const admit = (request) => {
    const isDue = request.agreed.size === 2 && !request.isVoid && request.runs + request.handedOver === 0;
    const isAdmitted = request.tickets.admit(request.ticket);
    expect(isAdmitted).toBe(isDue && Date.now() < request.lapsesAt);
    request.handedOver += Number(isAdmitted);
  };

  const world = {
    requests,
    tickets: new Tickets(options),
    call(key, holds) {
      const { tickets } = world;
      const known = tickets.find(key);
      if (known) {
        admit(requests.find(({ ticket }) => ticket === known));
        return;
      }

      const approvers = [createApprover('alibaba'), createApprover('openclaw')];
      const ticket = tickets.open(key, {}, approvers, TIMEOUT_MS);
      const request = {
        tickets,
        ticket,
        approvers,
        run: new AbortController(),
        agreed: new Set(),
        runs: 0,
        handedOver: 0,
        deadline: Date.now() + TIMEOUT_MS,
        heldUntil: Date.now() + (holds ? 100 : 0),
      };
      requests.push(request);
      void tickets.hold(ticket, holds ? 100 : 0, request.run.signal).then(() => admit(request));
    },
    approve(position, who) {
      const request = pick(position);
      if (request && isOpen(request)) {
        request.agreed.add(who);
        request.lapsesAt = Date.now() + APPROVAL_LIFETIME_MS;
      }

      request?.approvers[who].answer({ outcome: 'approved' });
    },
    reject(position, who) {
      const request = pick(position);
      if (request && isOpen(request) && !request.agreed.has(who)) {
        request.isVoid = true;
      }

      request?.approvers[who].answer({ outcome: 'rejected', reason: 'No.' });
    },
    abort(position) {
      const request = pick(position);
      if (request && isOpen(request) && Date.now() < request.heldUntil) {
        request.isVoid = true;
      }

      request?.run.abort();
    },
    start(position) {
      const request = pick(position);
      if (request?.handedOver) {
        request.handedOver--;
        request.runs++;
      }
    },
    skip(position) {
      const request = pick(position);
      if (request?.handedOver && request.tickets === world.tickets) {
        request.isVoid = world.tickets.find(request.ticket.key) !== undefined;
        request.handedOver--;
        request.lapsesAt = Date.now() + APPROVAL_LIFETIME_MS;
        world.tickets.giveBack(request.ticket);
      }
    },
    // A stale reference to any ticket, whatever its state.
    steal: (position) => pick(position) && admit(pick(position)),
    wait: (ms) => vi.advanceTimersByTimeAsync(ms),
    restart() {
      requests.forEach((request) => (request.isVoid = true));
      world.tickets.abandon();
      world.tickets = new Tickets(options);
    },
  };
  return world;
}
