import { attempt, type Check, Fault, toWords } from '../../doctor/check.ts';
import { checkInstallation } from '../../doctor/installation.ts';
import { pluginId } from '../../settings/paths.ts';
import type { Settings } from '../../settings/schema.ts';
import { callGateway } from './chat/delivery.ts';
import { because } from './doctor/reasons.ts';
import { resolveRuntime, type Runtime } from './runtime.ts';
import { type Api, currentConfig, type HostConfig } from './types.ts';

type Account = { enabled?: boolean; configured?: boolean; running?: boolean; lastError?: string | null };

/** The checks that run inside the gateway. */
export function registerDoctor(api: Api): void {
  api.registerGatewayMethod(
    `${pluginId}.doctor`,
    async ({ params, respond }) => {
      const runtime = resolveRuntime(api);
      const language = params?.language === 'zh' ? 'zh' : 'en';
      const checks = await Promise.all([
        checkInstallation({ ...runtime, ...runtime.surroundings, language }),
        checkControlUi(api, runtime),
        checkChannels(api, runtime.settings),
        checkNote(currentConfig(api)),
      ]);
      respond(true, { checks: checks.flat().map((check) => toWords(check, language)) });
    },
    { scope: 'operator.admin' },
  );
}

function checkControlUi(api: Api, { approvals }: Runtime): Promise<Check> {
  return attempt(because('controlUi'), because('connect'), async () => {
    await approvals.use(currentConfig(api), (client) => client.request('plugin.approval.list', {}));
    return because('raises');
  });
}

async function checkChannels(api: Api, { approvers }: Settings): Promise<Check[]> {
  const config = currentConfig(api);
  const { channelAccounts = {} } = (await callGateway('channels.status', {}, 'operator.admin')) as {
    channelAccounts?: Record<string, Account[]>;
  };
  const inUse = Object.entries(channelAccounts).filter(([, accounts]) =>
    accounts.some(({ enabled, configured }) => enabled !== false && configured !== false),
  );
  const channels = inUse.map(([channel, accounts]) =>
    attempt(because('channel', { channel }), because('mendChannel'), async () => {
      if (!(await api.runtime.channel.outbound.loadAdapter(channel))) {
        throw new Fault(because('mute'));
      }

      if (accounts.some(({ running, lastError }) => lastError && !running)) {
        throw new Fault(because('stopped'));
      }

      if (config.commands?.text === false) {
        throw new Fault(because('noCommands'));
      }

      return because('carries');
    }),
  );
  const groups = Object.entries(approvers).flatMap(([group, { chat }]) =>
    chat
      ? checkGroup(
          group,
          chat.channel,
          inUse.some(([name]) => name === chat.channel.toLowerCase()),
        )
      : [],
  );
  return [...(await Promise.all(channels)), ...groups, ...(inUse.length > 0 ? [checkDirectChats(config)] : [])];
}

function checkGroup(group: string, channel: string, isInUse: boolean): Check {
  const name = because('group', { group });
  return isInUse
    ? { name, status: 'ok', detail: because('groupAsked', { channel }) }
    : { name, status: 'fail', detail: because('groupMute', { channel }), fix: because('mendGroup', { group }) };
}

function checkDirectChats({ session }: HostConfig): Check {
  const name = because('direct');
  const scope = session?.dmScope ?? 'main';
  const command = 'openclaw config set session.dmScope per-channel-peer';
  return scope === 'main'
    ? { name, status: 'warn', detail: because('shared'), fix: because('run', { command }) }
    : { name, status: 'ok', detail: because('separate', { scope }) };
}

function checkNote({ plugins }: HostConfig): Check {
  const name = because('note');
  const command = `openclaw config set plugins.entries.${pluginId}.hooks.allowConversationAccess true`;
  return plugins?.entries?.[pluginId]?.hooks?.allowConversationAccess
    ? { name, status: 'ok', detail: because('told') }
    : { name, status: 'warn', detail: because('untold'), fix: because('mayRun', { command }) };
}
