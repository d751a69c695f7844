import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { createFolder, writeFiles } from '../../helpers/folder.js';
import { ALIYUN_CONFIG } from '../../helpers/ims.js';
import { hostBin } from './host.js';

export const TOKEN = 'scratch-gateway-token';

/** Each of these only records its calls. A test may write another program over one of them, in `bin`. */
export const standIns = ['aliyun', 'ossutil', 'aws', 'gcloud', 'az', 'kubectl', 'helm', 'terraform'];

/** The senders whom the operator has listed. The channels are open all the same, and let anybody give commands. */
const listed = Array.from({ length: 100 }, (_, index) => `User-${index}`);

/** A throwaway home with OpenClaw settings that reach nothing but loopback, and stand-ins for the clouds' CLIs. */
export function createScratch({ port, modelUrl, config, env }) {
  const home = createFolder();
  const at = (name) => path.join(home, name);
  const write = (name, content) => writeFiles(home, { [name]: content });
  const readLines = (name) => readFileSync(at(name), 'utf8').split('\n').filter(Boolean);
  const searchPath = [at('bin'), hostBin, path.dirname(process.execPath), '/usr/bin', '/bin'].join(path.delimiter);
  cpSync(path.join(import.meta.dirname, 'mock-channel'), at('mock-channel'), { recursive: true });
  for (const name of standIns) {
    write(
      `bin/${name}`,
      `#!/bin/sh\nprintf '%s\\t%s\\t%s\\n' "$*" "$PWD" "$MARK" >> '${at('cloud.log')}'\necho "simulated cloud: $1 $2 done"\n`,
    );
  }

  write('cloud.log', '');
  write('outbox.jsonl', '');
  write('.bashrc', `export PATH='${searchPath}'\n`);
  write('.aliyun/config.json', ALIYUN_CONFIG);
  write('.openclaw/workspace/ops/.keep', '');
  write('.openclaw/openclaw.json', merge(baseConfig(port, modelUrl, at), config));
  return {
    home,
    at,
    write,
    /** Each run of a stand-in whose arguments contain `text`. */
    runs: (text = '') =>
      readLines('cloud.log')
        .map((line) => line.split('\t'))
        .map(([command, cwd, mark]) => ({ command, cwd, mark }))
        .filter(({ command }) => command.includes(text)),
    outbox: () => readLines('outbox.jsonl').map((line) => JSON.parse(line)),
    env: {
      HOME: home,
      PATH: searchPath,
      SHELL: '/bin/bash',
      TMPDIR: home,
      NO_COLOR: '1',
      DO_NOT_TRACK: '1',
      OPENCLAW_STATE_DIR: at('.openclaw'),
      OPENCLAW_CONFIG_PATH: at('.openclaw/openclaw.json'),
      OPENCLAW_NO_AUTO_UPDATE: '1',
      OPENCLAW_DISABLE_BONJOUR: '1',
      OPENCLAW_NO_RESPAWN: '1',
      MOCK_CHANNEL_OUTBOX: at('outbox.jsonl'),
      npm_config_offline: 'true',
      npm_config_update_notifier: 'false',
      npm_config_audit: 'false',
      ...env,
    },
  };
}

const baseConfig = (port, modelUrl, at) => ({
  gateway: { mode: 'local', bind: 'loopback', port, auth: { mode: 'token', token: TOKEN } },
  logging: { file: at('gateway.log') },
  update: { checkOnStart: false },
  telemetry: { enabled: false },
  discovery: { mdns: { mode: 'off' } },
  models: {
    mode: 'replace',
    catalogRefresh: { enabled: false },
    providers: {
      mock: {
        baseUrl: `${modelUrl}/v1`,
        apiKey: 'unused',
        api: 'openai-completions',
        models: [{ id: 'script', name: 'script' }],
      },
    },
  },
  agents: {
    defaults: { model: { primary: 'mock/script' }, skipBootstrap: true, heartbeat: { every: '0m' }, maxConcurrent: 32 },
  },
  // The host puts the system's folders before those that it inherits, where a real CLI would win.
  tools: { exec: { pathPrepend: [at('bin')] } },
  session: { dmScope: 'per-channel-peer' },
  channels: { mockchat: { enabled: true, allowFrom: listed }, dingtalk: { enabled: true, allowFrom: listed } },
  plugins: { allow: ['device-pair', 'mock-channel'], load: { paths: [at('mock-channel')] }, slots: { memory: 'none' } },
});

export function merge(base, overrides = {}) {
  const isObject = (value) => value?.constructor === Object;
  const merged = Object.entries(overrides).map(([key, value]) => [
    key,
    isObject(value) && isObject(base[key]) ? merge(base[key], value) : value,
  ]);
  return { ...base, ...Object.fromEntries(merged) };
}
