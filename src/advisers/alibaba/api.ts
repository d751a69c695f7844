import type { RequestOptions } from 'node:http';
import RpcClient from '@alicloud/pop-core';
import { LRUCache } from 'lru-cache';
import { Fault } from '../../model/fault.ts';
import { findKeySecrets } from '../../providers/aliyun/identity.ts';
import { sharedPool } from '../connections.ts';
import { timedOut, toNetworkError } from '../http.ts';
import { because as general } from '../reasons.ts';
import { because } from './reasons.ts';
import { ServiceError } from './service-error.ts';
import type { Credentials, ServiceAddress } from './transport.ts';

type Key = Extract<Credentials, { kind: 'key' }>;
type Exchange = [body: unknown, entry: { response: { statusCode: number } }];

// The second argument, which the package's types omit, makes it report the HTTP status that it otherwise ignores.
const VerboseClient = RpcClient as new (config: RpcClient.Config, verbose: true) => RpcClient;

const clients = new LRUCache<string, RpcClient>({ max: 50 });

/** A signed GET, the only method that the service is known to accept. pop-core's errors never leave this function. */
export async function callApi(
  action: string,
  parameters: Record<string, string>,
  key: Key,
  { endpoint, timeoutMs }: ServiceAddress,
): Promise<unknown> {
  // pop-core's own timeouts count connecting and reading apart, and leave a slow reply's socket open.
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), timeoutMs);
  const [body, { response }] = await findClient(key, endpoint)
    .request<Exchange>(action, key.region ? { ...parameters, RegionId: key.region } : parameters, {
      method: 'GET',
      agent: sharedPool(endpoint),
      timeout: timeoutMs,
      beforeRequest: (options: RequestOptions) => ({ ...options, signal: deadline.signal }),
    })
    .catch((error: unknown) => {
      throw deadline.signal.aborted ? timedOut(timeoutMs) : toSafeError(error, timeoutMs);
    })
    .finally(() => clearTimeout(timer));
  if (response.statusCode !== 200) {
    throw new Fault(because('status', { status: response.statusCode }));
  }

  return body;
}

function findClient(key: Key, endpoint: URL): RpcClient {
  const { accessKeyId, accessKeySecret, token } = { ...key, ...findKeySecrets(key) };
  const config = {
    endpoint: endpoint.href,
    apiVersion: '2019-08-15',
    accessKeyId,
    accessKeySecret,
    securityToken: token,
  };
  const name = JSON.stringify(config);
  const client = clients.get(name) ?? new VerboseClient(config, true);
  clients.set(name, client);
  return client;
}

function toSafeError(error: unknown, timeoutMs: number): Error {
  const { name, code, data } = error as { name?: string; code?: unknown; data?: unknown };
  if (data) {
    return new ServiceError(code);
  }

  return name === 'SyntaxError' ? new Fault(general('notJson')) : toNetworkError(error, timeoutMs);
}
