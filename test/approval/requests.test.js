import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { APPROVAL_LIFETIME_MS, Requests } from '../../src/approval/requests.ts';
import { say } from '../../src/model/reason.ts';

const TIMEOUT_MS = 1000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const flush = () => vi.advanceTimersByTimeAsync(0);
const person = () => ({ kind: 'person' });
const adviser = () => ({ kind: 'adviser' });
const group = (approvals, ...people) => ({ kind: 'group', name: people.join(''), people, approvals });
const yes = (name, mayApprove = true) => ({ via: 'host', person: name, isYes: true, mayApprove });
const no = (name, mayApprove = true) => ({ ...yes(name, mayApprove), isYes: false });

function open(needs, listeners) {
  const [ask, announce] = [vi.fn(async () => {}), vi.fn()];
  const requests = new Requests({ ask, announce, record() {}, ...listeners });
  const request = requests.open({ id: 'id', key: 'call', requester: 'c:me', needs, timeoutMs: TIMEOUT_MS });
  return { requests, request, ask, announce, answer: (given) => requests.answer(request, given) };
}

test('a request needs every approval, and then admits one run', () => {
  const [link, host] = [adviser(), person()];
  const { requests, request, answer } = open([link, host]);
  requests.meet(request, [link], { via: 'link' });
  expect([requests.admit(request), request.waitingFor]).toEqual([false, [host]]);

  answer(yes('c:ann'));
  expect([requests.admit(request), requests.admit(request)]).toEqual([true, false]);
  expect(request.approvers).toEqual([{ via: 'link' }, { via: 'host', person: 'c:ann' }]);
});

test('one refusal ends the request and stops asking the others', () => {
  const { request, ask, answer } = open([adviser(), person()]);
  answer(no('c:ann'));
  expect([request.ending.outcome, say(request.ending.reason)]).toEqual(['rejected', 'It was denied by c:ann.']);
  expect(ask.mock.calls.map(([, , signal]) => signal.aborted)).toEqual([true, true]);
});

test.each([
  ['somebody whom the host does not let approve', [person()], yes('c:ann', false), 'outsider'],
  ['their refusal', [person()], no('c:ann', false), 'outsider'],
  ['a requester who may not approve', [person()], yes('c:me', false), 'outsider'],
  ["that requester's refusal", [person()], no('c:me', false), undefined],
  ['a typed yes where only a link approves', [adviser()], yes('c:ann'), 'elsewhere'],
  ['a typed no there', [adviser()], no('c:ann'), undefined],
  ['an admin outside the group', [group(1, 'c:ann')], yes('c:root'), 'notInGroup'],
  ['a shared sign-in', [group(1, 'c:ann')], { ...yes(undefined), sharedSignIn: 'c:ann' }, 'notInGroup'],
  ['the same id on another channel', [group(1, 'c:ann')], yes('d:ann'), 'notInGroup'],
  ['a member in another letter case', [group(1, 'c:Ann')], yes('c:ann', false), undefined],
])('an answer counts, or is given a reason: %s', (_, needs, given, objection) => {
  expect(open(needs).answer(given)).toBe(objection);
});

test('a name that an adviser reports does not count towards a group', () => {
  const link = adviser();
  const { requests, request, answer } = open([link, group(2, 'c:ann', 'c:bo')]);
  requests.meet(request, [link], { via: 'link', person: 'c:ann' });
  answer(yes('c:bo'));
  expect(request.state).toBe('pending');
});

test('a question that cannot be put fails the request', async () => {
  const { request } = open([person()], { ask: () => Promise.reject(new Error('No route.')) });
  await flush();
  expect([request.ending.outcome, say(request.ending.reason)]).toEqual(['failed', 'Nobody could be asked: No route.']);
});

test('two advisers that hand over ask a person once', () => {
  const needs = [adviser(), adviser()];
  const { requests, request, ask, answer } = open(needs);
  needs.forEach((need) => requests.handOver(request, need));
  expect([request.state, ask.mock.calls.length]).toEqual(['pending', 3]);

  answer(yes('c:ann'));
  expect(request.state).toBe('approved');
});

