import {
  describeAdvice,
  describeScope,
  describeApproval,
  describeResult,
  describeShortening,
  formatLocalTime,
} from '../../audit/describe.ts';
import { nameOperation } from '../../model/operation.ts';
import { rankOperations } from '../../audit/record/rank.ts';
import type { CallRow } from '../../audit/types.ts';
import { decisionColours, type Paint } from '../style.ts';

const MAX_OPERATIONS = 5;
const MAX_LINE_LENGTH = 300;

/** One call as a heading and labelled lines. */
export function formatCall(call: CallRow, paint: Paint): string {
  const { decision } = call.verdict;
  const heading = [
    paint('bold', `#${call.sequence}`),
    paint('dim', formatLocalTime(call.time)),
    paint(['bold', decisionColours[decision]], decision),
    paint('dim', [call.agentId, call.sessionKey].filter(Boolean).join('  ')),
  ];
  const lines = listFacts(call).map(([label, text]) => `  ${paint('dim', label.padEnd(9))} ${paint([], cut(text))}\n`);
  return `${heading.join('  ')}\n${lines.join('')}`;
}

function listFacts(call: CallRow): Array<[label: string, text: string]> {
  const { command, reason, operations } = call.verdict;
  const ranked = rankOperations(operations);
  const hidden = operations.length - MAX_OPERATIONS;
  const facts: Array<[string, string | undefined]> = [
    command ? ['command', command] : ['tool', call.toolName],
    ...ranked
      .slice(0, MAX_OPERATIONS)
      .map((operation): [string, string] => ['operation', describeOperation(operation)]),
    ['', hidden > 0 ? `and ${hidden} more; --json shows them` : undefined],
    ['reason', reason],
    ...call.advice.map((advice): [string, string] => ['adviser', describeAdvice(advice)]),
    ['repeats', call.parent === undefined ? undefined : `#${call.parent}`],
    ...call.approvals.map((approval): [string, string] => ['approval', describeApproval(approval)]),
    ['approval', call.ticketId && call.approvals.length === 0 ? 'no answer recorded' : undefined],
    ['result', call.result && describeResult(call.result)],
    ['note', call.shortened && describeShortening(call.shortened)],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

function describeOperation(operation: CallRow['verdict']['operations'][number]): string {
  return `${nameOperation(operation)} (${operation.effect}) ${describeScope(operation)}`.trim();
}

function cut(text: string): string {
  return text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}… (--json shows the rest)` : text;
}
