import { existsSync } from 'node:fs';
import path from 'node:path';
import grammar from '../../../grammars/openclaw.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';
import { pluginId } from '../../settings/paths.ts';
import type { Host } from '../types.ts';
import { readPluginSettings } from './config.ts';
import { listJobs } from './jobs.ts';
import { resolveConfigFile, resolveStateDirectory } from './paths.ts';

export const openclaw: Host = {
  name: 'openclaw',
  guard: {
    grammar: defineGrammar(grammar),
    locate: (env, home) => ({
      OPENCLAW_STATE_DIR: resolveStateDirectory(env, home),
      OPENCLAW_CONFIG_PATH: resolveConfigFile(env, home),
    }),
    listJobs,
  },
  variables: ['OPENCLAW_HOME', 'OPENCLAW_STATE_DIR', 'OPENCLAW_CONFIG_PATH'],
  findDataDirectory(env, home) {
    const state = resolveStateDirectory(env, home);
    return env.OPENCLAW_STATE_DIR?.trim() || existsSync(state) ? path.join(state, pluginId) : undefined;
  },
  readSettings: readPluginSettings,
  examine: async (options) => (await import('./doctor/examine.ts')).examine(options),
};
