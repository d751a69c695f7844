import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { countDecisions, listCalls, listOpenTickets } from '../../src/audit/history.ts';
import { approvalEvent, deleteEvent, operation, resultEvent, verdictEvent } from './helpers/events.js';
import { createStore, reads, setClock } from './helpers/store.js';

const list = (events) => listCalls(createStore().append(events).directory);

test('reading a store that does not exist finds nothing and makes nothing', () => {
  const { directory } = createStore();

  expect(listCalls(directory)).toEqual([]);
  expect(listOpenTickets(directory)).toEqual([]);
  expect(countDecisions(directory, [{ since: 0, until: 1 }])).toMatchObject([{ allow: 0, ask: 0, deny: 0 }]);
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

  test('a parked call and its repeat share the approval and keep their own results', () => {
    const [repeat, , parked] = list([
      deleteEvent(),
      resultEvent({ status: 'blocked' }),
      verdictEvent(),
      approvalEvent(),
      deleteEvent({ toolCallId: 'call_2' }),
      resultEvent({ toolCallId: 'call_2' }),
    ]);

    expect(parked).toMatchObject({ approvals: [{ sequence: 4 }], result: { status: 'blocked' } });
    expect(repeat).toMatchObject({ parent: 1, approvals: [{ sequence: 4 }], result: { status: 'completed' } });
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
  ])('%j finds %j', (filters, expected) => {
    const calls = listCalls(createHistory().directory, filters);
    expect(calls.map((call) => call.sequence)).toEqual(expected);
  });

  test('decisions are counted by period', () => {
    const [start, middle, end] = ['2027-01-01', '2027-01-02', '2027-01-03'].map((day) => Date.parse(day));
    const periods = [
      { since: start, until: middle },
      { since: middle, until: end },
    ];

    expect(countDecisions(createHistory().directory, periods)).toMatchObject([
      { allow: 1, ask: 0, deny: 0 },
      { allow: 1, ask: 2, deny: 0 },
    ]);
  });
});

test('open tickets are those asked for and never answered, once each', () => {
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
  expect(listOpenTickets(directory)).toEqual([{ ...fields, time: expect.any(String) }]);
});

function createHistory() {
  setClock('2027-01-01');
  const store = createStore().append(reads(1));
  setClock('2027-01-02');
  return store.append([
    verdictEvent({ operations: [operation(), operation('DeleteDBInstance', { service: 'rds' })] }),
    verdictEvent({
      operations: [operation('delete-db-instance', { service: 'rds' })],
      agentId: 'ops',
      sessionKey: 'agent:ops:main',
    }),
    verdictEvent({ operations: [], toolName: 'web_fetch' }),
  ]);
}
