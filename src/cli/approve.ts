import { createInterface } from 'node:readline';
import { readCode } from '../approval/code.ts';
import { openAuditLog } from '../audit/log.ts';
import { Recorder } from '../gate/recorder.ts';
import { Desk, isGranted } from '../hook/desk.ts';
import type { KeptRequest } from '../hook/requests.ts';
import { nameWithTargets } from '../model/operation.ts';
import { defineReasons, type Language, type Reason, say, verbatim } from '../model/reason.ts';
import { byRisk } from '../model/risk.ts';
import { escapeInvisible } from '../text/escape.ts';
import { formatVerdict } from './check/format.ts';
import { chooseLanguage, type CliContext } from './context.ts';
import { createPaint, type Paint } from './style.ts';
import { parseArguments, UsageError } from './usage.ts';

const help = `Usage: cloud-hitl pending [--json]
       cloud-hitl approve CODE
       cloud-hitl deny CODE

A call that needs your approval, in a host that cannot prompt you, is stopped with a code.
"approve" shows every operation in it and asks you. The agent's repeat of the call then runs once.
It needs a terminal, and an agent that tries it is denied.
`;

const text = defineReasons('approve', {
  none: { en: 'Nothing is waiting.', zh: '没有待审批的请求。' },
  row: { en: '{host}, in {folder}, {minutes} min left', zh: '{host}，位于 {folder}，剩余 {minutes} 分钟' },
  more: { en: '{operation} and {count} more', zh: '{operation} 及另外 {count} 项' },
  command: { en: 'Command:', zh: '命令：' },
  granted: { en: 'Approved; waiting for the agent to repeat the call.', zh: '已批准，等待智能体重复该调用。' },
  elsewhere: { en: 'It needs approval with {adviser}. {link}', zh: '需要在{adviser}审批。{link}' },
  unknown: {
    en: 'No request is waiting under that code. It may have been answered, or have expired. "cloud-hitl pending" lists them.',
    zh: '没有使用该编号的待审批请求。它可能已有答复，或已过期。可运行“cloud-hitl pending”查看。',
  },
  terminal: {
    en: 'Approving needs a terminal. Run this in one of your own.',
    zh: '审批需要在终端中进行。请在你自己的终端中运行此命令。',
  },
  question: { en: 'Let this run once? [y/N] ', zh: '允许执行一次吗？[y/N] ' },
  approved: {
    en: 'Approved. Tell the agent to repeat the call within {minutes} min.',
    zh: '已批准。请让智能体在 {minutes} 分钟内重复该调用。',
  },
  left: {
    en: 'Not approved. "cloud-hitl deny {code}" refuses it for good.',
    zh: '未批准。如需明确拒绝，请运行“cloud-hitl deny {code}”。',
  },
  denied: { en: 'Denied: {operation}', zh: '已拒绝：{operation}' },
});

type Session = { desk: Desk; language: Language; paint: Paint; minutes: number; tell(reason: Reason): void };

