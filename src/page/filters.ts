import { DECISIONS, EFFECTS, FILTER_NAMES, type FilterName } from '../audit/filters.ts';
import { markup, type Markup } from './html.ts';
import { linkTo, type PageQuery } from './query.ts';

export function renderFilters(query: PageQuery): Markup {
  const isFiltered = FILTER_NAMES.some((name) => query[name]);
  const input = (name: FilterName, label: string, example = '') =>
    markup`<label>${label}<input name="${name}" value="${query[name]}" placeholder="${example}" spellcheck="false"></label>`;
  const select = (name: FilterName, label: string, choices: readonly string[]) =>
    markup`<label>${label}<select name="${name}">
      <option value="">any</option>
      ${choices.map((choice) => markup`<option${choice === query[name] && ' selected'}>${choice}</option>`)}
    </select></label>`;

  return markup`<form role="search">
    ${select('decision', 'Decision', DECISIONS)}
    ${select('effect', 'Effect', EFFECTS)}
    ${input('operation', 'Operation', 'ecs Delete*')}
    ${input('agent', 'Agent')}
    ${input('session', 'Chat session')}
    ${input('since', 'Since', '12h, 7d')}
    ${input('until', 'Until', 'YYYY-MM-DD')}
    <input type="hidden" name="span" value="${query.span}">
    <button class="button primary">Filter</button>
    ${isFiltered && markup`<a class="button" href="${linkTo({ span: query.span })}#history">Clear</a>`}
  </form>
  <noscript><p class="muted">The filters need scripts, which this Control UI does not allow its tabs.</p></noscript>`;
}
