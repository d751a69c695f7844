import { pipeline } from 'node:stream/promises';
import { parseCount, parseFilters } from '../../audit/filters.ts';
import { listCalls } from '../../audit/history.ts';
import { localTimeZone } from '../../audit/describe.ts';
import type { CallRow, Filters } from '../../audit/types.ts';
import { escapeInvisible } from '../../text/escape.ts';
import type { CliContext } from '../context.ts';
import { createPaint, type Paint } from '../style.ts';
import { parseArguments } from '../usage.ts';
import { formatCall } from './format-call.ts';
import { commonOptions, filterOptions, resolveStore } from './options.ts';

const DEFAULT_LIMIT = 20;
const PAGE_SIZE = 500;

const options = { ...commonOptions, ...filterOptions, limit: { type: 'string' }, before: { type: 'string' } } as const;

type Query = Filters & { limit: number; before?: number };

export async function runList(argv: string[], context: CliContext): Promise<number> {
  const { values } = parseArguments({ args: argv, options });
  const limit = parseCount('limit', values.limit) ?? DEFAULT_LIMIT;
  const query = { ...parseFilters(values), limit, before: parseCount('before', values.before) };
  const directory = resolveStore(values.store, context);

  const text = values.json
    ? formatJson(readCalls(directory, query))
    : formatText(directory, query, createPaint(context.stdout, context.env));
  await pipeline(text, context.stdout, { end: false });
  return 0;
}

// A page at a time, so that any limit takes the same memory.
function* readCalls(directory: string, query: Query): Generator<CallRow> {
  let { before } = query;
  for (let left = query.limit; left > 0; left -= PAGE_SIZE) {
    const calls = listCalls(directory, { ...query, before, limit: Math.min(left, PAGE_SIZE) });
    yield* calls;
    before = calls[PAGE_SIZE - 1]?.sequence;
    if (before === undefined) {
      return;
    }
  }
}

function* formatJson(calls: Iterable<CallRow>): Generator<string> {
  let isEmpty = true;
  for (const call of calls) {
    yield `${isEmpty ? '[' : ','}\n${escapeInvisible(JSON.stringify(call))}`;
    isEmpty = false;
  }

  yield isEmpty ? '[]\n' : '\n]\n';
}

function* formatText(directory: string, query: Query, paint: Paint): Generator<string> {
  let shown = 0;
  let more = '';
  // One more than is shown tells whether there are older calls.
  for (const call of readCalls(directory, { ...query, limit: query.limit + 1 })) {
    if (shown === query.limit) {
      more = ` For older calls, add --before ${call.sequence + 1}.`;
      break;
    }

    shown += 1;
    yield `${formatCall(call, paint)}\n`;
  }

  const footer = shown === 0 ? `No calls found in ${directory}.` : `Times are in ${localTimeZone()}.${more}`;
  yield `${paint('dim', footer)}\n`;
}
