import type { WaitingRequest } from '../approval/types.ts';
import { formatLocalTime, localTimeZone } from '../audit/describe.ts';
import { renderChart } from './chart.ts';
import { renderFilters } from './filters.ts';
import { renderHistory } from './history.ts';
import { Markup, markup } from './html.ts';
import { linkTo, readQuery } from './query.ts';
import { script } from './script.ts';
import { styles } from './styles.ts';
import { renderWaiting } from './waiting.ts';

export type PageSource = { directory: string; listWaiting(): WaitingRequest[] };

export function renderDocument(source: PageSource, parameters: URLSearchParams): string {
  const query = readQuery(parameters);
  return markup`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Cloud HITL</title>
  <style>${new Markup(styles)}</style>
  <script>${new Markup(script)}</script>
</head>
<body>
<main>
  <header class="bar">
    <h1>Cloud commands</h1>
    <p class="muted">
      As of ${formatLocalTime(Date.now())} (${localTimeZone()})
      <a class="button" href="${linkTo(query)}">Refresh</a>
    </p>
  </header>
  <div class="overview">
    <section id="waiting">
      <h2>Waiting for a person</h2>
      ${orProblem(() => renderWaiting(source.listWaiting()))}
    </section>
    <section id="chart">
      <h2>Decisions</h2>
      ${orProblem(() => renderChart(source.directory, query))}
    </section>
  </div>
  <section id="history">
    <h2>History</h2>
    ${renderFilters(query)}
    ${orProblem(() => renderHistory(source.directory, query))}
  </section>
</main>
</body>
</html>`.text;
}

// A store that cannot be read must not hide what is waiting, nor a mistyped filter the form that mends it.
function orProblem(render: () => Markup): Markup {
  try {
    return render();
  } catch (error) {
    return markup`<p class="card problem" role="alert">${(error as Error).message}</p>`;
  }
}
