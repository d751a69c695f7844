/** A surrounding page may send a theme, whose tokens replace the variables of the same names. */
export const styles = `
:root {
  color-scheme: light dark;
  --surface: light-dark(#faf9f7, #0e1015);
  --card: light-dark(#fff, #161920);
  --text: light-dark(#403c35, #d4d4d8);
  --text-strong: light-dark(#211e1a, #f4f4f5);
  --muted: light-dark(#6e6960, #9a9aa3);
  --border: light-dark(#e8e4dc, #262a35);
  --accent: light-dark(#bd4531, #ff5c5c);
  --ok: light-dark(#15803d, #22c55e);
  --warn: light-dark(#b45309, #f59e0b);
  --danger: light-dark(#b91c1c, #f87171);
  --info: light-dark(#1d5fd1, #6aa7ff);
  --font-body: system-ui, sans-serif;
  --font-mono: ui-monospace, Menlo, Consolas, monospace;
  --wash: color-mix(in srgb, var(--text) 5%, transparent);
}

* { box-sizing: border-box; }
body { margin: 0; background: var(--surface); color: var(--text); font: 13.5px/1.5 var(--font-body); }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 20px; max-width: 1280px; margin: auto; padding: 20px 24px; }
h1, h2, p, ul, dl, dd, pre { margin: 0; padding: 0; overflow-wrap: anywhere; }
h1, h2, strong { color: var(--text-strong); font-weight: 600; }
h1 { font-size: 20px; letter-spacing: -0.01em; }
h2 { margin-bottom: 8px; font-size: 14px; }
ul { list-style: none; }
a { color: var(--accent); }
code { font: 12.5px/1.5 var(--font-mono); }
pre { max-height: 240px; padding: 8px 10px; overflow: auto; border-radius: 6px; background: var(--wash); white-space: pre-wrap; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }

.muted { color: var(--muted); }
.bar { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 4px 16px; }
.card { padding: 14px 16px; border: 1px solid var(--border); border-radius: 10px; background: var(--card); }
.empty { display: grid; place-items: center; min-height: 96px; color: var(--muted); }
.problem { border-color: var(--danger); color: var(--danger); }
.button, input, select { height: 32px; padding: 0 10px; border: 1px solid var(--border); border-radius: 7px; background: var(--card); color: var(--text-strong); font: 13px var(--font-body); }
.button { display: inline-flex; align-items: center; padding: 0 14px; text-decoration: none; cursor: pointer; }
.button:hover { border-color: var(--muted); }
.primary { border-color: transparent; background: var(--text-strong); color: var(--surface); font-weight: 600; }
header { display: grid; grid-template-columns: minmax(0, 1fr) auto auto; align-items: center; gap: 0 12px; }

.notice { border-color: var(--warn); background: color-mix(in srgb, var(--warn) 10%, var(--card)); color: var(--text-strong); font-weight: 500; }
.lines { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 1px; }

.allowed { --tone: var(--ok); --fill: light-dark(#8fcfa9, #2b7a52); }
.approved { --tone: var(--info); --fill: #4f8fee; }
.rejected { --tone: var(--danger); --fill: #e5484d; }
.blocked { --tone: var(--danger); --fill: light-dark(#8c1d26, #a3333c); }
.expired { --tone: var(--muted); --fill: light-dark(#8b8680, #8d8d97); }
.cancelled { --tone: var(--muted); --fill: light-dark(#cbc6be, #4d505c); }
.waiting, .asked { --tone: var(--warn); --fill: #f2a91e; }
.would-ask { --tone: light-dark(#7c3aed, #b99aff); --fill: #a98bf5; }
.would-deny { --tone: light-dark(#be185d, #f583b7); --fill: #db4d94; }
.write, .unknown, .warning, .running { --tone: var(--warn); }
.destructive, .secret, .failed { --tone: var(--danger); }
.read, .succeeded, .not-run { --tone: var(--muted); }
.badge { padding: 0 9px; border-radius: 99px; background: color-mix(in srgb, var(--tone) 14%, transparent); color: var(--tone); font-size: 12px; font-weight: 600; line-height: 21px; white-space: nowrap; }
.run { color: var(--tone); font-size: 12.5px; }
.run.failed { font-weight: 600; }
.tag { margin-left: 2px; padding: 1px 6px; border: 1px solid color-mix(in srgb, var(--tone) 35%, transparent); border-radius: 5px; color: var(--tone); font-size: 11.5px; white-space: nowrap; }
.target { margin-right: 4px; color: var(--text-strong); }

.requests, .operations { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
.request { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 12px 24px; border-left: 3px solid var(--warn); }
.request > .lines { gap: 8px; }
.request pre { max-height: 120px; }
#later summary { padding: 8px 0; }
.request dl { grid-template-columns: auto minmax(0, 1fr); padding: 6px 0 0; }
.request dd:first-of-type { color: var(--text-strong); }
.copied::after { display: inline-block; width: 100%; color: var(--ok); content: attr(data-copied); }
.expiry { color: var(--warn); font-weight: 600; font-variant-numeric: tabular-nums; }

.legend { display: flex; flex-wrap: wrap; gap: 0 16px; }
.legend a { color: var(--muted); text-decoration: none; }
.legend a:hover { color: var(--text-strong); }
.legend a::before { display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 2px; background: var(--fill); content: ''; }
.legend strong { font-size: 16px; }
.spans { display: flex; padding: 2px; border-radius: 7px; background: var(--wash); font-size: 12px; }
.spans a { padding: 2px 9px; border-radius: 5px; color: var(--muted); text-decoration: none; }
.spans [aria-current='true'] { background: var(--card); color: var(--text-strong); box-shadow: 0 0 0 1px var(--border); }
svg { display: block; margin-top: 10px; }
svg rect { fill: var(--fill); }
svg line { stroke: var(--border); }
svg text { fill: var(--muted); font-size: 11px; }

form { display: flex; flex-wrap: wrap; align-items: end; gap: 8px; margin-bottom: 10px; }
label { display: grid; flex: 1 1 130px; gap: 2px; color: var(--muted); font-size: 12px; }
label > * { width: 100%; }
.search { flex: 8 1 280px; }
.chip { max-width: 100%; height: auto; min-height: 32px; border-radius: 16px; overflow-wrap: anywhere; }

/* A short list must not pull the filters away from where they were. */
#history { min-height: calc(100vh - 20px); }
#count, #history .notice { margin-bottom: 6px; }
#history nav { margin-top: 12px; }
.calls { padding: 0; overflow: hidden; }
.row { display: grid; grid-template-columns: 152px minmax(0, 5fr) 168px minmax(0, 3fr) 8px; align-items: baseline; gap: 4px 14px; padding: 8px 16px; overflow-wrap: anywhere; }
.columns { color: var(--muted); font-size: 12px; }
.outcome { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 8px; }
.people > :empty { display: none; }
time { font-variant-numeric: tabular-nums; white-space: nowrap; }
summary { cursor: pointer; }
.call { border-top: 1px solid var(--border); }
summary.row::-webkit-details-marker { display: none; }
summary.row::after { width: 7px; height: 7px; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg; content: ''; }
summary.row:hover, [open] > .row { background: var(--wash); }
[open] > .row::after { rotate: 45deg; }
dl { display: grid; grid-template-columns: 152px minmax(0, 1fr); align-items: baseline; gap: 6px 14px; padding: 12px 16px 14px; }
dt { color: var(--muted); }

@media (max-width: 820px) {
  main { padding: 16px 12px; }
  header { grid-template-columns: minmax(0, 1fr) auto; }
  header p { grid-area: 2 / 1 / 3 / 3; font-size: 12px; }
  .columns, summary.row::after { display: none; }
  .columns + .call { border: 0; }
  .row { grid-template-columns: auto minmax(0, 1fr); padding: 10px 12px; }
  .outcome { grid-area: 1 / 2; justify-content: end; }
  .what, .people { grid-column: 1 / -1; }
  .request, .call dl { grid-template-columns: minmax(0, 1fr); }
  .call dl { gap: 0; padding: 4px 12px 12px; }
  .call dt { margin-top: 8px; font-size: 12px; }
  /* A phone zooms in on smaller text in a field. */
  .button, input, select { height: 38px; font-size: 16px; }
  .button { font-size: 14px; }
}
`;
