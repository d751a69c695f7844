import { parseCount, parseFilters } from '../../audit/filters.ts';
import { readCalls } from '../../audit/history.ts';
import { findLoss } from '../../audit/store/loss.ts';
import { resolveZone } from '../../audit/time.ts';
import type { RecordedCall } from '../../audit/types.ts';
import { say } from '../../model/reason.ts';
import { escapeInvisible } from '../../text/escape.ts';
import type { CliContext } from '../context.ts';
import { createPaint } from '../style.ts';
import { parseArguments, UsageError } from '../usage.ts';
import { formatCsv } from './csv.ts';
import { formatCall } from './format-call.ts';
import { commonOptions, filterOptions, type Audience, resolveStore } from './options.ts';

const DEFAULT_LIMIT = 20;

const options = {
  ...commonOptions,
  ...filterOptions,
  limit: { type: 'string' },
  before: { type: 'string' },
  csv: { type: 'boolean' },
} as const;

export async function runList(argv: string[], context: CliContext, { words, settings }: Audience): Promise<number> {
  const { values, positionals } = parseArguments({ args: argv, options, allowPositionals: true });
  if (values.json && values.csv) {
    throw new UsageError(words.oneFormat);
  }

  const search = positionals.length > 0 ? [values.search ?? '', ...positionals].join(' ') : values.search;
  const selection = { ...parseFilters({ ...values, search }), before: parseCount('before', values.before) };
  // A spreadsheet has no last line to say that there is more.
  const limit = parseCount('limit', values.limit) ?? (values.csv ? Infinity : DEFAULT_LIMIT);
  const directory = resolveStore(values.store, context);
  const paint = createPaint(context.stdout, context.env);
  const loss = findLoss(directory);
  if (loss) {
    context.stderr.write(`${escapeInvisible(say(loss, words.language))}\n`);
  }

  let last: RecordedCall | undefined;
  let hasMore = false;
  function* takeCalls(): Generator<RecordedCall> {
    let count = 0;
    for (const call of readCalls(directory, selection)) {
      hasMore = count++ === limit;
      if (hasMore) {
        return;
      }

      yield (last = call);
    }
  }

  function* formatText(): Generator<string> {
    for (const call of takeCalls()) {
      yield `${formatCall(call, selection.search, words, paint)}\n`;
    }

    const footer = last
      ? words.zone(resolveZone()) + (hasMore ? words.older(last.sequence) : '')
      : words.noCalls(directory);
    yield `${paint('dim', footer)}\n${settings?.mode === 'observe' ? `${paint('yellow', words.observing)}\n` : ''}`;
  }

  const text = values.json ? formatJson(takeCalls()) : values.csv ? formatCsv(takeCalls(), words) : formatText();
  for (const piece of text) {
    context.stdout.write(piece);
    if (context.stdout.closed) {
      break;
    }
  }

  return 0;
}

function* formatJson(calls: Iterable<RecordedCall>): Generator<string> {
  let isEmpty = true;
  for (const call of calls) {
    yield `${isEmpty ? '[' : ','}\n${escapeInvisible(JSON.stringify(call))}`;
    isEmpty = false;
  }

  yield isEmpty ? '[]\n' : '\n]\n';
}
