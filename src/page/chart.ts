import { formatLocalTime } from '../audit/describe.ts';
import { DECISIONS } from '../audit/filters.ts';
import { countDecisions, type Period } from '../audit/history.ts';
import { markup, type Markup } from './html.ts';
import { linkTo, type PageQuery } from './query.ts';

const HOUR_MS = 3_600_000;
const TOP = 18;
const BASELINE = 112;
// One denial among thousands of reads must still be seen.
const MIN_HEIGHT = 2;

const SPANS = [
  { name: '24h', label: '24 hours', unit: 'hour', bars: 24, labelEvery: 4 },
  { name: '7d', label: '7 days', unit: 'day', bars: 7, labelEvery: 1 },
  { name: '30d', label: '30 days', unit: 'day', bars: 30, labelEvery: 5 },
] as const;

type Span = (typeof SPANS)[number];
type Bar = ReturnType<typeof countDecisions>[number];

/** Stacked bars of all decisions, whatever the history's filters are. */
export function renderChart(directory: string, query: PageQuery): Markup {
  const span = SPANS.find(({ name }) => name === query.span) ?? SPANS[0];
  const bars = countDecisions(directory, listPeriods(span));
  const peak = Math.max(...bars.map((bar) => bar.allow + bar.ask + bar.deny));
  const scale = peak === 0 ? `No calls in the last ${span.label}` : `Busiest ${span.unit}: ${formatCount(peak)}`;
  const legend = DECISIONS.map((decision) => {
    const total = bars.reduce((sum, bar) => sum + bar[decision], 0);
    return markup`<li class="${decision}"><strong>${formatCount(total)}</strong> ${decision}</li>`;
  });
  const links = SPANS.map(
    ({ name, label }) =>
      markup`<a href="${linkTo(query, { span: name })}" aria-current="${String(name === span.name)}">${label}</a>`,
  );

  return markup`<div class="card">
    <div class="bar"><ul class="legend">${legend}</ul><nav class="spans" aria-label="Span of the chart">${links}</nav></div>
    <svg width="100%" height="${BASELINE + 18}" role="img" aria-label="Decisions each ${span.unit}. ${scale}.">
      <text x="0" y="10">${scale}</text>
      <line x1="0" x2="100%" y1="${BASELINE + 0.5}" y2="${BASELINE + 0.5}"/>
      ${bars.map((bar, index) => renderBar(bar, index, span, peak))}
    </svg>
  </div>`;
}

// Whole hours or days on the local clock, ending with the current one.
function listPeriods({ unit, bars }: Span): Period[] {
  const now = Date.now();
  const edge = (offset: number) => {
    const date = new Date(now);
    return unit === 'hour'
      ? date.setMinutes(0, 0, 0) + offset * HOUR_MS
      : new Date(date.getFullYear(), date.getMonth(), date.getDate() + offset).getTime();
  };

  return Array.from({ length: bars }, (_, index) => ({ since: edge(index - bars + 1), until: edge(index - bars + 2) }));
}

function renderBar(bar: Bar, index: number, span: Span, peak: number): Markup {
  const at = (share: number) => `${(((index + share) * 100) / span.bars).toFixed(2)}%`;
  const width = `${(72 / span.bars).toFixed(2)}%`;
  const time = formatLocalTime(bar.since);
  const label = span.unit === 'hour' ? time.slice(11, 16) : time.slice(5, 10);
  const hasLabel = index % span.labelEvery === Math.floor(span.labelEvery / 2);

  let top = BASELINE;
  const segments = DECISIONS.filter((decision) => bar[decision] > 0).map((decision) => {
    const height = Math.max(Math.round((bar[decision] / peak) * (BASELINE - TOP)), MIN_HEIGHT);
    top -= height;
    return markup`<rect class="${decision}" x="${at(0.14)}" y="${top}" width="${width}" height="${height}"/>`;
  });
  return markup`<g>
    <title>${label}: ${DECISIONS.map((decision) => `${bar[decision]} ${decision}`).join(', ')}</title>
    ${segments}
    ${hasLabel && markup`<text x="${at(0.5)}" y="${BASELINE + 16}" text-anchor="middle">${label}</text>`}
  </g>`;
}

function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
