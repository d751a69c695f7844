import { outcomes } from '../audit/calls/outcome.ts';
import { countOutcomes, type Period } from '../audit/history.ts';
import { formatTime, fromWallClock, toWallClock } from '../audit/time.ts';
import { markup, type Markup } from './html.ts';
import { linkTo, type View } from './query.ts';

const UNIT_MS = { hour: 3_600_000, day: 86_400_000 };
const TOP = 18;
const BASELINE = 92;
// One denial among thousands of reads must still be seen.
const MIN_HEIGHT = 2;

const SPANS = [
  { name: '24h', unit: 'hour', bars: 24, labelEvery: 4 },
  { name: '7d', unit: 'day', bars: 7, labelEvery: 1 },
  { name: '30d', unit: 'day', bars: 30, labelEvery: 5 },
] as const;

type Span = (typeof SPANS)[number];
type Bar = ReturnType<typeof countOutcomes>[number];

/** Stacked bars of all outcomes, whatever the history's filters are. Each total leads to the calls that it counts. */
export function renderChart(directory: string, view: View): Markup {
  const { query, words, zone } = view;
  const span = SPANS.find(({ name }) => name === query.span) ?? SPANS[0];
  const bars = countOutcomes(directory, listPeriods(span, zone));
  const peak = Math.max(...bars.map((bar) => outcomes.reduce((sum, outcome) => sum + bar[outcome], 0)));
  const scale =
    peak === 0 ? words.noCallsIn(words.spans[span.name]) : words.busiest[span.unit] + words.colon + formatCount(peak);
  const since = formatTime(bars[0]!.since, zone).slice(0, 16);
  const legend = outcomes.map((outcome) => {
    const total = bars.reduce((sum, bar) => sum + bar[outcome], 0);
    const link = linkTo({ span: query.span, zone: query.zone }, { outcome, since });
    return (
      total > 0 &&
      markup`<li class="${outcome}"><a href="${link}"><strong>${formatCount(total)}</strong> ${words.outcomes[outcome]}</a></li>`
    );
  });
  const links = SPANS.map(
    ({ name }) =>
      markup`<a href="${linkTo(query, { span: name })}" aria-current="${String(name === span.name)}">${words.spans[name]}</a>`,
  );

  return markup`<div class="card">
    <div class="bar"><ul class="legend">${legend}</ul><nav class="spans" aria-label="${words.spanOfChart}">${links}</nav></div>
    <svg width="100%" height="${BASELINE + 18}" role="img" aria-label="${scale}">
      <text x="0" y="10">${scale}</text>
      <line x1="0" x2="100%" y1="${BASELINE + 0.5}" y2="${BASELINE + 0.5}"/>
      ${bars.map((bar, index) => renderBar(bar, index, { span, peak }, view))}
    </svg>
  </div>`;
}

// Whole hours or days on the reader's clock, ending with the current one.
function listPeriods({ unit, bars }: Span, zone: string): Period[] {
  const now = Date.now();
  const wallClock = toWallClock(now, zone);
  const edge = (offset: number) => {
    const distance = offset * UNIT_MS[unit] - (wallClock % UNIT_MS[unit]);
    // When the clocks change, a day is longer or shorter, but an hour is not.
    return unit === 'hour' ? now + distance : fromWallClock(wallClock + distance, zone);
  };

  return Array.from({ length: bars }, (_, index) => ({ since: edge(index - bars + 1), until: edge(index - bars + 2) }));
}

function renderBar(
  bar: Bar,
  index: number,
  { span, peak }: { span: Span; peak: number },
  { words, zone }: View,
): Markup {
  const at = (share: number) => `${(((index + share) * 100) / span.bars).toFixed(2)}%`;
  const width = `${(72 / span.bars).toFixed(2)}%`;
  const time = formatTime(bar.since, zone);
  const label = span.unit === 'hour' ? time.slice(11, 16) : time.slice(5, 10);
  const hasLabel = index % span.labelEvery === Math.floor(span.labelEvery / 2);
  const present = outcomes.filter((outcome) => bar[outcome] > 0);

  let top = BASELINE;
  const segments = present.map((outcome) => {
    const height = Math.max(Math.round((bar[outcome] / peak) * (BASELINE - TOP)), MIN_HEIGHT);
    top -= height;
    return markup`<rect class="${outcome}" x="${at(0.14)}" y="${top}" width="${width}" height="${height}"/>`;
  });
  return markup`<g>
    <title>${[label, ...present.map((outcome) => `${words.outcomes[outcome]} ${bar[outcome]}`)].join(' · ')}</title>
    ${segments}
    ${hasLabel && markup`<text x="${at(0.5)}" y="${BASELINE + 16}" text-anchor="middle">${label}</text>`}
  </g>`;
}

function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}
