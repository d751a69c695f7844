import { existsSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { SettingsError } from './error.ts';
import { readSettingsFile } from './file.ts';
import { describeIssues, describeValue, type Layer } from './issues.ts';
import { merge } from './merge.ts';
import { isRecord } from '../model/record.ts';
import { pluginId, pluginRoot } from './paths.ts';
import { type Settings, settingsSchema } from './schema.ts';

export { SettingsError };

export type LoadOptions = {
  /** What error messages call the overrides. */
  origin?: string;
  /** The editable file beneath the overrides. */
  baseFile?: string;
};

/** The built-in defaults, then `config.json` beside the plugin, then `overrides`. Throws a `SettingsError`. */
export function loadSettings(overrides?: unknown, options: LoadOptions = {}): Settings {
  const { origin = `plugins.entries.${pluginId}.config`, baseFile = path.join(pluginRoot, 'config.json') } = options;
  const base = toLayer(baseFile, existsSync(baseFile) ? readSettingsFile(baseFile) : {});
  const top = toLayer(origin, overrides === undefined ? {} : overrides);
  const result = v.safeParse(settingsSchema, merge(base.values, top.values), { abortPipeEarly: true });
  if (!result.success) {
    throw new SettingsError(describeIssues(result.issues, base, top));
  }

  return result.output;
}

function toLayer(origin: string, values: unknown): Layer {
  if (!isRecord(values)) {
    throw new SettingsError(`Invalid settings in ${origin}: expected an object, got ${describeValue(values)}.`);
  }

  return { origin, values };
}
