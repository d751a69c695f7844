import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseEnv } from 'node:util';
import type { Variables } from '../../model/action.ts';
import { isRecord } from '../../model/record.ts';
import { secretKeys } from '../../settings/advisers.ts';
import { SettingsError } from '../../settings/error.ts';
import { readSettingsFile } from '../../settings/file.ts';
import { merge } from '../../settings/merge.ts';
import { pluginId } from '../../settings/paths.ts';
import type { HostSettings } from '../types.ts';
import { resolveConfigFile, resolveStateDirectory } from './paths.ts';

const maximumIncludeDepth = 10;
const variable = /\$(\$?)\{([A-Z_][A-Z\d_]*)\}/g;

/** This plugin's part of OpenClaw's config, as OpenClaw would hand it over. A file that is given may be something else. */
export function readPluginSettings(env: Variables, home: string, given?: string): HostSettings | undefined {
  const file = given ?? resolveConfigFile(env, home);
  if (given === undefined && !existsSync(file)) {
    return undefined;
  }

  const content = resolveIncludes(readSettingsFile(file), file, 0);
  if (given !== undefined && path.basename(file) !== 'openclaw.json' && pick(content, 'plugins') === undefined) {
    return { values: content, origin: file };
  }

  const origin = `${file} (plugins.entries.${pluginId}.config)`;
  const plugins = pick(content, 'plugins');
  const entry = pick(plugins, 'entries', pluginId);
  const lookUp = (name: string): unknown =>
    env[name] ||
    readDotEnv(resolveStateDirectory(env, home))[name] ||
    pick(content, 'env', 'vars', name) ||
    pick(content, 'env', name);
  const isOff = pick(plugins, 'enabled') === false || pick(entry, 'enabled') === false || isBarred(plugins);
  return {
    values: substitute(pick(entry, 'config'), '', { origin, lookUp }),
    origin,
    notice: isOff ? `${file} keeps this plugin from loading, so OpenClaw checks nothing.` : undefined,
  };
}

function resolveIncludes(value: unknown, file: string, depth: number): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => resolveIncludes(item, file, depth));
  }

  if (!isRecord(value)) {
    return value;
  }

  const { $include, ...rest } = value;
  const siblings = Object.entries(rest).map(([key, item]) => [key, resolveIncludes(item, file, depth)]);
  if ($include === undefined) {
    return Object.fromEntries(siblings);
  }

  const parts = [$include].flat().map((name) => readInclude(name, file, depth));
  return [...parts, ...(siblings.length > 0 ? [Object.fromEntries(siblings)] : [])].reduce(
    (lower, upper) => merge(lower, upper, { joinLists: true }),
    {},
  );
}

function readInclude(name: unknown, file: string, depth: number): unknown {
  if (typeof name !== 'string' || depth >= maximumIncludeDepth) {
    throw new SettingsError(
      `Cannot read ${file}: $include expects file names, at most ${maximumIncludeDepth} files deep.`,
    );
  }

  const included = path.resolve(path.dirname(file), name);
  return resolveIncludes(readSettingsFile(included), included, depth + 1);
}

function substitute(value: unknown, key: string, source: { origin: string; lookUp(name: string): unknown }): unknown {
  if (Array.isArray(value)) {
    return value.map((item, index) => substitute(item, `${key}[${index}]`, source));
  }

  if (isRecord(value)) {
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([name, item]) => [name, substitute(item, key ? `${key}.${name}` : name, source)]),
    );
  }

  if (typeof value !== 'string') {
    return value;
  }

  const missing = [...value.matchAll(variable)].find(([, escape, name]) => !escape && !source.lookUp(name!))?.[2];
  if (missing === undefined) {
    return value.replaceAll(variable, (text, escape, name) => (escape ? text.slice(1) : String(source.lookUp(name))));
  }

  // An offline check needs no token, so only the adviser that uses it complains.
  if (secretKeys.includes(key)) {
    return { source: 'env', id: missing };
  }

  throw new SettingsError(
    `Cannot read ${source.origin}: ${key} uses \${${missing}}, which is not set here. Set it as the gateway does.`,
  );
}

function readDotEnv(stateRoot: string): Variables {
  const file = path.join(stateRoot, '.env');
  return existsSync(file) ? parseEnv(new TextDecoder().decode(readFileSync(file))) : {};
}

function isBarred(plugins: unknown): boolean {
  const allowed = [pick(plugins, 'allow') ?? []].flat();
  const denied = [pick(plugins, 'deny') ?? []].flat();
  return denied.includes(pluginId) || (allowed.length > 0 && !allowed.includes(pluginId));
}

function pick(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((parent, key) => (isRecord(parent) ? parent[key] : undefined), value);
}
