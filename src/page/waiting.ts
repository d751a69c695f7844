import type { WaitingRequest } from '../approval/types.ts';
import { describeDuration, describeScope } from '../audit/describe.ts';
import { markup, type Markup } from './html.ts';
import { renderCommand, renderHeadline, renderWarnings, riskiestOf } from './verdict.ts';

const MAX_SHOWN = 20;

export function renderWaiting(requests: WaitingRequest[]): Markup {
  if (requests.length === 0) {
    return markup`<p class="card empty">Nothing is waiting.</p>`;
  }

  const soonestFirst = requests.toSorted((first, second) => first.expiresAt - second.expiresAt);
  const hidden = requests.length - MAX_SHOWN;
  return markup`<ul class="requests">
    ${soonestFirst.slice(0, MAX_SHOWN).map((request) => renderRequest(request))}
    ${hidden > 0 && markup`<li class="muted">${hidden} more expire later.</li>`}
  </ul>`;
}

function renderRequest({ verdict, waitingFor, agentId, sessionKey, expiresAt }: WaitingRequest): Markup {
  const riskiest = riskiestOf(verdict);
  const facts = [`Waiting for ${waitingFor.join(' and ')}`, agentId && `agent ${agentId}`, sessionKey];
  return markup`<li class="card request">
    <div class="bar">
      <span>${renderHeadline(verdict, 'Tool call')} ${riskiest && renderWarnings(riskiest)}</span>
      <span class="expiry">Expires in ${describeDuration(Math.max(expiresAt - Date.now(), 0))}</span>
    </div>
    <p>${verdict.reason}</p>
    <p class="muted">${riskiest && describeScope(riskiest)}</p>
    ${renderCommand(verdict.command)}
    <p class="muted">${facts.filter(Boolean).join(' · ')}</p>
  </li>`;
}
