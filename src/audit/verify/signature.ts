import { verify } from 'node:crypto';
import { promisify } from 'node:util';
import type { Reason } from '../../model/reason.ts';
import type { TrustedKeys } from '../keys/public.ts';
import { because } from '../reasons.ts';
import { decodeRecord, decodeKeyId, splitSignature } from '../record/jws.ts';
import type { AuditRecord } from '../record/types.ts';

// With a callback, the check runs in the thread pool, so a batch uses every core.
const verifyInPool = promisify(verify);
const BATCH_SIZE = 256;

export type Checked = { record: AuditRecord; keyId: string } | { fault: Reason };

export async function checkSignature(jws: string, keys: TrustedKeys): Promise<Checked> {
  const keyId = decodeKeyId(jws);
  const record = decodeRecord(jws);
  if (keyId === undefined || record === undefined) {
    return { fault: because('unsigned') };
  }

  const trusted = keys.get(keyId);
  if (trusted === undefined) {
    return { fault: because('untrusted', { keyId }) };
  }

  const { signed, signature } = splitSignature(jws);
  const isValid = await verifyInPool(null, signed, trusted.key, signature);
  return isValid ? { record, keyId } : { fault: because('edited') };
}

/** Visits each item in order, holding one batch at a time however many there are. */
export async function checkSignatures<Item extends { jws: string }>(
  items: Iterable<Item> | AsyncIterable<Item>,
  keys: TrustedKeys,
  visit: (item: Item, checked: Checked) => void,
): Promise<void> {
  const pending: Array<{ item: Item; checking: Promise<Checked> }> = [];
  for await (const item of items) {
    pending.push({ item, checking: checkSignature(item.jws, keys) });
    const oldest = pending.length > BATCH_SIZE ? pending.shift() : undefined;
    if (oldest) {
      visit(oldest.item, await oldest.checking);
    }
  }

  for (const { item, checking } of pending) {
    visit(item, await checking);
  }
}
