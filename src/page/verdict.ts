import { describeScope } from '../audit/describe.ts';
import { nameOperation } from '../model/operation.ts';
import { cutText } from '../audit/record/fit.ts';
import { rankOperations } from '../audit/record/rank.ts';
import type { Verdict } from '../model/operation.ts';
import { markup, multiline, type Content, type Markup } from './html.ts';

const MAX_COMMAND_LENGTH = 32_768;

type Operation = Verdict['operations'][number];

export function riskiestOf(verdict: Verdict): Operation | undefined {
  return rankOperations(verdict.operations)[0];
}

/** The riskiest operation, and how many others there are. */
export function renderHeadline(verdict: Verdict, fallback: string, leftOut = 0): Markup {
  const riskiest = riskiestOf(verdict);
  const others = verdict.operations.length + leftOut - 1;
  const more = others > 0 && markup` <span class="muted">and ${others} more</span>`;
  return riskiest ? markup`${renderName(riskiest)}${more}` : markup`<strong>${fallback}</strong>`;
}

export function renderCommand(command: string): Content {
  return command && markup`<pre tabindex="0"><code>${multiline(cutText(command, MAX_COMMAND_LENGTH))}</code></pre>`;
}

export function renderOperation(operation: Operation, verdict: Verdict): Markup {
  const { decision, rule, reason, via, source } = operation;
  const origin = [via.length > 0 && `via ${via.join(', ')}`, source?.file && `${source.file}, line ${source.line}`];
  return markup`<div class="operation">
    <p>${renderName(operation)} ${renderWarnings(operation)}</p>
    <p>${reason !== verdict.reason && reason}</p>
    <p class="muted">${[`${decision} by ${rule}`, describeScope(operation), ...origin].filter(Boolean).join(' · ')}</p>
  </div>`;
}

export function renderWarnings({ warnings }: Operation): Content {
  return warnings.map((warning) => markup`<span class="tag warning">${warning}</span> `);
}

function renderName(operation: Operation): Markup {
  const { effect } = operation;
  return markup`<strong>${nameOperation(operation)}</strong> <span class="tag ${effect}">${effect}</span>`;
}
