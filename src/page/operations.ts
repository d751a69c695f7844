import { cutText } from '../audit/record/fit.ts';
import { nameOperation, type Operation, type Verdict } from '../model/operation.ts';
import { explain, say } from '../model/reason.ts';
import { describeScope } from './calls/describe.ts';
import { markup, multiline, type Content, type Markup } from './html.ts';
import type { Words } from './words.ts';

const MAX_COMMAND_LENGTH = 32_768;

/** What an operation does, and on a second line to what and where. */
export function renderHeadline(operation: Operation, words: Words, { maxTargets = Infinity } = {}): Markup {
  const { effect, warnings, targets } = operation;
  const hidden = targets.length - maxTargets;
  return markup`<span>
    <strong>${nameOperation(operation)}</strong>
    <span class="tag ${effect}">${words.effects[effect]}</span>
    ${warnings.map((warning) => markup`<span class="tag warning">${words.warnings[warning] ?? warning}</span> `)}
  </span>
  <span>
    ${targets.slice(0, maxTargets).map((target) => markup`<code class="target">${target}</code> `)}
    <span class="muted">${hidden > 0 && `${words.more(hidden)} · `}${describeScope(operation, words)}</span>
  </span>`;
}

/** Each operation with its own reason, which is not repeated for a run of the same. */
export function renderOperations(operations: Verdict['operations'], words: Words): Markup {
  let previous = '';
  const items = operations.map((operation) => {
    const { decision, rule, via, source, details = [] } = operation;
    const notes = [
      explain(operation, words.language),
      words.decidedBy(words.decisions[decision], rule),
      via.length > 0 && words.via(via.join(words.comma)),
      source?.file && words.line(source.file, source.line),
    ]
      .filter(Boolean)
      .join(' · ');
    const isRepeat = notes === previous;
    previous = notes;
    return markup`<li class="lines">
      ${renderHeadline(operation, words)}
      ${details.map((detail) => markup`<span>${say(detail, words.language)}</span>`)}
      ${!isRepeat && markup`<span class="muted">${notes}</span>`}
    </li>`;
  });
  return markup`<ul class="operations">${items}</ul>`;
}

export function renderCommand(command: string): Content {
  return command && markup`<pre tabindex="0"><code>${multiline(cutText(command, MAX_COMMAND_LENGTH))}</code></pre>`;
}

export function renderFacts(facts: Array<[label: string, value: Content]>): Markup {
  return markup`<dl>${facts.map(([label, value]) => value && markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`;
}
