import { createPublicKey } from 'node:crypto';
import { verify } from '@peac/crypto';
import { parseReceiptClaims, validateAgentAction } from '@peac/schema';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listCalls, listOpenRequests } from '../../src/audit/history.ts';
import { toDidKey } from '../../src/audit/keys/public.ts';
import { approvalEvent, deleteEvent, operation, resultEvent, verdictEvent } from './helpers/events.js';
import { createStore, readClaims, reads, setClock } from './helpers/store.js';

const GROUP = 'openclaw.cloud-hitl/entry';

describe('PEAC forms', () => {
  test.each([
    ['allow', 'allow'],
    ['ask', 'review'],
    ['deny', 'deny'],
  ])('a verdict of %s is an access decision of %s on its riskiest operation', async (decision, expected) => {
    const operations = [operation(), operation('DeleteDBInstance', { service: 'rds' })];
    const [claims] = await checkWithPeac(createStore().append([verdictEvent({ operations, decision })]));

    expect(claims.type).toBe('org.peacprotocol/access-decision');
    expect(claims.extensions['org.peacprotocol/access']).toEqual({
      resource: 'aliyun:rds',
      action: 'DeleteDBInstance',
      decision: expected,
    });
  });

  test.each([
    ['approved', 'approved'],
    ['rejected', 'denied'],
    ['bad-token', 'denied'],
    ['expired', 'timed-out'],
    ['cancelled', 'cancelled'],
    ['failed', 'cancelled'],
    ['restarted', 'cancelled'],
  ])('an approval that ends as %s is an agent action of kind %s', async (outcome, kind) => {
    const [, claims] = await checkWithPeac(createStore().append([deleteEvent(), approvalEvent({ outcome })]));

    expect(claims.type).toBe(`org.peacprotocol/agent-action-${kind}-observed`);
    expect(claims.extensions).toMatchObject({
      'org.peacprotocol/agent-action': { agent_ref: 'ref:agent:main', action_ref: 'ref:record:1' },
      'org.peacprotocol/correlation': { workflow_id: 'ticket-1' },
      [GROUP]: { outcome, approvers: [{ via: 'openclaw', person: 'operator' }] },
    });
  });

  test.each([
    ['completed', 'org.peacprotocol/agent-action-invoked-observed'],
    ['blocked', 'openclaw.cloud-hitl/result'],
    ['skipped', 'openclaw.cloud-hitl/result'],
  ])('a %s result has the type %s', async (status, type) => {
    const [, claims] = await checkWithPeac(createStore().append([verdictEvent(), resultEvent({ status })]));
    expect(claims.type).toBe(type);
  });

  test('a call with no operation names its tool', async () => {
    const [claims] = await checkWithPeac(createStore().append([verdictEvent({ operations: [], toolName: 'read' })]));
    expect(claims.extensions['org.peacprotocol/access']).toMatchObject({ resource: 'tool:read', action: 'call' });
  });

  test('a retention checkpoint is a valid record', async () => {
    setClock('2026-01-01');
    const store = createStore({ retentionDays: 1 }).append(reads(1));
    setClock('2026-02-01');
    const claims = await checkWithPeac(store.append(reads(1)));

    expect(claims.at(-1).type).toBe('openclaw.cloud-hitl/checkpoint');
  });

  test('the issuer is the did:key of the signing key', () => {
    const x = Buffer.from('3b6a27bcceb6a42d62a3a8d02a6f0d73653215771de243a63ac048a18b59da29', 'hex');
    const zeroSeedKey = createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'Ed25519', x: x.toString('base64url') },
    });
    expect(toDidKey(zeroSeedKey)).toBe('did:key:z6MkiTBz1ymuepAQ4HEHYSF1H8quG5GLVVQR3djdX3mDooWp');

    const store = createStore().append(reads(1));
    const [{ key }] = store.keys().values();
    expect(readClaims(store.records()[0]).iss).toBe(toDidKey(key));
  });
});

