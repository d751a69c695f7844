import { homedir } from 'node:os';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { createAdvisers } from '../../advisers/list.ts';
import { createMemory } from '../../advisers/memory.ts';
import type { Adviser } from '../../advisers/types.ts';
import { openAuditLog } from '../../audit/log.ts';
import { Gate } from '../../gate/gate.ts';
import type { Warn } from '../../gate/types.ts';
import { WaitingRoom } from '../../gate/waiting/room.ts';
import type { Person } from '../../model/action.ts';
import { type Installation, pluginId } from '../../settings/paths.ts';
import type { Settings } from '../../settings/schema.ts';
import { createClassifyOptions, findInstallation, readSettings, settingsOrDefaults } from '../setup.ts';
import { ApprovalsConnection } from './chat/connection.ts';
import type { Contact } from './chat/contact.ts';
import { Sessions } from './chat/sessions.ts';
import type { Background } from './hooks/background.ts';
import type { AgentRun } from './hooks/run.ts';
import { Terminals } from './tools/terminals.ts';
import { type Api, currentConfig, type HostConfig } from './types.ts';

/** All that the plugin keeps between calls. */
export type Runtime = {
  /** With invalid settings these are the defaults, and `settingsError` says what is wrong. */
  settings: Settings;
  settingsError?: string;
  installation: Installation;
  advisers: Adviser[];
  gate: Gate;
  room: WaitingRoom;
  approvals: ApprovalsConnection;
  terminals: Terminals;
  runs: LRUCache<string, AgentRun>;
  /** Who is behind each turn that the plugin started, by run id. The host names no requester for those. */
  wokenRuns: LRUCache<string, { contact: Contact; requester?: Person }>;
  sessions: Sessions;
  /** Recorded commands that went on in the background, by the host's id for their process. */
  background: LRUCache<string, Background>;
  warn: Warn;
};

/** Parameters that change how a command is shown or awaited, but not what it does. */
const cosmetic = ['title', 'description', 'yieldMs', 'background', 'timeoutSeconds'];

// The gateway evaluates this module twice, once for hooks and once for services, and they share only the global object.
const shared = globalThis as { [slot]?: Runtime; [peopleSlot]?: Pick<Runtime, 'wokenRuns' | 'sessions'> };
const slot: unique symbol = Symbol.for('cloud-hitl.runtime');
// Turns outlive a reload, so what is known of who is behind them has to as well.
const peopleSlot: unique symbol = Symbol.for('cloud-hitl.people');

export function resolveRuntime(api: Api, config?: HostConfig): Runtime {
  shared[slot] ??= createRuntime(api, config ?? currentConfig(api));
  return shared[slot];
}

/** Voids every request and lets go of the settings, so that the next call starts afresh. */
export function disposeRuntime(): void {
  shared[slot]?.room.abandon();
  shared[slot]?.gate.recorder.close();
  shared[slot] = undefined;
}

function createRuntime(api: Api, config: HostConfig): Runtime {
  const hostDirectory = path.join(api.runtime.state.resolveStateDir(), pluginId);
  const installation = findInstallation(process.env, homedir(), hostDirectory);
  const values = config.plugins?.entries?.[pluginId]?.config;
  const { settings, settingsError } = settingsOrDefaults(() => readSettings(installation, { values }));
  const warn: Warn = (message) => api.logger.warn(`cloud-hitl: ${message}`);
  const store = { ...settings.audit, directory: installation.dataDirectory, env: process.env, warn };
  const memory = createMemory();
  const advisers = createAdvisers(settings, { ...installation, memory });
  const options = createClassifyOptions(settings, { ...installation, installRoot: api.rootDir });
  // Here the gate's own variables are blank in the agent's shell, so no command can print them.
  const classifyOptions = { ...options, guarded: { ...options.guarded, variables: [] } };
  const log = openAuditLog(store);
  const gate = new Gate({ settings, settingsError, classifyOptions, advisers, log, memory, warn });
  if (settingsError) {
    warn(`${settingsError} Cloud commands are blocked until this is mended.`);
  }

  return {
    settings,
    settingsError,
    installation,
    advisers,
    gate,
    room: new WaitingRoom({ gate, warn, cosmetic }),
    approvals: new ApprovalsConnection(),
    terminals: new Terminals(),
    runs: new LRUCache({ max: 5000 }),
    ...(shared[peopleSlot] ??= { wokenRuns: new LRUCache({ max: 5000 }), sessions: new Sessions() }),
    background: new LRUCache({ max: 1000 }),
    warn,
  };
}
