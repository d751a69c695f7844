import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { createMachine } from './helpers.js';

const key = generateKeyPairSync('ed25519').privateKey.export({ format: 'pem', type: 'pkcs8' });
const env = { LEDGER: key, COPY: key, OTHER: 'plain' };
const settings = { audit: { key: 'env:LEDGER' } };

test.each(['printenv LEDGER', 'echo "$COPY"', 'env', 'env | cut -d= -f1', 'node -p process.env.LEDGER'])(
  '%s asks, since it may print the signing key',
  async (command) => {
    const { decision, message } = await createMachine({ env, settings }).call('qwen', command);
    expect([decision, message]).toEqual(['ask', expect.stringMatching(/the key in (?:LEDGER|COPY)/)]);
    expect(message).not.toContain(key.split('\n')[1]);
    expect(await createMachine({ env }).call('qwen', command)).toMatchObject({ decision: 'run' });
  },
);

test.each(['printenv OTHER', 'env | grep PATH', '[ -n "$LEDGER" ]'])('%s shows no signing key', async (command) => {
  expect(await createMachine({ env, settings }).call('qwen', command)).toMatchObject({ decision: 'run' });
});