test('an approval that cannot be recorded does not count', () => {
  const record = () => {
    throw new Error('The disk is full.');
  };

  const { requests, request, answer } = open([person()], { record });
  answer(yes('c:ann'));
  expect([requests.admit(request), request.ending.outcome]).toEqual([false, 'failed']);
});

test.each([
  ['during the hold is taken by the held call', { ms: 100 }, 50, true],
  ['after the hold is not', { ms: 100 }, 150, false],
  ['after a brief hold, which ends once the question is out, is not', { ms: 100, isBrief: true }, 1, false],
])('an answer %s', async (_, hold, delay, isHeld) => {
  const { requests, request, announce, answer } = open([person()]);
  const held = requests.hold(request, hold);
  await vi.advanceTimersByTimeAsync(delay);
  answer(yes('c:ann'));
  await held;
  expect(announce.mock.calls).toEqual([[request, isHeld]]);
});

test('the end of a run cancels a held request, but not a parked one', async () => {
  const run = new AbortController();
  const [held, parked] = [open([person()]), open([person()])];
  void held.requests.hold(held.request, { ms: 500, signal: run.signal });
  void parked.requests.hold(parked.request, { ms: 10, signal: run.signal });
  await vi.advanceTimersByTimeAsync(20);
  run.abort();
  expect([held.request.ending.outcome, parked.request.state]).toEqual(['cancelled', 'pending']);
});

test('an approval that is never used lapses', async () => {
  const { requests, request, answer } = open([person()]);
  answer(yes('c:ann'));
  await vi.advanceTimersByTimeAsync(APPROVAL_LIFETIME_MS + 1);
  expect([requests.admit(request), request.ending.outcome, vi.getTimerCount()]).toEqual([false, 'expired', 0]);
});

// The model is a plain reading of the rules, kept apart from the machine: who has said yes, and what has happened since.
// Each shape lists the sets of people of which so many must agree. `link` stands for an adviser's own approval.
const shapes = [
  { link: true, groups: [] },
  { link: false, groups: [[2, 'ann', 'bo', 'cy']] },
  { link: true, groups: [[2, 'ann', 'bo', 'me']] },
  {
    link: false,
    groups: [
      [1, 'ann', 'bo'],
      [2, 'bo', 'cy'],
    ],
  },
];
const index = fc.constantFrom(0, 0, 0, 0, 0, 1, 2);
const people = fc.constantFrom('ann', 'ANN', 'bo', 'bo', 'cy', 'me', 'outsider');
const events = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(fc.constant('call'), fc.constantFrom('a', 'b'), fc.constantFrom(...shapes), fc.boolean()),
  },
  { weight: 14, arbitrary: fc.tuple(fc.constant('answer'), index, people, fc.constant(true)) },
  fc.tuple(fc.constant('answer'), index, people, fc.constant(false)),
  { weight: 3, arbitrary: fc.tuple(fc.constant('confirm'), index) },
  { weight: 6, arbitrary: fc.tuple(fc.constantFrom('abort', 'skip', 'skip', 'start', 'start', 'steal'), index) },
  fc.tuple(fc.constant('wait'), fc.constantFrom(150, 150, TIMEOUT_MS, APPROVAL_LIFETIME_MS)),
  fc.tuple(fc.constantFrom('restart', 'steal'), index),
);

test('no order of events runs a call twice, or without all of its approvers', async () => {
  const runsByShape = new Map(shapes.map((shape) => [shape, 0]));
  const property = fc.asyncProperty(fc.array(events, { maxLength: 70, size: 'max' }), async (sequence) => {
    const world = createWorld();
    for (const [name, ...words] of sequence) {
      world[name](...words);
      // A held call goes on a few ticks after its answer.
      await Promise.resolve().then().then().then();
    }

    vi.advanceTimersByTime(2 * APPROVAL_LIFETIME_MS);
    expect([world.requests.list(), vi.getTimerCount()]).toEqual([[], 0]);
    for (const model of world.models) {
      expect(model.runs + model.handedOver).toBeLessThanOrEqual(Number(isAgreed(model)));
      runsByShape.set(model.shape, runsByShape.get(model.shape) + model.runs);
    }
  });
  await fc.assert(property, { seed: 20_270_101, numRuns: 1000 });
  expect(Math.min(...runsByShape.values())).toBeGreaterThan(20);
});

