import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { listCalls } from '../../../src/audit/history.ts';
import { startServer } from '../../helpers/server.js';
import { until } from '../../helpers/until.js';
import { openChannelChat, openWebchat } from './chats.js';
import { connect } from './client.js';
import { hostBin, tarball } from './host.js';
import { startModel } from './model.js';
import { startRegistry } from './registry.js';
import { createScratch, merge, standIns, TOKEN } from './scratch.js';

/**
 * Installs the packed plugin into a scratch OpenClaw and starts its real gateway.
 * `settings` are the plugin's, `hooks` its host options, and `config` is merged into `openclaw.json`.
 * `channelPlugin` is a real channel's plugin: the `folder` that holds it, its `source` and its `channels` settings.
 * Without `settings.hitl`, Alibaba's service is off, so that no test reaches it by accident.
 */
export async function startGateway({ settings, hooks, config, env, channelPlugin, source = tarball } = {}) {
  const model = await startModel();
  const reserved = await startServer(() => ({}));
  const scratch = createScratch({ port: reserved.port, modelUrl: model.url, config, env });
  const openclaw = (words, options) =>
    execa(process.execPath, [path.join(hostBin, 'openclaw'), ...words], {
      env: scratch.env,
      extendEnv: false,
      cwd: scratch.home,
      stdin: 'ignore',
      ...options,
    });
  const readConfig = () => JSON.parse(readFileSync(scratch.env.OPENCLAW_CONFIG_PATH, 'utf8'));
  let child;
  const gateway = {
    ...scratch,
    model,
    openclaw,
    url: reserved.url,
    token: TOKEN,
    log: '',
    senders: 0,
    webchat: () => openWebchat(gateway),
    channel: (options) => openChannelChat(gateway, options),
    configure: (changes) => scratch.write('.openclaw/openclaw.json', merge(readConfig(), changes)),
    /** Changes the plugin's settings as an operator would, and waits for the running gateway to take them up. */
    async reconfigure(changes) {
      const since = gateway.log.length;
      gateway.configure({ plugins: { entries: { 'cloud-hitl': { config: changes } } } });
      await until(() => gateway.log.includes('config hot reload applied', since));
    },
    /** Pairs a sender on the mock channel, as an operator does with the code that the sender was given. */
    async pair(senderId) {
      const reply = await fetch(`${gateway.url}/mock-pairing`, { method: 'POST', body: senderId });
      await openclaw(['pairing', 'approve', 'mockchat', await reply.text()]);
    },
    /** The recorded calls that mention this text, newest first. */
    calls: (text) =>
      listCalls(scratch.at('.openclaw/cloud-hitl'), { limit: 1000 }).filter(({ verdict }) =>
        verdict.command.includes(text),
      ),
    /** Runs a scheduled job now, in which the model takes these steps. */
    async schedule(...steps) {
      const script = model.script(...steps);
      const { id } = await gateway.client.request('cron.add', {
        name: script.id,
        schedule: { kind: 'every', everyMs: 86_400_000 },
        sessionTarget: 'isolated',
        wakeMode: 'now',
        payload: { kind: 'agentTurn', message: script.message },
        delivery: { mode: 'none' },
      });
      await gateway.client.request('cron.run', { id, mode: 'force' });
      return script;
    },
    async start() {
      child = openclaw(['gateway', 'run'], { all: true, buffer: false, reject: false, killDescendants: true });
      child.all.on('data', (chunk) => (gateway.log += chunk));
      let hasExited = false;
      void child.then(() => (hasExited = true));
      const isReady = async () => (await fetch(`${gateway.url}/readyz`).catch(() => {}))?.ok;
      await until(async () => hasExited || (await isReady()), 200_000).catch(gateway.kill);
      if (hasExited || gateway.log.includes('failed during load')) {
        await gateway.kill();
        throw new Error(`The gateway did not start:\n${gateway.log}`);
      }

      gateway.client = await connect(gateway);
    },
    async kill() {
      gateway.client?.stop();
      child.kill('SIGKILL');
      await child;
    },
    async close() {
      await gateway.kill();
      await model.close();
      rmSync(scratch.home, { recursive: true, force: true, maxRetries: 5 });
    },
  };

  const registry = await startRegistry(channelPlugin && [channelPlugin.folder]);
  const installEnv = { ...scratch.env, npm_config_offline: 'false', npm_config_registry: registry.url };
  try {
    for (const each of channelPlugin ? [source, channelPlugin.source] : [source]) {
      await openclaw(['plugins', 'install', each, '--force', '--accept-capabilities'], { env: installEnv });
    }
  } finally {
    await registry.close();
  }

  // A channel that is configured before its plugin is installed would send the host to the internet for it.
  gateway.configure({ channels: channelPlugin?.channels ?? {} });
  gateway.configure({
    plugins: { entries: { 'cloud-hitl': { hooks, config: { hitl: { mode: 'off' }, ...settings } } } },
  });
  await reserved.close();
  await gateway.start();
  await checkStandIns(gateway, config?.tools?.codeMode).catch(async (error) => {
    await gateway.close();
    throw error;
  });
  return gateway;
}

// Asks the agent's own shell, before any cloud command is sent. It also takes the gateway through its slow first turn.
async function checkStandIns(gateway, isCodeMode) {
  const chat = gateway.webchat();
  const call = { command: `type -P ${standIns.join(' ')}` };
  const script = await chat.run(isCodeMode ? { code: `return await exec(${JSON.stringify(call)});` } : call);
  await chat.sees(/Finished/, 180_000);
  const expected = standIns.map((name) => gateway.at(`bin/${name}`));
  if (!expected.every((file) => script.results[0].includes(file))) {
    throw new Error(`Expected the agent's shell to find the stand-ins first, but it found:\n${script.results[0]}`);
  }
}
