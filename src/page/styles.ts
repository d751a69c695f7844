/** The variables have the names of the Control UI's theme tokens, which replace them inside the tab. */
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
header .button { margin-left: 8px; }

.allow { --tone: var(--ok); }
.ask, .write, .unknown, .warning { --tone: var(--warn); }
.deny, .destructive, .secret { --tone: var(--danger); }
.read { --tone: var(--muted); }
.badge { display: inline-block; width: 54px; border-radius: 99px; background: color-mix(in srgb, var(--tone) 14%, transparent); color: var(--tone); font-size: 12px; font-weight: 600; line-height: 21px; text-align: center; }
.tag { margin-left: 4px; padding: 1px 6px; border: 1px solid color-mix(in srgb, var(--tone) 35%, transparent); border-radius: 5px; color: var(--tone); font-size: 11.5px; white-space: nowrap; }

.overview { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 20px; }
.overview section { display: flex; flex-direction: column; }
#waiting > :last-child { flex: 1; }
.requests { display: grid; gap: 8px; max-height: 420px; overflow: auto; }
.request { display: grid; gap: 4px; align-content: space-between; border-left: 3px solid var(--warn); }
.expiry { color: var(--warn); font-variant-numeric: tabular-nums; }

/* The themes' text colours are too alike to tell bars apart. */
#chart .allow { --tone: light-dark(#8fcfa9, #2b7a52); }
#chart .ask { --tone: #f2a91e; }
#chart .deny { --tone: #dc3b3b; }
.legend { display: flex; gap: 16px; color: var(--muted); }
.legend li::before { display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 2px; background: var(--tone); content: ''; }
.legend strong { font-size: 16px; }
.spans { display: flex; padding: 2px; border-radius: 7px; background: var(--wash); font-size: 12px; }
.spans a { padding: 2px 9px; border-radius: 5px; color: var(--muted); text-decoration: none; }
.spans [aria-current='true'] { background: var(--card); color: var(--text-strong); box-shadow: 0 0 0 1px var(--border); }
svg { display: block; margin-top: 10px; }
svg rect { fill: var(--tone); }
svg line { stroke: var(--border); }
svg text { fill: var(--muted); font-size: 11px; }

form { display: flex; flex-wrap: wrap; align-items: end; gap: 8px; margin-bottom: 12px; }
label { display: grid; flex: 1 1 104px; gap: 2px; color: var(--muted); font-size: 12px; }
label > * { width: 100%; }
label:has([name='operation'], [name='session']) { flex-grow: 3; }

.calls { padding: 0; overflow: hidden; }
.calls + nav, .empty + nav { margin-top: 12px; }
.row { display: grid; grid-template-columns: 150px 60px minmax(0, 5fr) minmax(0, 1fr) minmax(0, 3fr) 8px; align-items: center; gap: 2px 14px; padding: 8px 16px; overflow-wrap: anywhere; }
.columns { color: var(--muted); font-size: 12px; }
time { font-variant-numeric: tabular-nums; white-space: nowrap; }
details { border-top: 1px solid var(--border); }
summary { cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::after { width: 7px; height: 7px; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg; content: ''; }
summary:hover, [open] summary { background: var(--wash); }
[open] summary::after { rotate: 45deg; }
dl { display: grid; grid-template-columns: 150px minmax(0, 1fr); align-items: baseline; gap: 6px 14px; padding: 12px 16px 14px; }
dt { color: var(--muted); }
.operation + .operation { margin-top: 8px; }

@media (max-width: 720px) {
  main { padding: 16px 12px; }
  .columns, summary::after { display: none; }
  .row { grid-template-columns: minmax(0, 1fr) auto; }
  .row > :nth-child(2) { justify-self: end; }
  .row > :nth-child(3) { grid-column: 1 / -1; }
  dl { grid-template-columns: minmax(0, 1fr); }
}
`;
