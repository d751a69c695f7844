import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { countOutcomes, listCalls, listOpenRequests } from '../../src/audit/history.ts';
import { approvalEvent, deleteEvent, operation, resultEvent, verdictEvent } from './helpers/events.js';
import { createStore, reads, setClock } from './helpers/store.js';

const list = (events) => listCalls(createStore().append(events).directory);

test('reading a store that does not exist finds nothing and makes nothing', () => {
  const { directory } = createStore();

  expect(listCalls(directory)).toEqual([]);
  expect(listOpenRequests(directory)).toEqual([]);
  expect(countOutcomes(directory, [{ since: 0, until: 1 }])).toMatchObject([{ allowed: 0 }]);
  expect(existsSync(directory)).toBe(false);
});

describe('joining', () => {
  test('a call has its verdict, advice, approval and result', () => {
    const event = deleteEvent({ advice: [{ adviser: 'alibaba', answer: 'pending', reason: 'High risk' }] });

    expect(list([event, approvalEvent(), resultEvent()])).toMatchObject([
      {
        sequence: 1,
        toolCallId: 'call_1',
        verdict: event.verdict,
        advice: event.advice,
        approvals: [{ sequence: 2, outcome: 'approved', approvers: [{ via: 'openclaw', person: 'operator' }] }],
        result: { sequence: 3, status: 'completed', exitCode: 0, durationMs: 412 },
      },
    ]);
  });

  test('an id that is reused in later turns and other sessions gets the right result each time', () => {
    const calls = list([
      verdictEvent(),
      verdictEvent(),
      verdictEvent({ sessionKey: 'other' }),
      resultEvent({ exitCode: 2 }),
      resultEvent({ exitCode: 3, sessionKey: 'other' }),
      resultEvent({ exitCode: 99 }),
      verdictEvent({ sessionKey: undefined }),
      resultEvent({ exitCode: 4, sessionKey: undefined }),
    ]);

    expect(calls.map((call) => call.result?.exitCode)).toEqual([4, 3, 2, undefined]);
  });

  test('a parked call and its repeats are one call', () => {
    const calls = list([
      deleteEvent(),
      resultEvent({ status: 'blocked' }),
      deleteEvent({ toolCallId: 'call_2' }),
      approvalEvent(),
      deleteEvent({ toolCallId: 'call_3', decision: 'allow' }),
      resultEvent({ toolCallId: 'call_3' }),
    ]);

    expect(calls).toMatchObject([{ records: [1, 2, 3, 4, 5, 6], outcome: 'approved', run: 'succeeded' }]);
  });

  test('a background command ends with its second result, even after its id was used again', () => {
    const [later, first] = list([
      verdictEvent(),
      resultEvent({ status: 'running', exitCode: undefined }),
      verdictEvent(),
      resultEvent({ parent: 1, exitCode: 3 }),
      resultEvent(),
    ]);

    expect([first.run, later.run]).toEqual(['failed', 'succeeded']);
  });

  test('a result that belongs to no call is dropped', () => {
    const store = createStore().append(reads(1));

    expect(store.open().append(resultEvent({ toolCallId: 'other' }), { durable: false })).toBeUndefined();
    expect(store.records()).toHaveLength(1);
  });

  test('an approval that later lapsed still shows who gave it', () => {
    const [call] = list([deleteEvent(), approvalEvent(), approvalEvent({ outcome: 'expired', approvers: [] })]);
    expect(call.approvals.map(({ outcome }) => outcome)).toEqual(['approved', 'expired']);
  });

  test('a damaged record is named', () => {
    const store = createStore().append(reads(2));
    store.tamper(`UPDATE records SET jws = 'junk' WHERE sequence = 2`);

    expect(() => listCalls(store.directory)).toThrow('Record 2 is damaged');
  });
});

const hostAsks = () => deleteEvent({ ticketId: undefined });

test.each([
  ['allowed', undefined, [verdictEvent()]],
  ['allowed', 'failed', [verdictEvent(), resultEvent({ exitCode: 1 })]],
  ['allowed', 'failed', [verdictEvent(), resultEvent({ status: 'failed', exitCode: undefined })]],
  ['allowed', 'failed', [verdictEvent(), resultEvent({ status: 'timeout', exitCode: undefined })]],
  ['allowed', 'succeeded', [verdictEvent(), resultEvent({ status: 'ok', exitCode: undefined })]],
  ['allowed', 'not-run', [verdictEvent(), resultEvent({ status: 'blocked' })]],
  ['allowed', 'running', [verdictEvent(), resultEvent({ status: 'running' })]],
  ['allowed', 'succeeded', [verdictEvent(), resultEvent({ status: 'running' }), resultEvent()]],
  ['blocked', undefined, [verdictEvent({ decision: 'deny' })]],
  ['waiting', undefined, [deleteEvent()]],
  ['approved', undefined, [deleteEvent(), resultEvent({ status: 'blocked' }), approvalEvent(), deleteEvent()]],
  ['rejected', undefined, [deleteEvent(), approvalEvent({ outcome: 'rejected' })]],
  ['expired', undefined, [deleteEvent(), approvalEvent(), approvalEvent({ outcome: 'expired' })]],
  ['cancelled', undefined, [deleteEvent(), approvalEvent({ outcome: 'bad-token' })]],
  ['asked', undefined, [hostAsks()]],
  ['approved', 'succeeded', [hostAsks(), resultEvent()]],
  ['would-ask', 'succeeded', [{ ...hostAsks(), observed: true }, resultEvent()]],
  ['would-deny', undefined, [verdictEvent({ decision: 'deny', observed: true })]],
])('a call that is %s and %s is found as both (%#)', async (outcome, run, events) => {
  const store = createStore().append(events);

  for (const filter of [outcome, run]) {
    expect(listCalls(store.directory, { outcome: filter })).toMatchObject([{ outcome, run }]);
  }

  expect(await store.verify()).toMatchObject({ count: events.length });
});

