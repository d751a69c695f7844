import { isMentioned } from '../audit/calls/row.ts';
import { parseCount, parseFilters } from '../audit/filters.ts';
import { MAX_COUNTED, searchCalls } from '../audit/history.ts';
import { rankOperations } from '../audit/record/rank.ts';
import { continueUpgrade } from '../audit/store/upgrade.ts';
import { formatTime } from '../audit/time.ts';
import type { RecordedCall } from '../audit/types.ts';
import { describeAnswers, listAnswerers, listFacts } from './calls/describe.ts';
import type { PageSource } from './document.ts';
import { markup, type Content, type Markup } from './html.ts';
import { renderCommand, renderFacts, renderHeadline, renderOperations } from './operations.ts';
import { isFiltered, linkTo, type View } from './query.ts';

const PAGE_SIZE = 25;
const MAX_FOUND_OPERATIONS = 3;

export function renderHistory({ directory, warn }: PageSource, view: View): Markup {
  const { query, words, zone } = view;
  const before = parseCount('before', query.before);
  const { calls, count, isPartial } = searchCalls(directory, {
    ...parseFilters(query, zone),
    before,
    limit: PAGE_SIZE,
  });
  if (isPartial) {
    continueUpgrade(directory, warn);
  }

  const older = count > PAGE_SIZE && linkTo(query, { before: String(calls.at(-1)?.sequence) });
  const empty = before || isFiltered(query) ? words.noMatch : words.nothingRecorded;
  return markup`${isPartial && markup`<p class="card notice" role="status">${words.upgrading}</p>`}
  ${count > 0 && markup`<p id="count" class="muted">${words.calls(count, count === MAX_COUNTED)}${before && words.fromHere}</p>`}
  ${count > 0 ? renderCalls(calls, view) : markup`<p class="card empty">${empty}</p>`}
  <nav class="bar" aria-label="${words.pages}">
    <span class="muted">${words.toVerify} <code>cloud-hitl audit verify</code></span>
    <span>
      ${before && markup`<a class="button" href="${linkTo(query, { before: undefined })}">${words.newest}</a>`}
      ${older && markup`<a class="button" href="${older}">${words.older}</a>`}
    </span>
  </nav>`;
}

function renderCalls(calls: RecordedCall[], view: View): Markup {
  const { time, outcome, operation, people } = view.words;
  return markup`<div class="card calls">
    <div class="row columns" aria-hidden="true">${[time, operation, outcome, people].map((title) => markup`<span>${title}</span>`)}</div>
    ${calls.map((call) => renderCall(call, view))}
  </div>`;
}

function renderCall(call: RecordedCall, view: View): Markup {
  const { words, zone } = view;
  const { sequence, time, outcome, run, requester, agentId } = call;
  const asker = requester
    ? `${words.requester.toLowerCase()} ${requester}`
    : agentId && `${words.agent.toLowerCase()} ${agentId}`;
  return markup`<details id="call-${sequence}" class="call">
    <summary id="row-${sequence}" class="row">
      <time class="muted" datetime="${time}">${formatTime(time, zone)}</time>
      <span class="lines what">${renderWhat(call, view)}</span>
      <span class="outcome">
        <span class="badge ${outcome}">${words.outcomes[outcome]}</span>
        ${run && markup`<span class="run ${run}">${words.runs[run]}</span>`}
      </span>
      <span class="lines people"><span>${describeAnswers(listAnswerers(call), words)}</span><span class="muted">${asker}</span></span>
    </summary>
    ${renderFacts(listDetails(call, view))}
  </details>`;
}

// The riskiest operation, then those of the others that the search found, then a count of the rest.
function renderWhat({ verdict, toolName, shortened }: RecordedCall, { query, words }: View): Content {
  const [lead, ...rest] = rankOperations(verdict.operations);
  if (lead === undefined) {
    return markup`<strong>${toolName}</strong>`;
  }

  const unexplained = (query.search ?? '')
    .split(/\s+/)
    .filter((word) => !isMentioned(lead, word))
    .join(' ');
  const found = rest.filter((operation) => isMentioned(operation, unexplained)).slice(0, MAX_FOUND_OPERATIONS);
  const others = rest.length - found.length + (shortened?.operationsLeftOut ?? 0);
  return [
    [lead, ...found].map((operation) => renderHeadline(operation, words, { maxTargets: 3 })),
    others > 0 && markup`<span class="muted">${words.more(others)}</span>`,
  ];
}

function listDetails(call: RecordedCall, { query, words }: View): Array<[label: string, value: Content]> {
  const { verdict, host, agentId, sessionKey, records, toolCallId } = call;
  const filterBy = (name: 'agent' | 'session', value?: string) =>
    value && markup`<a href="${linkTo(query, { [name]: value })}">${value}</a>`;
  return [
    [words.command, renderCommand(verdict.command)],
    [words.operations, verdict.operations.length > 0 && renderOperations(rankOperations(verdict.operations), words)],
    ...listFacts(call, words),
    [words.host, host],
    [words.agent, filterBy('agent', agentId)],
    [words.session, filterBy('session', sessionKey)],
    [words.record, `${records.map((each) => `#${each}`).join(' ')} · ${words.toolCall(toolCallId)}`],
  ];
}
