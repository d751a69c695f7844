import {
  describeAdvice,
  describeApproval,
  describeResult,
  describeShortening,
  formatLocalTime,
} from '../audit/describe.ts';
import { FILTER_NAMES, parseCount, parseFilters } from '../audit/filters.ts';
import { listCalls } from '../audit/history.ts';
import type { CallRow } from '../audit/types.ts';
import { markup, type Content, type Markup } from './html.ts';
import { linkTo, type PageQuery } from './query.ts';
import { renderCommand, renderHeadline, renderOperation } from './verdict.ts';

const PAGE_SIZE = 25;

export function renderHistory(directory: string, query: PageQuery): Markup {
  const before = parseCount('before', query.before);
  const calls = listCalls(directory, { ...parseFilters(query), before, limit: PAGE_SIZE + 1 });
  const shown = calls.slice(0, PAGE_SIZE);
  const older = calls.length > PAGE_SIZE && linkTo(query, { before: String(shown.at(-1)?.sequence) });
  return markup`${shown.length > 0 ? renderCalls(shown, query) : renderEmpty(query)}
  <nav class="bar" aria-label="Pages">
    <span class="muted">To check the signatures, run <code>cloud-hitl audit verify</code>.</span>
    <span>
      ${before && markup`<a class="button" href="${linkTo(query, { before: undefined })}#history">Newest</a>`}
      ${older && markup`<a class="button" href="${older}#history">Older</a>`}
    </span>
  </nav>`;
}

function renderEmpty(query: PageQuery): Markup {
  const isNarrowed = query.before ?? FILTER_NAMES.some((name) => query[name]);
  const text = isNarrowed ? 'No calls match.' : 'Nothing is recorded yet. Cloud commands will appear here.';
  return markup`<p class="card empty">${text}</p>`;
}

function renderCalls(calls: CallRow[], query: PageQuery): Markup {
  return markup`<div class="card calls">
    <div class="row columns" aria-hidden="true">
      <span>Time</span><span>Decision</span><span>Operation</span><span>Agent</span><span>Outcome</span>
    </div>
    ${calls.map((call) => renderCall(call, query))}
  </div>`;
}

function renderCall(call: CallRow, query: PageQuery): Markup {
  const { verdict, time, toolName, agentId, shortened } = call;
  return markup`<details>
    <summary class="row">
      <time class="muted" datetime="${time}">${formatLocalTime(time)}</time>
      <span><span class="badge ${verdict.decision}">${verdict.decision}</span></span>
      <span>${renderHeadline(verdict, toolName, shortened?.operationsLeftOut)}</span>
      <span class="muted">${agentId}</span>
      <span>${summariseOutcome(call)}</span>
    </summary>
    <dl>${listFacts(call, query).map(([label, value]) => value && markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>
  </details>`;
}

function summariseOutcome({ approvals, result, ticketId }: CallRow): string {
  const last = approvals.at(-1);
  const person = last?.outcome === 'approved' && last.approvers.find((approver) => approver.person)?.person;
  const answer = person ? `approved by ${person}` : (last?.outcome ?? (ticketId && 'no answer yet'));
  const ending = result?.exitCode ? `exit code ${result.exitCode}` : result?.status;
  return [answer, ending].filter(Boolean).join(' · ');
}

function listFacts(call: CallRow, query: PageQuery): Array<[label: string, value: Content]> {
  const { verdict, sessionKey, parent } = call;
  const sessionLink = linkTo(query, { session: sessionKey, before: undefined });
  return [
    ['Command', renderCommand(verdict.command)],
    ['Reason', verdict.reason],
    ['Operations', verdict.operations.length > 0 && verdict.operations.map((each) => renderOperation(each, verdict))],
    ['Advisers', paragraphs(call.advice.map((advice) => describeAdvice(advice)))],
    ['Approval', paragraphs(call.approvals.map((each) => `${formatLocalTime(each.time)}: ${describeApproval(each)}`))],
    ['Result', call.result && describeResult(call.result)],
    ['Chat session', sessionKey && markup`<a href="${sessionLink}#history">${sessionKey}</a>`],
    ['Record', `#${call.sequence}, tool call ${call.toolCallId}${parent ? `, a repeat of #${parent}` : ''}`],
    ['Note', call.shortened && describeShortening(call.shortened)],
  ];
}

function paragraphs(lines: string[]): Content {
  return lines.length > 0 && lines.map((line) => markup`<p>${line}</p>`);
}
