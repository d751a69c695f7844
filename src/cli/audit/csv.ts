import { stringify } from 'csv-stringify/sync';
import { cutText } from '../../audit/record/fit.ts';
import { rankOperations } from '../../audit/record/rank.ts';
import { formatTime, resolveZone } from '../../audit/time.ts';
import type { RecordedCall } from '../../audit/types.ts';
import { nameOperation } from '../../model/operation.ts';
import { explain } from '../../model/reason.ts';
import { describeScope, listAnswerers, nameAnswerer } from '../../page/calls/describe.ts';
import { escapeInvisible } from '../../text/escape.ts';
import type { Words } from './words.ts';

// A little under what a cell of Excel holds.
const MAX_CELL_LENGTH = 32_000;

// What a spreadsheet would turn into a number, a date or a truth value, or trim into a formula.
const LOOKS_TYPED = /^(?:\s|[.$(]?\d[\d\s.,:/%)e+-]*$|true$|false$)/i;

const FORMAT = { quoted_string: true, escape_formulas: true, record_delimiter: 'windows' } as const;

type Column = [title: string, read: (call: RecordedCall) => string | number | undefined];

/** A table with a row for each call. Its byte order mark tells Excel that it is UTF-8. */
export function* formatCsv(calls: Iterable<RecordedCall>, words: Words): Generator<string> {
  const columns = listColumns(words);
  yield stringify([columns.map(([title]) => title)], { ...FORMAT, bom: true });
  for (const call of calls) {
    yield stringify([columns.map(([, read]) => read(call))], FORMAT);
  }
}

function listColumns(words: Words): Column[] {
  const answerers = (call: RecordedCall, isRefusal: boolean) =>
    listAnswerers(call).flatMap((each) => (Boolean(each.refused) === isRefusal ? nameAnswerer(each, words) : []));
  return [
    [words.record, (call) => call.sequence],
    [words.aside(words.time, resolveZone()), (call) => formatTime(call.time)],
    [words.outcome, (call) => words.outcomes[call.outcome]],
    [words.result, (call) => call.run && words.runs[call.run]],
    [words.columns.effect, (call) => toText(ranked(call).map(({ effect }) => words.effects[effect]))],
    [words.operation, (call) => toText(ranked(call).map((each) => nameOperation(each))) || toText([call.toolName])],
    [words.target, (call) => toText(ranked(call).flatMap(({ targets }) => targets))],
    [words.scopeTitle, (call) => toText(ranked(call).map((each) => describeScope(each, words)))],
    [words.requester, (call) => toText([call.requester])],
    [words.columns.approvedBy, (call) => toText(answerers(call, false))],
    [words.columns.deniedBy, (call) => toText(answerers(call, true))],
    [words.reason, (call) => toText([explain(call.verdict, words.language)])],
    [words.columns.exitCode, (call) => call.result?.exitCode],
    [words.columns.duration, (call) => (call.run === 'running' ? undefined : call.result?.durationMs)],
    [words.requestId, (call) => toText(call.result?.cloudRequestIds ?? [])],
    [words.host, (call) => toText([call.host])],
    [words.agent, (call) => toText([call.agentId])],
    [words.session, (call) => toText([call.sessionKey])],
    [words.command, (call) => toText([call.verdict.command])],
  ];
}

function ranked({ verdict }: RecordedCall): RecordedCall['verdict']['operations'] {
  return rankOperations(verdict.operations);
}

function toText(items: Array<string | undefined>): string {
  const text = cutText(escapeInvisible([...new Set(items)].filter(Boolean).join('; ')), MAX_CELL_LENGTH);
  return LOOKS_TYPED.test(text) ? `'${text}` : text;
}
