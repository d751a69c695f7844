import type { WaitingRequest } from '../approval/types.ts';
import { rankOperations } from '../audit/record/rank.ts';
import { explain, say } from '../model/reason.ts';
import { describeAnswers, describeDuration } from './calls/describe.ts';
import { markup, type Markup } from './html.ts';
import { renderCommand, renderFacts, renderOperations } from './operations.ts';
import type { View } from './query.ts';
import type { Words } from './words.ts';

// The rest are a click away, so that the history stays within reach.
const MAX_UNFOLDED_REQUESTS = 4;
const MAX_UNFOLDED_OPERATIONS = 20;
const MAX_REQUESTS = 100;

export function renderWaiting(requests: WaitingRequest[], { words }: View): Markup {
  if (requests.length === 0) {
    return markup`<p class="card muted">${words.nothingWaiting}</p>`;
  }

  const soonestFirst = requests.toSorted((first, second) => first.expiresAt - second.expiresAt);
  const renderList = (some: WaitingRequest[]) =>
    markup`<ul class="requests">${some.map((request) => renderRequest(request, words))}</ul>`;
  const later = soonestFirst.slice(MAX_UNFOLDED_REQUESTS);
  return markup`${renderList(soonestFirst.slice(0, MAX_UNFOLDED_REQUESTS))}
    ${later.length > 0 && markup`<details id="later"><summary>${words.expireLater(later.length)}</summary>${renderList(later.slice(0, MAX_REQUESTS))}</details>`}`;
}

function renderRequest(request: WaitingRequest, words: Words): Markup {
  const { ticketId, verdict, waitingFor, approvers, requester, agentId, sessionKey, expiresAt } = request;
  const ranked = rankOperations(verdict.operations);
  const folded = ranked.slice(MAX_UNFOLDED_OPERATIONS);
  const reason = explain(verdict, words.language);
  // Such a reason already stands beside the operation that it is about.
  const isSaid = ranked.some((operation) => explain(operation, words.language) === reason);
  return markup`<li id="request-${ticketId}" class="card request">
    <div class="lines">
      ${ranked.length > 0 ? renderOperations(ranked.slice(0, MAX_UNFOLDED_OPERATIONS), words) : markup`<strong>${words.tool}</strong>`}
      ${folded.length > 0 && markup`<details id="more-${ticketId}"><summary>${words.more(folded.length)}</summary>${renderOperations(folded, words)}</details>`}
      ${renderCommand(verdict.command)}
    </div>
    <div class="answer">
      <p class="expiry">${words.expiresIn(describeDuration(Math.max(expiresAt - Date.now(), 0), words))}</p>
      ${renderFacts([
        [words.howToAnswer, waitingFor.map((party) => renderHow(party, words))],
        [words.soFar, describeAnswers(approvers, words)],
        [words.reason, !isSaid && reason],
        [words.requester, requester],
        [words.agent, agentId],
        [words.session, sessionKey],
      ])}
    </div>
  </li>`;
}

function renderHow({ how, link }: WaitingRequest['waitingFor'][number], words: Words): Markup {
  const isWeb = /^https?:\/\//i.test(link ?? '');
  return markup`<p>${say(how, words.language)} ${isWeb && markup`<a href="${link}" target="_blank" rel="noreferrer" data-copied="${words.copied}">${link}</a>`}</p>`;
}
