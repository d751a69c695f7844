import { checkHook } from '../../doctor/hook.ts';
import { checkInstallation, invalidSettings } from '../../doctor/installation.ts';
import { type CallGateway, type Check, doctorMethod } from '../../doctor/protocol.ts';
import { SettingsError } from '../../settings/error.ts';
import type { CliContext } from '../context.ts';
import { createPaint, type Paint } from '../style.ts';
import { parseArguments } from '../usage.ts';
import { callThroughOpenClaw } from './gateway.ts';

/** Inside OpenClaw's own process there is a direct way to the gateway. */
export type DoctorContext = CliContext & { callGateway?: CallGateway };

const help = `Usage: cloud-hitl doctor [--json]

Tests the hook in the running gateway, the settings, the ways to reach a person,
the aliyun identity, each adviser and the audit store.

Exits 0 when the gate is working, and 1 when a check fails.
`;

const colours = { ok: 'green', warn: 'yellow', fail: 'red' } as const;

export async function runDoctor(argv: string[], context: DoctorContext): Promise<number> {
  const { values } = parseArguments({
    args: argv,
    options: { json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) {
    context.stdout.write(help);
    return 0;
  }

  const callGateway = context.callGateway ?? callThroughOpenClaw(context);
  const [hook, others] = await Promise.all([
    checkHook(callGateway),
    checkInGateway(callGateway).catch((error: Error) => checkHere(context, error)),
  ]);
  const checks = [hook, ...others];
  const ok = checks.every(({ status }) => status !== 'fail');
  context.stdout.write(
    values.json ? `${JSON.stringify({ ok, checks })}\n` : format(checks, ok, createPaint(context.stdout, context.env)),
  );
  return ok ? 0 : 1;
}

async function checkInGateway(callGateway: CallGateway): Promise<Check[]> {
  const { checks } = (await callGateway(doctorMethod, {})) as { checks: Check[] };
  return checks;
}

async function checkHere(context: CliContext, cause: Error): Promise<Check[]> {
  const prompts: Check = {
    name: 'Prompts',
    status: 'fail',
    detail: `Not tested, as the plugin does not answer in a gateway: ${cause.message.split('\n')[0]}`,
    fix: "Run doctor again once the hook is live. The checks below used this shell's environment, not the gateway's.",
  };
  try {
    return [prompts, ...(await checkInstallation(context.loadSettings(), context))];
  } catch (error) {
    if (error instanceof SettingsError) {
      return [prompts, invalidSettings(error.message)];
    }

    throw error;
  }
}

function format(checks: Check[], ok: boolean, paint: Paint): string {
  const width = Math.max(...checks.map(({ name }) => name.length));
  const lines = checks.flatMap(({ name, status, detail, fix }) => [
    `${paint(colours[status], status.padEnd(4))}  ${paint('bold', name.padEnd(width))}  ${paint('reset', detail)}`,
    ...(fix ? [`${' '.repeat(width + 8)}${paint('dim', fix)}`] : []),
  ]);
  const summary = ok
    ? paint('green', 'You are protected.')
    : paint('red', 'The gate is not working as it should. See the failures above.');
  return `${lines.join('\n')}\n\n${summary}\n`;
}
