import type { Ruling } from '../policy/types.ts';
import type { AdviserSettings } from '../settings/advisers.ts';
import type { Secret } from '../settings/fields.ts';
import { isRecord } from '../model/record.ts';
import type { Variables } from '../model/action.ts';
import { postJson, type PostOptions } from './http.ts';
import { quote } from './quote.ts';
import type { Answer, Question } from './types.ts';

/** A credential that is missing or refused. No person can make up for that, so it blocks. */
class AccessError extends Error {}

export type ServiceRequest = PostOptions & {
  /** Cut out of the reply, in case the service repeats it. */
  credential?: string;
};

export function watchesTool({ tools, skipTools }: AdviserSettings, toolName: string): boolean {
  return tools === 'all' && !skipTools.includes(toolName);
}

/** The rulings on cloud calls, and on code that may make one. */
export function listCloudRulings({ judgement }: Question): Ruling[] {
  return judgement.rulings.filter(({ finding }) => !['openclaw', 'file'].includes(finding.operation.cli));
}

/** The text of a token or key. Outside the gateway, only a reference to a variable can be followed. */
export function resolveSecret(secret: Secret, key: string, env: Variables): string {
  if (typeof secret === 'string') {
    return secret;
  }

  const value = secret.source === 'env' ? env[secret.id]?.trim() : undefined;
  if (!value) {
    const cause =
      secret.source === 'env' ? `${secret.id} is not set` : 'OpenClaw has not resolved its secret reference';
    throw new AccessError(`${key} has no value here, because ${cause}`);
  }

  return value;
}

/** Posts to a path under `baseUrl`, and resolves with the object in a 2xx reply. Every rejection is safe to show. */
export async function callService(
  baseUrl: string,
  path: string,
  body: unknown,
  { credential, ...options }: ServiceRequest,
): Promise<Record<string, unknown>> {
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/\/?$/, path);
  const reply = await postJson(url, body, options);
  const fields = isRecord(reply.body) ? withoutCredential(reply.body, credential) : undefined;
  if (reply.status >= 200 && reply.status < 300) {
    if (fields === undefined) {
      throw new Error('the reply was not a JSON object');
    }

    return fields;
  }

  const details = [fields?.code, fields?.message ?? fields?.detail ?? fields?.error].flatMap(
    (text) => quote(text) ?? [],
  );
  const cause = [`HTTP ${reply.status}`, ...details].join(': ');
  // Cerone may end a trial with any status.
  const isRefusal = reply.status === 401 || reply.status === 403 || fields?.trial_stoploss === true;
  throw isRefusal ? new AccessError(`access was refused (${cause})`) : new Error(cause);
}

/** What an error from `callService` or `resolveSecret` means for the call. */
export function answerError(error: unknown, service: string, { onFailure }: AdviserSettings): Answer {
  const { message } = error as Error;
  return error instanceof AccessError
    ? { answer: 'deny', reason: `${service} cannot be consulted: ${message}.` }
    : { answer: 'failed', reason: `${service} gave no usable answer: ${message}.`, fallback: onFailure };
}

function withoutCredential(fields: Record<string, unknown>, credential: string | undefined): Record<string, unknown> {
  // Real credentials are long. Cutting out a very short one would garble the reply's own words.
  if (credential === undefined || credential.length < 8) {
    return fields;
  }

  return JSON.parse(JSON.stringify(fields), (_, value) =>
    typeof value === 'string' ? value.replaceAll(credential, '***') : value,
  );
}
