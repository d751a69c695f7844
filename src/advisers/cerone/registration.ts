import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as v from 'valibot';
import type { Variables } from '../../model/action.ts';
import { Fault } from '../../model/fault.ts';
import type { CeroneSettings } from '../../settings/advisers.ts';
import { sha256 } from '../../text/sha256.ts';
import { parseJson } from '../http.ts';
import { because } from '../reasons.ts';
import { callService, resolveSecret } from '../third-party.ts';

export type Registration = { apiKey: string; agentId: string };

const filled = v.pipe(v.string(), v.nonEmpty());
const trialSchema = v.object({ trial_token: filled });
const certificateSchema = v.object({ certificate: v.object({ agent_id: filled }) });
const savedSchema = v.object({
  version: v.literal(1),
  trial: v.optional(v.object({ baseUrl: filled, token: filled })),
  agent: v.optional(v.object({ id: filled, digest: filled })),
});

type Saved = v.InferOutput<typeof savedSchema>;

/** The key and agent id to validate with. The agent is registered anew only when its settings or key change. */
export async function register(settings: CeroneSettings, dataDirectory: string, env: Variables): Promise<Registration> {
  const { baseUrl, purpose, capabilities, environment } = settings;
  const file = path.join(dataDirectory, 'cerone.json');
  await mkdir(dataDirectory, { recursive: true, mode: 0o700 });
  const saved = await load(file);
  const apiKey =
    settings.apiKey === undefined
      ? await joinTrial(settings, saved, file)
      : resolveSecret(settings.apiKey, 'cerone.apiKey', env);
  const profile = { purpose, capabilities, environment };
  const digest = sha256(JSON.stringify([baseUrl, apiKey, profile]));
  if (saved.agent?.digest !== digest) {
    const reply = await callCerone(settings, '/v1/certificates', profile, { apiKey });
    if (!v.is(certificateSchema, reply)) {
      throw new Fault(because('missing', { field: 'agent_id' }));
    }

    saved.agent = { id: reply.certificate.agent_id, digest };
    await save(file, saved);
  }

  return { apiKey, agentId: saved.agent.id };
}

export async function callCerone(
  { baseUrl, timeoutSeconds }: CeroneSettings,
  route: string,
  body: unknown,
  { apiKey, signal }: { apiKey?: string; signal?: AbortSignal } = {},
): Promise<Record<string, unknown>> {
  return callService(baseUrl, route, body, {
    headers: apiKey === undefined ? undefined : { 'x-api-key': apiKey },
    credential: apiKey,
    timeoutMs: timeoutSeconds * 1000,
    signal,
    refuses: (reply) => reply.trial_stoploss === true,
  });
}

// A token that the service has stopped is not replaced, since that would defeat the trial's limit.
async function joinTrial(settings: CeroneSettings, saved: Saved, file: string): Promise<string> {
  if (saved.trial?.baseUrl !== settings.baseUrl) {
    const reply = await callCerone(settings, '/trial/session', {});
    if (!v.is(trialSchema, reply)) {
      throw new Fault(because('missing', { field: 'trial_token' }));
    }

    saved.trial = { baseUrl: settings.baseUrl, token: reply.trial_token };
    await save(file, saved);
  }

  return saved.trial.token;
}

// All that the file holds can be had again, so one that is missing or damaged only costs a new registration.
async function load(file: string): Promise<Saved> {
  const content = parseJson(await readFile(file, 'utf8').catch(() => ''));
  return v.is(savedSchema, content) ? content : { version: 1 };
}

async function save(file: string, saved: Saved): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  await writeFile(draft, JSON.stringify(saved), { mode: 0o600 });
  await rename(draft, file);
}
