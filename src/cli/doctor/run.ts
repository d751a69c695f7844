import { type CallHost, type Check, type DoctorOptions, toWords } from '../../doctor/check.ts';
import { checkInstallation } from '../../doctor/installation.ts';
import { because } from '../../doctor/reasons.ts';
import { isInstalled } from '../../hook/guard.ts';
import { hooks, hosts } from '../../hosts/list.ts';
import { type Language, say } from '../../model/reason.ts';
import type { CliContext } from '../context.ts';
import { readSetup } from '../hook.ts';
import { createPaint, type Paint } from '../style.ts';
import { parseArguments, UsageError } from '../usage.ts';
import { checkHook } from './hooks.ts';

/** Inside a host's own process there is a direct way to it. */
export type DoctorContext = CliContext & { callHost?: CallHost };

const help = `Usage: cloud-hitl doctor [--json] [--language en|zh]

Tests the hook in each host that has the gate, the ways to reach a person, the settings,
this machine's clouds, each adviser and the audit store.

Exits 0 when the gate is working, and 1 when a check fails.
`;

const colours = { ok: 'green', warn: 'yellow', fail: 'red' } as const;

export async function runDoctor(argv: string[], context: DoctorContext): Promise<number> {
  const { values } = parseArguments({
    args: argv,
    options: { json: { type: 'boolean' }, language: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) {
    context.stdout.write(help);
    return 0;
  }

  const setup = readSetup(context);
  // Programs find a check by its name, so that does not follow the terminal's language.
  const language = values.language ?? (values.json ? 'en' : setup.language);
  if (language !== 'en' && language !== 'zh') {
    throw new UsageError('Expected --language to be en or zh.');
  }

  const options = { ...setup, cwd: context.cwd, callHost: context.callHost, language } as const;
  const checks = (await listChecks(options)).map((check) => toWords(check, language));
  const ok = checks.every(({ status }) => status !== 'fail');
  const paint = createPaint(context.stdout, context.env);
  context.stdout.write(
    values.json
      ? `${JSON.stringify({ ok, checks })}\n`
      : `${format(checks, paint)}\n\n${conclude(checks, ok, language, paint)}\n`,
  );
  return ok ? 0 : 1;
}

async function listChecks(options: DoctorOptions & Parameters<typeof checkInstallation>[0]): Promise<Check[]> {
  const [examined, hooked] = await Promise.all([
    Promise.all(hosts.map(async (host) => host.examine?.(options))),
    Promise.all(hooks.map((hook) => checkHook(hook, options))),
  ]);
  const hasHook = hooks.some((hook) => isInstalled(hook, options));
  const names = hooks.map(({ name }) => name).join(', ');
  const nowhere = {
    name: because('hosts'),
    status: 'fail',
    detail: because('noHosts'),
    fix: because('installOne', { names }),
  } as const;
  return [
    ...(hasHook || examined.some(Boolean) ? [] : [nowhere]),
    ...hooked.flat(),
    ...examined.flatMap((examination) => examination?.checks ?? []),
    ...(examined.some((examination) => examination?.coversInstallation) ? [] : await checkInstallation(options)),
  ];
}

function format(checks: Array<Check<string>>, paint: Paint): string {
  const width = Math.max(...checks.map(({ name }) => measure(name)));
  const lines = checks.flatMap(({ name, status, detail, fix }) => [
    `${paint(colours[status], status.padEnd(4))}  ${paint('bold', name)}${' '.repeat(width - measure(name))}  ${paint('reset', detail.trim())}`,
    ...(fix ? [`${' '.repeat(width + 8)}${paint('dim', fix)}`] : []),
  ]);
  return lines.join('\n');
}

function conclude(checks: Array<Check<string>>, ok: boolean, language: Language, paint: Paint): string {
  if (!ok) {
    return paint('red', say(because('broken'), language));
  }

  // A host's gateway reads its own settings, so only the checks tell which mode holds there.
  const isObserving = checks.some(({ name }) => name === say(because('mode'), language));
  return isObserving
    ? paint('yellow', say(because('onlyObserved'), language))
    : paint('green', say(because('protected'), language));
}

// A Chinese character takes two columns.
function measure(text: string): number {
  return text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0);
}
