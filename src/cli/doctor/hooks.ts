import { existsSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { attempt, type Check, type DoctorOptions } from '../../doctor/check.ts';
import { probe } from '../../doctor/protocol.ts';
import { because } from '../../doctor/reasons.ts';
import { isInstalled } from '../../hook/guard.ts';
import { failsClosed, findEntries, listEvents, pinVariables } from '../../hook/install/entries.ts';
import { SettingsFile } from '../../hook/install/file.ts';
import type { Hook } from '../../hook/types.ts';
import { hostVariables } from '../../hosts/list.ts';
import { Fault } from '../../model/fault.ts';

/** Runs the hook as a host's settings spell it, and finds out whether the host would. A host that is not here gives nothing. */
export async function checkHook(hook: Hook, options: DoctorOptions): Promise<Check[]> {
  const { title: name } = hook;
  const fix = because('install', { name: hook.name });
  if (!isInstalled(hook, options)) {
    const isHere = (options.env.PATH ?? '')
      .split(path.delimiter)
      .some((folder) => existsSync(path.join(folder, hook.name)));
    return isHere ? [{ name, status: 'warn', detail: because('without'), fix }] : [];
  }

  const check = await attempt(name, fix, async () => {
    await sendTestCall(findCommand(hook, options), hook, options);
    return because('live');
  });
  try {
    const obstacle = check.status === 'ok' ? await hook.findObstacle(options) : undefined;
    return [obstacle ? { name, status: 'fail', ...obstacle } : check];
  } catch (error) {
    return [
      { name, status: 'fail', detail: because('untold', { cause: (error as Error).message }), fix: hook.trustStep },
    ];
  }
}

function findCommand(hook: Hook, options: DoctorOptions): string {
  const file = new SettingsFile(hook.settingsFile(options));
  const found = listEvents(hook).map((event) => findEntries(file, hook, event).find(({ isFiltered }) => !isFiltered));
  const command = String(found[0]?.entry.command);
  if (found.includes(undefined) || !failsClosed(command)) {
    throw new Fault(because('incomplete', { file: file.path }));
  }

  // Otherwise "approve" and "audit" would look in one folder while the hook writes to another.
  if (!command.startsWith(pinVariables(hostVariables, options))) {
    throw new Fault(because('moved', { names: ['CLOUD_HITL_HOME', ...hostVariables].join(', ') }));
  }

  return command;
}

async function sendTestCall(command: string, { events }: Hook, { env, cwd }: DoctorOptions): Promise<void> {
  const input = { hook_event_name: events.before, tool_name: 'doctor', tool_input: { [probe.parameter]: true }, cwd };
  const options = { input: JSON.stringify(input), env, extendEnv: false, cwd, timeout: 30_000, reject: false };
  // It is a shell's text in the user's own settings, and has to be run as the host runs it.
  const { stdout, stderr } = await execa('/bin/sh', ['-c', command], options);
  if (!stdout.includes(probe.reply)) {
    const lines = stderr.split('\n');
    throw new Fault(because('silent', { cause: lines.find((line) => line.startsWith('Error')) ?? lines[0]! }));
  }
}
