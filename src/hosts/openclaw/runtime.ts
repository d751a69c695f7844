import { homedir } from 'node:os';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import * as v from 'valibot';
import { createAdvisers } from '../../advisers/create.ts';
import type { Installation } from '../../settings/paths.ts';
import type { Adviser } from '../../advisers/types.ts';
import { openAuditLog } from '../../audit/log.ts';
import type { ClassifyOptions } from '../../classify/types.ts';
import { Gate } from '../../gate/gate.ts';
import { Recorder } from '../../gate/recorder.ts';
import type { Warn } from '../../gate/types.ts';
import { createClassifyOptions, findInstallation, readSettings } from '../setup.ts';
import { pluginId } from '../../settings/paths.ts';
import { type Settings, settingsSchema } from '../../settings/schema.ts';
import { ApprovalsConnection } from './chat/connection.ts';
import type { Origin } from './chat/origin.ts';
import type { Run } from './hooks/run.ts';
import { Terminals } from './tools/terminals.ts';
import { type Api, currentConfig, type HostConfig } from './types.ts';

/** All that the plugin keeps between calls. */
export type Runtime = {
  /** With invalid settings these are the defaults, and `settingsError` says what is wrong. */
  settings: Settings;
  settingsError?: string;
  surroundings: Installation;
  classifyOptions: ClassifyOptions;
  advisers: Adviser[];
  recorder: Recorder;
  gate: Gate;
  approvals: ApprovalsConnection;
  terminals: Terminals;
  runs: LRUCache<string, Run>;
  /** Who is behind each turn that the plugin started, by run id. The host names no requester for those. */
  wokenRuns: LRUCache<string, Origin>;
  warn: Warn;
};

// The gateway evaluates this module twice, once for hooks and once for services, and they share only the global object.
const shared = globalThis as { [slot]?: Runtime };
const slot: unique symbol = Symbol.for('cloud-hitl.runtime');

export function resolveRuntime(api: Api, config?: HostConfig): Runtime {
  shared[slot] ??= createRuntime(api, config ?? currentConfig(api));
  return shared[slot];
}

/** Voids every ticket and lets go of the settings, so that the next call starts afresh. */
export function disposeRuntime(): void {
  shared[slot]?.gate.requests.abandon();
  shared[slot]?.recorder.close();
  shared[slot] = undefined;
}

function createRuntime(api: Api, config: HostConfig): Runtime {
  const surroundings = locate(api);
  const { settings, settingsError } = trySettings(surroundings, config);
  const warn: Warn = (message) => api.logger.warn(`cloud-hitl: ${message}`);
  const store = { ...settings.audit, directory: surroundings.dataDirectory, env: process.env };
  const recorder = new Recorder(openAuditLog(store), warn);
  const advisers = createAdvisers(settings, surroundings);
  if (settingsError) {
    warn(`${settingsError} Cloud commands are blocked until this is mended.`);
  }

  return {
    settings,
    settingsError,
    surroundings,
    classifyOptions: createClassifyOptions(settings, { ...surroundings, installRoot: api.rootDir }),
    advisers,
    recorder,
    gate: new Gate({ settings, advisers, recorder, warn }),
    approvals: new ApprovalsConnection(),
    terminals: new Terminals(),
    runs: new LRUCache({ max: 1000 }),
    wokenRuns: new LRUCache({ max: 5000 }),
    warn,
  };
}

export function locate(api: Api): Installation {
  return findInstallation(process.env, homedir(), path.join(api.runtime.state.resolveStateDir(), pluginId));
}

function trySettings(installation: Installation, { plugins }: HostConfig): Pick<Runtime, 'settings' | 'settingsError'> {
  try {
    return { settings: readSettings(installation, { values: plugins?.entries?.[pluginId]?.config }) };
  } catch (error) {
    return { settings: v.parse(settingsSchema, { hitl: { mode: 'off' } }), settingsError: (error as Error).message };
  }
}
