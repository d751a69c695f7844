import { attempt, type Check, toWords } from '../../../doctor/check.ts';
import { checkInstallation } from '../../../doctor/installation.ts';
import { Fault } from '../../../model/fault.ts';
import { pluginId } from '../../../settings/paths.ts';
import type { Settings } from '../../../settings/schema.ts';
import { callGateway } from '../gateway.ts';
import { resolveRuntime, type Runtime } from '../runtime.ts';
import { type Api, currentConfig, type HostConfig } from '../types.ts';
import { because } from './reasons.ts';

type Account = { enabled?: boolean; configured?: boolean; running?: boolean; lastError?: string | null };

/** Adds the method that `examine` calls, whose checks see the gateway's own variables and resolved secrets. */
export function registerDoctor(api: Api): void {
  api.registerGatewayMethod(
    `${pluginId}.doctor`,
    async ({ params, respond }) => {
      const runtime = resolveRuntime(api);
      const { installation, settings, settingsError, gate } = runtime;
      const language = params?.language === 'zh' ? 'zh' : 'en';
      const checks = await Promise.all([
        checkInstallation({
          ...installation,
          settings,
          settingsError,
          classifyOptions: gate.classifyOptions,
          language,
        }),
        checkControlUi(api, runtime),
        checkChannels(api, settings),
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
  const { channelAccounts = {} } = (await callGateway('channels.status', {}, 'operator.admin')) as {
    channelAccounts?: Record<string, Account[]>;
  };
  const inUse = Object.entries(channelAccounts).filter(([, accounts]) =>
    accounts.some(({ enabled, configured }) => enabled !== false && configured !== false),
  );
  const channels = await Promise.all(inUse.map(([channel, accounts]) => checkChannel(api, channel, accounts)));
  const isInUse = (channel: string): boolean => inUse.some(([name]) => name === channel.toLowerCase());
  const groups = Object.entries(approvers).flatMap(([group, { chat }]) =>
    chat ? checkGroup(group, chat.channel, isInUse(chat.channel)) : [],
  );
  return [...channels, ...groups, ...(inUse.length > 0 ? [checkDirectChats(currentConfig(api))] : [])];
}

function checkChannel(api: Api, channel: string, accounts: Account[]): Promise<Check> {
  return attempt(because('channel', { channel }), because('mendChannel'), async () => {
    if (!(await api.runtime.channel.outbound.loadAdapter(channel))) {
      throw new Fault(because('mute'));
    }

    if (accounts.some(({ running, lastError }) => lastError && !running)) {
      throw new Fault(because('stopped'));
    }

    if (currentConfig(api).commands?.text === false) {
      throw new Fault(because('noCommands'));
    }

    return because('carries');
  });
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
