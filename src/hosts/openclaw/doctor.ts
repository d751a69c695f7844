import { checkInstallation, invalidSettings } from '../../doctor/installation.ts';
import { attempt, type Check, doctorMethod } from '../../doctor/protocol.ts';
import { pluginId } from '../../settings/paths.ts';
import { callGateway } from './chat/delivery.ts';
import { resolveRuntime, type Runtime } from './runtime.ts';
import { type Api, currentConfig, type HostConfig } from './types.ts';

type Account = { enabled?: boolean; configured?: boolean; running?: boolean; lastError?: string | null };

export function registerDoctor(api: Api): void {
  api.registerGatewayMethod(
    doctorMethod,
    async ({ respond }) => {
      const runtime = resolveRuntime(api);
      const { settings, settingsError, surroundings } = runtime;
      const installation = settingsError ? [invalidSettings(settingsError)] : checkInstallation(settings, surroundings);
      const checks = await Promise.all([
        installation,
        checkControlUi(api, runtime),
        checkChannels(api),
        checkNote(currentConfig(api)),
      ]);
      respond(true, { checks: checks.flat() });
    },
    { scope: 'operator.admin' },
  );
}

function checkControlUi(api: Api, { approvals }: Runtime): Promise<Check> {
  return attempt(
    'Control UI',
    'See that "openclaw gateway status" can connect from this machine with the configured credentials.',
    async () => {
      await approvals.use(currentConfig(api), (client) => client.request('plugin.approval.list', {}));
      return 'The plugin can raise approvals, which an operator with admin rights sees while the UI is open.';
    },
  );
}

async function checkChannels(api: Api): Promise<Check[]> {
  const config = currentConfig(api);
  const { channelAccounts = {} } = (await callGateway('channels.status', {}, 'operator.admin')) as {
    channelAccounts?: Record<string, Account[]>;
  };
  const inUse = Object.entries(channelAccounts).filter(([, accounts]) =>
    accounts.some(({ enabled, configured }) => enabled !== false && configured !== false),
  );
  const checks = inUse.map(([channel, accounts]) =>
    attempt(
      `Channel ${channel}`,
      'Run "openclaw channels status --probe", and leave commands.text on. Until then, approve in the Control UI.',
      async () => {
        if (!(await api.runtime.channel.outbound.loadAdapter(channel))) {
          throw new Error('It cannot send messages, so no prompt reaches it.');
        }

        if (accounts.some(({ running, lastError }) => lastError && !running)) {
          throw new Error('It has stopped with an error, so no prompt reaches it.');
        }

        if (config.commands?.text === false) {
          throw new Error('commands.text is off, so "/approve" may not work there.');
        }

        return 'It can carry a prompt, which an authorised sender answers.';
      },
    ),
  );
  return [...(await Promise.all(checks)), ...(inUse.length > 0 ? [checkDirectChats(config)] : [])];
}

function checkDirectChats({ session }: HostConfig): Check {
  const name = 'Direct chats';
  const scope = session?.dmScope ?? 'main';
  return scope === 'main'
    ? {
        name,
        status: 'warn',
        detail:
          'All direct chats share one session, so a prompt can go to whoever wrote last, and an approval counts for them all.',
        fix: 'Run "openclaw config set session.dmScope per-channel-peer".',
      }
    : { name, status: 'ok', detail: `session.dmScope is ${scope}, so each person gets their own prompts.` };
}

function checkNote({ plugins }: HostConfig): Check {
  const name = "Agent's note";
  return plugins?.entries?.[pluginId]?.hooks?.allowConversationAccess
    ? { name, status: 'ok', detail: 'The agent is told its policy at the start of each turn.' }
    : {
        name,
        status: 'warn',
        detail: 'The agent learns its policy only when a call is blocked.',
        fix: `Optionally, run "openclaw config set plugins.entries.${pluginId}.hooks.allowConversationAccess true".`,
      };
}
