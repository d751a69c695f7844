import type { ClassifyOptions } from '../../classify/types.ts';
import type { Identity } from '../../providers/aliyun/identity.ts';
import type { Settings } from '../../settings/schema.ts';

export type Signer = Extract<Identity, { kind: 'key' | 'cli' }>;

export type Machine = Pick<ClassifyOptions, 'inheritedEnv'> & { home: string };

/** Calls one IMS action. It rejects only with a message that is safe to show. */
export type Transport = (action: string, parameters: Record<string, string>, identity: Signer) => Promise<unknown>;

export type Target = { endpoint: URL; timeoutMs: number };

/** The endpoint comes from the settings alone, never from a command or a profile, which an agent can edit. */
export function createTransport(settings: Settings['hitl'], machine: Machine): Transport {
  const { endpoint = 'ims.aliyuncs.com', transport, timeoutSeconds } = settings;
  const target = {
    endpoint: new URL(endpoint.includes('://') ? endpoint : `https://${endpoint}`),
    timeoutMs: Math.ceil(timeoutSeconds * 1000),
  };
  let api: typeof import('./api.ts') | undefined;
  return async (action, parameters, identity) => {
    if (identity.kind === 'key' && transport !== 'cli') {
      api ??= await import('./api.ts');
      return api.callApi(action, parameters, identity, target);
    }

    if (transport === 'api') {
      throw new Error(`hitl.transport is "api", but only the aliyun CLI can sign for the profile ${identity.profile}`);
    }

    const { callCli } = await import('./cli.ts');
    return callCli(action, parameters, identity, { ...target, ...machine });
  };
}