export function runPending(argv: string[], context: CliContext): Promise<number> {
  const { values } = parseArguments({
    args: argv,
    options: { json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  });
  return withDesk(values.help, context, ({ desk, language, paint, tell }) => {
    const requests = desk
      .list()
      .filter(({ state }) => state !== 'denied')
      .toSorted((a, b) => a.expiresAt - b.expiresAt);
    if (values.json) {
      context.stdout.write(`${escapeInvisible(JSON.stringify(requests.map(toJson)))}\n`);
      return 0;
    }

    for (const request of requests) {
      const lines = [describePlace(request), ...listOpenSteps(request, language)];
      context.stdout.write(`${paint('bold', request.code)}  ${paint('bold', say(nameRequest(request), language))}\n`);
      context.stdout.write(lines.map((line) => `      ${paint('dim', say(line, language))}\n`).join(''));
    }

    if (requests.length === 0) {
      tell(text('none'));
    }

    return 0;
  });
}

export function runApprove(argv: string[], context: CliContext): Promise<number> {
  return withRequest(argv, context, async (request, { desk, language, paint, minutes, tell }) => {
    const { code, verdict, state } = request;
    if (!(context.stdin as NodeJS.ReadStream).isTTY || !context.stdout.isTTY) {
      throw new Error(say(text('terminal'), language));
    }

    if (state !== 'waiting') {
      listOpenSteps(request, language).forEach(tell);
      return isGranted(request) ? 0 : 1;
    }

    tell(describePlace(request));
    tell(text('command'));
    context.stdout.write(
      request.command
        .split('\n')
        .map((line) => `  ${paint('reset', line)}\n`)
        .join(''),
    );
    context.stdout.write(`\n${formatVerdict(verdict, paint, language)}\n`);
    if (!/^(?:y|yes|是)$/i.test(await ask(say(text('question'), language), context))) {
      tell(text('left', { code }));
      return 1;
    }

    if (!desk.answer(request, true)) {
      throw new Error(say(text('unknown'), language));
    }

    [text('approved', { minutes }), ...listOpenSteps(request, language)].forEach(tell);
    return 0;
  });
}

export function runDeny(argv: string[], context: CliContext): Promise<number> {
  return withRequest(argv, context, (request, { desk, language, tell }) => {
    if (!desk.answer(request, false)) {
      throw new Error(say(text('unknown'), language));
    }

    tell(text('denied', { operation: nameRequest(request) }));
    return 0;
  });
}

function withRequest(
  argv: string[],
  context: CliContext,
  work: (request: KeptRequest, session: Session) => number | Promise<number>,
): Promise<number> {
  const { values, positionals } = parseArguments({
    args: argv,
    options: { help: { type: 'boolean', short: 'h' } },
    allowPositionals: true,
  });
  if (!values.help && positionals.length !== 1) {
    throw new UsageError('Expected the code of one request.');
  }

  return withDesk(values.help, context, (session) => {
    const request = session.desk
      .list()
      .find(({ code, state }) => code === readCode(positionals[0]!) && state !== 'denied');
    if (!request) {
      throw new Error(say(text('unknown'), session.language));
    }

    return work(request, session);
  });
}

async function withDesk(
  wantsHelp: boolean | undefined,
  context: CliContext,
  work: (session: Session) => number | Promise<number>,
): Promise<number> {
  if (wantsHelp) {
    context.stdout.write(help);
    return 0;
  }

  const { dataDirectory, env, stdout } = context;
  const settings = context.loadSettings();
  const language = chooseLanguage(settings, context);
  const paint = createPaint(stdout, env);
  const warn = (message: string) => context.stderr.write(`${paint('yellow', message)}\n`);
  const recorder = new Recorder(openAuditLog({ ...settings.audit, directory: dataDirectory, env, warn }), warn);
  try {
    return await work({
      desk: new Desk(dataDirectory, recorder, settings.confirmationTimeoutSeconds),
      language,
      paint,
      minutes: Math.ceil(settings.confirmationTimeoutSeconds / 60),
      tell: (reason) => stdout.write(`${paint('reset', say(reason, language))}\n`),
    });
  } finally {
    recorder.close();
  }
}

function ask(question: string, { stdin: input, stdout }: CliContext): Promise<string> {
  const lines = createInterface({ input, terminal: false });
  stdout.write(question);
  return new Promise<string>((resolve) => {
    lines.once('line', (line) => resolve(line.trim())).once('close', () => resolve(''));
  }).finally(() => lines.close());
}

function nameRequest({ verdict, call }: KeptRequest): Reason {
  const [first, ...rest] = verdict.operations.toSorted(byRisk);
  const operation = first ? nameWithTargets(first).slice(0, 200) : call.toolName;
  return rest.length > 0 ? text('more', { operation, count: rest.length }) : verbatim(operation);
}

function describePlace({ call, cwd = '?', expiresAt }: KeptRequest): Reason {
  return text('row', { host: call.host!, folder: cwd, minutes: Math.ceil((expiresAt - Date.now()) / 60_000) });
}

function listOpenSteps(request: KeptRequest, language: Language): Reason[] {
  return isGranted(request)
    ? [text('granted')]
    : request.waits.map(({ title, link = '' }) => text('elsewhere', { adviser: title[language], link }));
}

function toJson(request: KeptRequest): object {
  const { code, call, cwd, verdict, waits, expiresAt } = request;
  return {
    code,
    state: isGranted(request) ? 'approved' : 'waiting',
    host: call.host,
    sessionKey: call.sessionKey,
    cwd,
    expiresAt: new Date(expiresAt).toISOString(),
    links: waits.flatMap(({ link }) => link ?? []),
    verdict,
  };
}