function isAgreed({ shape: { link, groups }, agreed, isConfirmed }) {
  const hasEnough = ([count, ...members]) => members.filter((member) => agreed.has(member)).length >= count;
  return (isConfirmed || !link) && (groups.length > 0 ? groups.every(hasEnough) : agreed.size > 0);
}

function createWorld() {
  const listeners = { ask: async () => {}, record() {}, announce() {} };
  const models = [];
  const isOpen = (model) => !model.isVoid && !isAgreed(model) && Date.now() < model.deadline;
  const on =
    (act) =>
    (position, ...words) =>
      models.length > 0 && act(models.at(-1 - (position % models.length)), ...words);
  const admit = (model) => {
    const isDue = isAgreed(model) && !model.isVoid && model.runs + model.handedOver === 0;
    const isAdmitted = model.requests.admit(model.request);
    expect(isAdmitted).toBe(isDue && Date.now() < model.lapsesAt);
    model.handedOver += Number(isAdmitted);
  };

  const world = {
    models,
    requests: new Requests(listeners),
    call(key, shape, holds) {
      const { requests } = world;
      const known = models.find(({ request }) => request === requests.find(key));
      if (known) {
        admit(known);
        return;
      }

      const groups = shape.groups.map((words) => group(...words));
      const needs = [...(shape.link ? [adviser()] : []), ...(groups.length > 0 ? groups : [person()])];
      const request = requests.open({ key, requester: 'me', needs, timeoutMs: TIMEOUT_MS });
      const ms = holds ? 100 : 0;
      const run = new AbortController();
      const times = { deadline: Date.now() + TIMEOUT_MS, heldUntil: Date.now() + ms };
      const model = { requests, request, shape, run, agreed: new Set(), runs: 0, handedOver: 0, ...times };
      models.push(model);
      void (holds && requests.hold(request, { ms, signal: run.signal }).then(() => admit(model)));
    },
    answer: on((model, typed, isYes) => {
      const name = typed.toLowerCase();
      const mayApprove = name !== 'outsider' && name !== 'me';
      const { groups } = model.shape;
      const hasSay = groups.length > 0 ? groups.some((members) => members.includes(name)) : mayApprove;
      if (isOpen(model) && isYes && hasSay) {
        model.agreed.add(name);
        model.lapsesAt = Date.now() + APPROVAL_LIFETIME_MS;
      } else if (isOpen(model) && !isYes && (hasSay || name === 'me')) {
        model.isVoid = true;
      }

      model.requests.answer(model.request, { via: 'host', person: typed, isYes, mayApprove });
    }),
    confirm: on((model) => {
      if (model.shape.link && isOpen(model)) {
        Object.assign(model, { isConfirmed: true, lapsesAt: Date.now() + APPROVAL_LIFETIME_MS });
      }

      model.requests.meet(
        model.request,
        model.request.needs.filter(({ kind }) => kind === 'adviser'),
      );
    }),
    abort: on((model) => {
      model.isVoid ||= isOpen(model) && Date.now() < model.heldUntil;
      model.run.abort();
    }),
    start: on((model) => {
      model.runs += model.handedOver;
      model.handedOver = 0;
    }),
    skip: on((model) => {
      if (model.handedOver && model.requests === world.requests) {
        model.isVoid = world.requests.find(model.request.key) !== undefined;
        model.handedOver--;
        model.lapsesAt = Date.now() + APPROVAL_LIFETIME_MS;
        world.requests.giveBack(model.request);
      }
    }),
    // A stale reference to any request, whatever its state.
    steal: on(admit),
    wait: (ms) => vi.advanceTimersByTime(ms),
    restart() {
      models.forEach((model) => (model.isVoid = true));
      world.requests.abandon();
      world.requests = new Requests(listeners);
    },
  };
  return world;
}
