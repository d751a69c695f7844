import path from 'node:path';
import * as v from 'valibot';
import { isRecord } from '../model/record.ts';
import { SettingsError } from './error.ts';
import { isPresent, readSettingsFile } from './file.ts';
import { describeIssues, describeValue, type Layer } from './issues.ts';
import { merge } from './merge.ts';
import { pluginId, pluginRoot } from './paths.ts';
import { listProviders } from './programs.ts';
import { findRuleFault } from './rule-faults.ts';
import { type Settings, settingsSchema } from './schema.ts';

export type LoadOptions = {
  /** What error messages call the overrides. */
  origin?: string;
  /** The files beneath the overrides, lowest first. Those that do not exist are skipped. */
  files?: string[];
  /** The hosts' CLIs, which rules may name too. */
  hosts?: readonly string[];
};

export const shippedFile: string = path.join(pluginRoot, 'config.json');

/** The built-in defaults, then the files, then `overrides`. Throws a `SettingsError`. */
export function loadSettings(overrides: unknown = {}, options: LoadOptions = {}): Settings {
  const { origin = `plugins.entries.${pluginId}.config`, files = [shippedFile], hosts = [] } = options;
  const layers = [
    ...files.filter((file) => isPresent(file)).map((file) => toLayer(file, readSettingsFile(file))),
    toLayer(origin, overrides),
  ];
  const merged = layers.reduce<unknown>((lower, { values }) => merge(lower, values), {});
  const result = v.safeParse(settingsSchema, merged, { abortPipeEarly: true });
  if (!result.success) {
    throw new SettingsError(describeIssues(result.issues, layers));
  }

  checkRules(result.output, hosts, layers);
  return result.output;
}

function toLayer(origin: string, values: unknown): Layer {
  if (!isRecord(values)) {
    throw new SettingsError(`Invalid settings in ${origin}: expected an object, got ${describeValue(values)}.`);
  }

  return { origin, values };
}

function checkRules(settings: Settings, hosts: readonly string[], layers: Layer[]): void {
  const subjects = {
    clouds: listProviders(settings).flatMap(({ grammars }) => grammars),
    hosts,
    groups: settings.approvers,
  };
  const faults = settings.rules.flatMap((rule, index) => {
    const fault = findRuleFault(rule, subjects);
    return fault ? `rules[${index}] can never apply: ${fault}${fault.endsWith('?') ? '' : '.'}` : [];
  });
  if (faults.length > 0) {
    const { origin } = layers.findLast(({ values }) => values.rules)!;
    throw new SettingsError(`Invalid settings in ${origin}: ${faults.slice(0, 5).join(' ')}`);
  }
}
