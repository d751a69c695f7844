import type { WaitingRequest } from '../approval/types.ts';
import { findLoss } from '../audit/store/loss.ts';
import { formatTime } from '../audit/time.ts';
import { toReason } from '../model/fault.ts';
import { say } from '../model/reason.ts';
import type { Settings } from '../settings/schema.ts';
import { renderChart } from './chart.ts';
import { renderFilters } from './filters.ts';
import { renderHistory } from './history.ts';
import { Markup, markup, type Content } from './html.ts';
import { linkTo, type View } from './query.ts';
import { script } from './script.ts';
import { styles } from './styles.ts';
import { renderWaiting } from './waiting.ts';

/** What a host gives the page, afresh for each request. */
export type PageSource = {
  directory: string;
  settings: Pick<Settings, 'enabled' | 'mode' | 'language'>;
  settingsError?: string;
  waiting: WaitingRequest[];
  /** The type of the message in which the surrounding page sends its theme. */
  themeMessage?: string;
  warn(message: string): void;
};

export function renderDocument(source: PageSource, view: View): string {
  const { query, words, zone } = view;
  return markup`<!doctype html>
<html lang="${words.tag}" data-address="${linkTo(query)}" data-theme-message="${source.themeMessage}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Cloud HITL</title>
  <style>${new Markup(styles)}</style>
</head>
<body>
<main>
  <header>
    <h1>${words.title}</h1>
    <p class="muted">${words.asOf(formatTime(Date.now(), zone), zone)}</p>
    <a class="button" href="${linkTo(query)}">${words.refresh}</a>
  </header>
  ${renderNotices(source, view)}
  <section id="waiting">
    <h2>${words.waiting}</h2>
    ${renderWaiting(source.waiting, view)}
  </section>
  <section id="chart">
    <h2>${words.chart}</h2>
    ${orProblem(view, () => renderChart(source.directory, view))}
  </section>
  <section id="history">
    <h2>${words.history}</h2>
    ${renderFilters(view)}
    ${orProblem(view, () => renderHistory(source, view))}
  </section>
</main>
<script>${new Markup(script)}</script>
</body>
</html>`.text;
}

function renderNotices({ directory, settings, settingsError }: PageSource, { words }: View): Content {
  const loss = findLoss(directory);
  const notices = [
    settingsError && words.badSettings + settingsError,
    settings.enabled ? settings.mode === 'observe' && words.observing : words.switchedOff,
    loss && say(loss, words.language),
  ];
  return notices.map((text) => text && markup`<p class="card notice" role="status">${text}</p>`);
}

// A store that cannot be read must not hide what is waiting, nor a mistyped filter the form that mends it.
function orProblem({ words }: View, render: () => Markup): Markup {
  try {
    return render();
  } catch (error) {
    return markup`<p class="card problem" role="alert">${say(toReason(error), words.language)}</p>`;
  }
}
