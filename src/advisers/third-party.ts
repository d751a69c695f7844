import type { Variables } from '../model/action.ts';
import { Fault, toReason } from '../model/fault.ts';
import { verbatim } from '../model/reason.ts';
import { isRecord } from '../model/record.ts';
import type { AdviserSettings } from '../settings/advisers.ts';
import type { SecretSetting } from '../settings/fields.ts';
import { excerpt } from './excerpt.ts';
import { postJson, type PostOptions } from './http.ts';
import { because } from './reasons.ts';
import type { Opinion } from './types.ts';

/** A credential that is missing or refused. No person can make up for that, so it blocks. */
class AccessError extends Fault {}

type ServiceOptions = PostOptions & {
  /** Cut out of the reply, in case the service repeats it. */
  credential?: string;
  /** Whether an error's body refuses access, whatever its status. */
  refuses?(body: Record<string, unknown>): boolean;
};

/** The text of a token or key. Outside the host that resolves references, only a reference to a variable can be followed. */
export function resolveSecret(secret: SecretSetting, key: string, env: Variables): string {
  if (typeof secret === 'string') {
    return secret;
  }

  const value = secret.source === 'env' ? env[secret.id]?.trim() : undefined;
  if (!value) {
    throw new AccessError(because(secret.source === 'env' ? 'unset' : 'unresolved', { key, name: secret.id }));
  }

  return value;
}

/** Posts to a path under `baseUrl`, and resolves with the object in a 2xx reply. Every rejection is safe to show. */
export async function callService(
  baseUrl: string,
  path: string,
  body: unknown,
  { credential, refuses, ...options }: ServiceOptions,
): Promise<Record<string, unknown>> {
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/\/?$/, path);
  const reply = await postJson(url, body, options);
  const fields = isRecord(reply.body) ? withoutCredential(reply.body, credential) : undefined;
  if (reply.status >= 200 && reply.status < 300) {
    if (fields === undefined) {
      throw new Fault(because('notObject'));
    }

    return fields;
  }

  const details = [fields?.code, fields?.message ?? fields?.detail ?? fields?.error].flatMap(
    (text) => excerpt(text) ?? [],
  );
  const status = [`HTTP ${reply.status}`, ...details].join(': ');
  const isRefusal = reply.status === 401 || reply.status === 403 || (fields && refuses?.(fields));
  throw isRefusal ? new AccessError(because('refused', { status })) : new Fault(verbatim(status));
}

/** What an error from `callService` or `resolveSecret` means for the call. */
export function readError(error: unknown, adviser: string, { onFailure }: AdviserSettings): Opinion {
  const values = { adviser, cause: toReason(error) };
  return error instanceof AccessError
    ? { answer: 'deny', reason: because('noAccess', values) }
    : { answer: 'failed', reason: because('noAnswer', values), fallback: onFailure };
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
