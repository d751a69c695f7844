import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { attempt, type CallHost, type Check, type DoctorOptions } from '../../../doctor/check.ts';
import { probe } from '../../../doctor/protocol.ts';
import { Fault } from '../../../model/fault.ts';
import { pluginId } from '../../../settings/paths.ts';
import type { Examination } from '../../types.ts';
import { resolveConfigFile, resolveStateDirectory } from '../paths.ts';
import { because } from './reasons.ts';

/** Harmless tools. A gateway's tool policy may withhold any one of them. */
const probeTools = ['session_status', 'agents_list', 'sessions_list'];

const TIMEOUT_MS = 90_000;

/** Asks the running gateway, since `plugins list` can call a plugin enabled that never loaded there. */
export async function examine(options: DoctorOptions): Promise<Examination | undefined> {
  if (!options.callHost && !isInstalled(options)) {
    return undefined;
  }

  const call = options.callHost ?? callThroughOpenClaw(options);
  const hook = checkHook(call);
  try {
    const { checks } = (await call(`${pluginId}.doctor`, { language: options.language })) as { checks: Check[] };
    return { checks: [await hook, ...checks], coversInstallation: true };
  } catch (error) {
    const detail = because('untested', { cause: firstLine(error) });
    const prompts = { name: because('prompts'), status: 'fail', detail, fix: because('again') } as const;
    return { checks: [await hook, prompts], coversInstallation: false };
  }
}

function isInstalled({ env, home }: DoctorOptions): boolean {
  const config = resolveConfigFile(env, home);
  return (
    existsSync(path.join(resolveStateDirectory(env, home), 'extensions', pluginId)) ||
    (existsSync(config) && /cloud-hitl|\$include/.test(readFileSync(config, 'utf8')))
  );
}

function checkHook(call: CallHost): Promise<Check> {
  return attempt(because('hook'), because('start'), async () => {
    for (const name of probeTools) {
      const reply = await call('tools.invoke', { name, args: { [probe.parameter]: true } }).catch((error: unknown) => {
        throw new Fault(because('unreached', { cause: firstLine(error) }));
      });
      const { error } = reply as { error?: { code?: string; message?: string } };
      if (error?.message?.includes(probe.reply)) {
        return because('live');
      }

      if (error?.code !== 'not_found') {
        throw new Fault(because('missed'));
      }
    }

    throw new Fault(because('noTool', { tools: probeTools.join(', ') }));
  });
}

// Only OpenClaw knows every way to find its gateway and sign in, so the standalone command asks it to.
function callThroughOpenClaw({ env }: DoctorOptions): CallHost {
  return async (method, parameters) => {
    const flags = ['--json', '--timeout', String(TIMEOUT_MS), '--params', JSON.stringify(parameters)];
    const { failed, code, stdout } = await execa('openclaw', ['gateway', 'call', method, ...flags], {
      env,
      extendEnv: false,
      stdin: 'ignore',
      timeout: 2 * TIMEOUT_MS,
      reject: false,
    });
    if (failed) {
      throw new Error(code === 'ENOENT' ? '"openclaw" is not on the PATH' : `"openclaw gateway call ${method}" failed`);
    }

    return JSON.parse(stdout);
  };
}

function firstLine(error: unknown): string {
  return (error as Error).message.split('\n')[0]!;
}