describe('any text', () => {
  test('gives records that are valid, joined and searchable', async () => {
    const awkward = fc.constantFrom(
      '\uD800',
      '\uDFFF',
      '\uFFFF',
      '\uFDD0',
      '\u{10FFFE}',
      '\0',
      '"',
      '\\',
      '\\ud800',
      '😀',
    );
    const piece = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'binary', minLength: 1, maxLength: 1 })) });
    const text = fc.tuple(piece, fc.constantFrom(1, 1, 1, 101, 9001)).map(([part, times]) => `x${part.repeat(times)}`);

    const property = fc.asyncProperty(text, text, text, async (name, id, prose) => {
      const call = { toolCallId: id, toolName: name, agentId: id, sessionKey: id, ticketId: id };
      const operations = [operation(name, { service: name, targets: [prose], reason: prose, profile: prose })];
      const advice = [{ adviser: name, answer: 'ask', reason: prose }];
      const store = createStore().append([verdictEvent({ ...call, operations, advice })]);
      // The request is closed by the name that it has in the store, as it is after a restart.
      const [{ ticketId }] = listOpenRequests(store.directory);
      store.append([
        approvalEvent({ ...call, ticketId, reason: prose, approvers: [{ via: name, person: prose }] }),
        resultEvent({ ...call, status: name, output: prose }),
      ]);

      await checkWithPeac(store);
      expect(await store.verify()).toMatchObject({ count: 3 });
      expect(listOpenRequests(store.directory)).toEqual([]);
      expect(listCalls(store.directory, { agentId: id, sessionKey: id })).toMatchObject([
        { approvals: [{ outcome: 'approved' }], result: { exitCode: 0 } },
      ]);
    });
    await fc.assert(property, { seed: 5, numRuns: 25 });
  });

  test('is kept as it is, but for the characters that PEAC forbids', () => {
    const [entry] = createStore()
      .append([verdictEvent({ command: '删除 😀 \\ud800 \uD800 \uFFFF\n' })])
      .entries();

    expect(entry.verdict.command).toBe('删除 😀 \\ud800 \\u{d800} \\u{ffff}\n');
    expect(entry.shortened).toBeUndefined();
  });

  test('of a megabyte keeps its start and end, and the record says so', async () => {
    const store = createStore().append([verdictEvent({ command: `start ${'😀'.repeat(500_000)} end` })]);
    await checkWithPeac(store);

    const [entry] = store.entries();
    expect(entry.verdict.command).toMatch(/^start 😀.* \[…\d+ characters left out…\] .*😀 end$/u);
    expect(entry.shortened).toEqual({ operationsLeftOut: 0 });
  });

  test('keeps long identifiers apart', () => {
    const keys = ['a', 'b'].map((end) => 'x'.repeat(300) + end);
    const { directory } = createStore().append(keys.map((sessionKey) => verdictEvent({ sessionKey })));

    expect(listCalls(directory, { sessionKey: keys[0] })).toMatchObject([{ sequence: 1 }]);
  });
});

test('of thousands of operations, the riskiest of each name are kept and every effect can be found', async () => {
  const operations = [
    ...Array.from({ length: 3000 }, () => operation()),
    ...Array.from({ length: 3000 }, () => operation('DeleteInstance')),
    operation('DeleteVpc'),
    operation('StopInstance', { decision: 'deny' }),
  ];
  const store = createStore().append([verdictEvent({ operations })]);
  await checkWithPeac(store);

  const [{ verdict, shortened }] = listCalls(store.directory, { effect: 'read' });
  expect(verdict.operations.slice(0, 3).map(({ action }) => action)).toEqual([
    'StopInstance',
    'DeleteInstance',
    'DeleteVpc',
  ]);
  expect(verdict.operations.length + shortened.operationsLeftOut).toBe(6002);
});

async function checkWithPeac(store) {
  const [{ key }] = store.keys().values();
  const publicKey = Buffer.from(key.export({ format: 'jwk' }).x, 'base64url');
  return Promise.all(
    store.records().map(async (jws) => {
      const { valid, header, payload } = await verify(jws, new Uint8Array(publicKey));
      const action = payload.extensions['org.peacprotocol/agent-action'];
      expect({ valid, type: header.typ }).toEqual({ valid: true, type: 'interaction-record+jwt' });
      expect(parseReceiptClaims(payload)).toMatchObject({ ok: true });
      expect(action ? validateAgentAction(action).ok : !payload.type.includes('agent-action')).toBe(true);
      expect(Buffer.byteLength(JSON.stringify(payload.extensions[GROUP]))).toBeLessThan(65_536);
      return payload;
    }),
  );
}
