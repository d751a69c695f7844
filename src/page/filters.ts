import { outcomes, runStates } from '../audit/calls/outcome.ts';
import type { FilterName } from '../audit/filters.ts';
import { effects } from '../model/risk.ts';
import { markup, type Markup } from './html.ts';
import { isFiltered, linkTo, type View } from './query.ts';

/** These are set by a link or the address, and shown only while they are in force. */
const WITHOUT_A_FIELD = ['agent', 'session', 'operation', 'decision'] as const;

export function renderFilters({ query, words }: View): Markup {
  const { span, zone } = query;
  const input = (name: 'search' | 'since' | 'until', example: string) =>
    markup`<label class="${name}">${words[name]}<input id="field-${name}" name="${name}" value="${query[name]}" placeholder="${example}" spellcheck="false" autocapitalize="off" autocomplete="off"></label>`;
  const select = (name: 'outcome' | 'effect', options: Markup | Markup[]) =>
    markup`<label>${words[name]}<select id="field-${name}" name="${name}"><option value="">${words.any}</option>${options}</select></label>`;
  const option = (name: FilterName, value: string, text: string) =>
    markup`<option value="${value}"${value === query[name] && ' selected'}>${text}</option>`;
  const outcomeOptions = markup`<optgroup label="${words.atGate}">
      ${outcomes.map((each) => [each === 'rejected' && option('outcome', 'denied', words.denied), option('outcome', each, words.outcomes[each])])}
    </optgroup>
    <optgroup label="${words.afterwards}">${runStates.map((each) => option('outcome', each, words.runs[each]))}</optgroup>`;
  const chips = WITHOUT_A_FIELD.filter((name) => query[name]).map(
    (name) =>
      markup`<a class="button chip" title="${words.remove}" href="${linkTo(query, { [name]: undefined })}">${words[name]}${words.colon}${query[name]} ×</a>`,
  );

  return markup`<form role="search">
    ${input('search', words.searchHint)}
    ${select('outcome', outcomeOptions)}
    ${select(
      'effect',
      effects.map((each) => option('effect', each, words.effects[each])),
    )}
    ${input('since', '12h, 7d')}
    ${input('until', 'YYYY-MM-DD')}
    ${([...WITHOUT_A_FIELD, 'span', 'zone'] as const).map((name) => markup`<input type="hidden" name="${name}" value="${query[name]}">`)}
    <button id="field-submit" class="button primary">${words.search}</button>
    ${isFiltered(query) && markup`<a class="button" href="${linkTo({ span, zone })}">${words.clear}</a>`}
    ${chips}
  </form>
  <noscript><p class="muted">${words.noScripts}</p></noscript>`;
}
