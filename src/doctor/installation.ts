import { createAdvisers } from '../advisers/create.ts';
import { say } from '../model/reason.ts';
import type { Installation } from '../settings/paths.ts';
import type { Adviser } from '../advisers/types.ts';
import { probeStore } from '../audit/log.ts';
import { resolveDefaultIdentity } from '../providers/aliyun/identity.ts';
import type { Identity } from '../providers/aliyun/identity.ts';
import type { Settings } from '../settings/schema.ts';
import { attempt, type Check } from './protocol.ts';

const advice: Record<string, [title: string, fix: string]> = {
  alibaba: [
    'Alibaba Cloud',
    'Check the network and that this identity may call ims:CheckHitlRule, or set hitl.mode to "off".',
  ],
  simplaix: ['Simplaix', 'Check simplaix.gatewayUrl and the agent runtime token, and that the agent is enabled there.'],
  cerone: ['Cerone', 'Check cerone.baseUrl and cerone.apiKey.'],
};

export function invalidSettings(detail: string): Check {
  return { name: 'Settings', status: 'fail', detail, fix: 'Mend that setting. Cloud commands are blocked until then.' };
}

/** The checks that need no gateway. */
export async function checkInstallation(settings: Settings, installation: Installation): Promise<Check[]> {
  const { env, home, dataDirectory } = installation;
  const identity = resolveDefaultIdentity({ home, inheritedEnv: env });
  const store = { ...settings.audit, env, directory: dataDirectory };
  return Promise.all([
    checkSettings(settings),
    checkIdentity(identity),
    ...createAdvisers(settings, installation).map((adviser) => checkAdviser(adviser, settings)),
    attempt(
      'Audit store',
      'Free some space, or mend the permissions or audit.key. Changes are blocked until then.',
      () => probeStore(store),
    ),
  ]);
}

function checkSettings({ enabled, effects, rules }: Settings): Check {
  const name = 'Settings';
  const open = (['destructive', 'secret', 'unknown'] as const).filter((effect) => effects[effect] === 'allow');
  if (!enabled) {
    return { name, status: 'fail', detail: 'The gate is switched off.', fix: 'Set "enabled" to true.' };
  }

  return open.length > 0
    ? {
        name,
        status: 'warn',
        detail: `These run with no approval: ${open.join(', ')}.`,
        fix: `Set effects.${open[0]} to "ask".`,
      }
    : { name, status: 'ok', detail: `Valid, with ${rules.length === 1 ? '1 rule' : `${rules.length} rules`}.` };
}

function checkIdentity(identity: Identity): Check {
  const name = 'Identity';
  if (identity.kind === 'none' || identity.kind === 'unknown') {
    const detail =
      identity.kind === 'none' ? 'No aliyun credentials are configured.' : `It cannot be told: ${say(identity.reason)}`;
    return { name, status: 'warn', detail, fix: 'Run "aliyun configure" as the user that runs the gateway.' };
  }

  const source = identity.profile === undefined ? 'Environment variables' : `Profile ${identity.profile}`;
  const signer = identity.kind === 'key' ? `access key …${identity.accessKeyId.slice(-4)}` : 'signed by the aliyun CLI';
  return { name, status: 'ok', detail: `${source}, ${signer}, region ${identity.region ?? 'not set'}.` };
}

async function checkAdviser(adviser: Adviser, { hitl }: Settings): Promise<Check> {
  const [title, fix] = advice[adviser.name]!;
  const check = await attempt(title, fix, () => adviser.probe());
  const isOptional = adviser.name === 'alibaba' && hitl.mode === 'auto';
  return check.status === 'fail' && isOptional
    ? { ...check, status: 'warn', detail: `Local policy decides alone: ${check.detail}.` }
    : check;
}
