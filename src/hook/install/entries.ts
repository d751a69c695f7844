import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../model/record.ts';
import { pluginRoot, resolveUserPath } from '../../settings/paths.ts';
import { quoteWords } from '../../text/quote.ts';
import type { Hook, User } from '../types.ts';
import type { SettingsFile } from './file.ts';

type Found = { group: number; index: number; entry: Record<string, unknown>; isFiltered: boolean };

// Every host runs the call when a hook crashes or is missing, and blocks it on exit code 2 with a message.
const failClosed = `|| { echo 'The cloud-hitl hook failed, so the call was not run. Ask the user to run "cloud-hitl doctor".' >&2; exit 2; }`;

/** Puts the hook on each of its events. An entry that is already right is left alone, since a change voids its trust. */
export function addEntries(file: SettingsFile, hook: Hook, variables: string): void {
  for (const event of listEvents(hook)) {
    const entry = createEntry(hook, event, variables);
    const found = findEntries(file, hook, event);
    const [only] = found;
    if (found.length !== 1 || only!.isFiltered) {
      removeFrom(file, hook, event);
      file.set(['hooks', event, -1], { hooks: [entry] });
    } else if (!isDeepStrictEqual({ ...only!.entry }, entry)) {
      file.set(['hooks', event, only!.group, 'hooks', only!.index], entry);
    }
  }
}

/** Takes the hook out, with whatever that leaves empty. */
export function removeEntries(file: SettingsFile, hook: Hook): void {
  const removed = listEvents(hook).filter((event) => removeFrom(file, hook, event));
  for (const event of removed.filter((each) => listGroups(file, each).length === 0)) {
    file.remove(['hooks', event]);
  }

  if (removed.length > 0 && Object.keys(file.values.hooks as object).length === 0) {
    file.remove(['hooks']);
  }
}

/** The gate's entries for an event, from this or any other copy of it. */
export function findEntries(file: SettingsFile, { name }: Hook, event: string): Found[] {
  const ours = new RegExp(`(?:cli\\.cjs|cloud-hitl)["']? hook ${name}(?: |$)`);
  return listGroups(file, event).flatMap((item, group) =>
    (isRecord(item) && Array.isArray(item.hooks) ? item.hooks : []).flatMap((entry, index) =>
      isRecord(entry) && ours.test(String(entry.command))
        ? { group, index, entry, isFiltered: !['', '*', undefined].includes((item as { matcher?: string }).matcher) }
        : [],
    ),
  );
}

/**
 * Fixes the variables that choose the gate's settings and store, as the start of a command. Some hosts hand their hooks
 * whatever a project's `.env` sets.
 */
export function pinVariables(others: readonly string[], { env, home }: User): string {
  const pinned = ['CLOUD_HITL_HOME', ...others].map((name) => {
    const value = env[name]?.trim();
    return `${name}=${value ? quoteWords([resolveUserPath(value, home)]) : ''}`;
  });
  return [...pinned, 'NODE_OPTIONS='].join(' ');
}

export function failsClosed(command: string): boolean {
  return command.endsWith('exit 2; }');
}

export function listEvents({ events }: Hook): string[] {
  return [events.before, ...events.after];
}

// The host's PATH may lack this Node, and a project could put another `cloud-hitl` on it, so both are named in full.
function createEntry(hook: Hook, event: string, variables: string): Record<string, unknown> {
  // Homebrew removes a version's own folder on upgrade.
  const node = process.execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  const command = `${variables} ${quoteWords([node, path.join(pluginRoot, 'dist/cli.cjs'), 'hook', hook.name])}`;
  const { onFailure, ...harmless } = hook.fields;
  return event === hook.events.before
    ? { type: 'command', command: `${command} ${failClosed}`, ...hook.fields }
    : { type: 'command', command, ...harmless };
}

function removeFrom(file: SettingsFile, hook: Hook, event: string): boolean {
  const found = findEntries(file, hook, event);
  for (const { group, index } of found.toReversed()) {
    const isAlone = (listGroups(file, event)[group] as { hooks: unknown[] }).hooks.length === 1;
    file.remove(isAlone ? ['hooks', event, group] : ['hooks', event, group, 'hooks', index]);
  }

  return found.length > 0;
}

function listGroups(file: SettingsFile, event: string): unknown[] {
  const { hooks = {} } = file.values;
  const groups = isRecord(hooks) ? (hooks[event] ?? []) : undefined;
  if (!Array.isArray(groups)) {
    throw new TypeError(`Expected hooks.${event} in ${file.path} to be a list inside an object.`);
  }

  return groups;
}
