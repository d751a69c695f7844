import type { ClassifyOptions } from '../../classify/types.ts';
import { Fault } from '../../model/fault.ts';
import type { Identity } from '../../providers/aliyun/identity.ts';
import type { Settings } from '../../settings/schema.ts';
import { because } from './reasons.ts';

export type Credentials = Extract<Identity, { kind: 'key' | 'cli' }>;

export type CliEnvironment = Pick<ClassifyOptions, 'inheritedEnv'> & { home: string };

/** Calls one IMS action. It rejects only with a `Fault`. */
export type Transport = (action: string, parameters: Record<string, string>, identity: Credentials) => Promise<unknown>;

export type ServiceAddress = { endpoint: URL; timeoutMs: number };

/** The endpoint comes from the settings alone, never from a command or a profile, which an agent can edit. */
export function createTransport(settings: Settings['hitl'], machine: CliEnvironment): Transport {
  const { endpoint = 'ims.aliyuncs.com', transport, timeoutSeconds } = settings;
  const target = {
    endpoint: new URL(endpoint.includes('://') ? endpoint : `https://${endpoint}`),
    timeoutMs: Math.ceil(timeoutSeconds * 1000),
  };
  return async (action, parameters, identity) => {
    if (identity.kind === 'key' && transport !== 'cli') {
      const { callApi } = await import('./api.ts');
      return callApi(action, parameters, identity, target);
    }

    if (transport === 'api') {
      throw new Fault(because('needsCli', { profile: identity.profile ?? '' }));
    }

    const { callCli } = await import('./cli.ts');
    return callCli(action, parameters, identity, { ...target, ...machine });
  };
}