test('a call is found by who answered it and by its request id', () => {
  const id = '473469C7-AA6F-4DC5-B3DB-A3DC0DE3C83E';
  const { directory } = createStore().append([
    deleteEvent(),
    approvalEvent(),
    resultEvent({ output: { RequestId: id } }),
    verdictEvent(),
  ]);

  for (const search of ['operator', id]) {
    expect(listCalls(directory, { search })).toMatchObject([{ sequence: 1, result: { cloudRequestIds: [id] } }]);
  }
});

describe('filters', () => {
  test.each([
    [{}, [4, 3, 2, 1]],
    [{ limit: 2 }, [4, 3]],
    [{ before: 3, limit: 1 }, [2]],
    [{ since: Date.parse('2027-01-02') }, [4, 3, 2]],
    [{ until: Date.parse('2027-01-02') }, [1]],
    [{ decision: 'ask' }, [3, 2]],
    [{ decision: 'deny' }, []],
    [{ effect: 'read' }, [2, 1]],
    [{ effect: 'destructive' }, [3, 2]],
    [{ agentId: 'ops' }, [3]],
    [{ sessionKey: 'agent:ops:main' }, [3]],
    [{ operation: 'DeleteDBInstance' }, [3, 2]],
    [{ operation: 'RDS delete-db-instance' }, [3, 2]],
    [{ operation: 'aliyun:ecs:Describe*' }, [2, 1]],
    [{ operation: 'ecs*Delete' }, []],
    [{ operation: 'web_fetch' }, [4]],
    [{ operation: '%' }, []],
    [{ operation: `' OR 1=1 --` }, []],
    [{ effect: 'read', decision: 'ask' }, [2]],
    [{ search: 'RM-Orders' }, [3]],
    [{ search: '订单' }, [3]],
    [{ search: 'live shop' }, [3]],
    [{ search: 'live describe' }, []],
    [{ search: 'feishu:ou_asker' }, [3]],
    [{ search: 'rds delete*instance' }, [3, 2]],
    [{ search: 'web_fetch' }, [4]],
    [{ search: '[a-z]' }, []],
    [{ search: 'r?s' }, []],
    [{ search: 'rm-orders', outcome: 'allowed' }, []],
  ])('%j finds %j', (filters, expected) => {
    const calls = listCalls(createHistory().directory, filters);
    expect(calls.map((call) => call.sequence)).toEqual(expected);
  });

  test('outcomes are counted by period', () => {
    const [start, middle, end] = ['2027-01-01', '2027-01-02', '2027-01-03'].map((day) => Date.parse(day));
    const periods = [
      { since: start, until: middle },
      { since: middle, until: end },
    ];

    expect(countOutcomes(createHistory().directory, periods)).toMatchObject([
      { allowed: 1, asked: 0 },
      { allowed: 1, asked: 2 },
    ]);
  });
});

test('open requests are those asked for and never answered, once each', () => {
  const waiting = deleteEvent({ ticketId: 'waiting' });
  const { directory } = createStore().append([
    deleteEvent(),
    waiting,
    deleteEvent({ ticketId: 'waiting', toolCallId: 'call_2' }),
    approvalEvent(),
    deleteEvent(),
    deleteEvent({ ticketId: 'admitted', decision: 'allow' }),
    deleteEvent({ ticketId: undefined }),
  ]);

  const { kind, advice, input, ...fields } = waiting;
  expect(listOpenRequests(directory)).toEqual([{ ...fields, time: expect.any(String) }]);
});

function createHistory() {
  setClock('2027-01-01');
  const store = createStore().append(reads(1));
  setClock('2027-01-02');
  return store.append([
    verdictEvent({ operations: [operation(), operation('DeleteDBInstance', { service: 'rds' })] }),
    verdictEvent({
      operations: [
        operation('delete-db-instance', {
          service: 'rds',
          targets: ['rm-orders', '订单库'],
          context: 'live',
          namespace: 'shop',
        }),
      ],
      requester: 'feishu:ou_asker',
      agentId: 'ops',
      sessionKey: 'agent:ops:main',
    }),
    verdictEvent({ operations: [], toolName: 'web_fetch' }),
  ]);
}
