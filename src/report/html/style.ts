export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1a2433; --soft: #535e6d; --rule: #d9dee5; --well: #f5f7f9;
  --accent: #1d4677; --good: #17683a; --bad: #ab2028; --warn: #7f5300; --unknown: #594a9c;
  --serif: Charter, "Iowan Old Style", Georgia, serif; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #12171e; --ink: #e4e9ef; --soft: #a3adba; --rule: #323b47; --well: #1a212b;
    --accent: #92bdf2; --good: #6bcf8e; --bad: #ff918b; --warn: #e6b85a; --unknown: #bcb0f5; }
}
.good { --tone: var(--good); }
.bad { --tone: var(--bad); }
.warn { --tone: var(--warn); }
.unknown { --tone: var(--unknown); }
.neutral { --tone: var(--soft); }

* { box-sizing: border-box; }
html { font: 15px/1.5 system-ui, sans-serif; }
body { margin: 0 auto; max-width: 64rem; padding: 2.5rem 2rem; background: var(--page); color: var(--ink);
  overflow-wrap: anywhere; }
h1, h2, .headline, section > h3 { font-family: var(--serif); font-weight: normal; line-height: 1.25; }
h1 { margin: .3rem 0 1.3rem; font-size: 2.1rem; }
h2 { margin: 0 0 .8rem; font-size: 1.45rem; }
section > h3 { margin: 0 0 .5rem; font-size: 1.2rem; }
section { margin-top: 2.6rem; }
section > h2 { padding-bottom: .4rem; border-bottom: 1px solid var(--ink); }
p { margin: .4rem 0; }
a { color: var(--accent); text-underline-offset: .15em; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
small { display: block; font-size: .87rem; font-weight: normal; }
small, dt, thead, footer, .soft { color: var(--soft); }
code, pre { font: .92em/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: .4rem 0; padding: .5rem .7rem; background: var(--well); font-size: .85rem; white-space: pre-wrap; }
mark { background: none; color: var(--tone); font-weight: bold; text-decoration: underline 2px; }
dl { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); gap: .3rem 1rem; margin: .4rem 0; }
dd { margin: 0; }
ul { margin: 0; padding-left: 1.1rem; }
dd > ul:only-child:has(> :only-child) { padding: 0; list-style: none; }
summary { padding: .15rem 0; color: var(--accent); cursor: pointer; }
section > details { margin: .4rem 0; }
details details { margin-left: 1rem; }
footer { margin-top: 3rem; padding-top: .6rem; border-top: 1px solid var(--rule); font-size: .87rem; }

header { padding-top: 1.2rem; border-top: 4px solid var(--accent); }
header > dl { gap: 0; margin-top: 1rem; grid-template-columns: 8.5rem minmax(0, 1fr); }
header > dl > * { padding: .45rem 0; border-bottom: 1px solid var(--rule); }
.eyebrow { color: var(--accent); font-size: .8rem; font-weight: 600; letter-spacing: .12em; text-transform: uppercase; }
.sign { display: inline-block; flex: none; width: 1.3em; height: 1.3em; border: 1px solid; border-radius: 50%;
  color: var(--tone); font-size: .85em; line-height: 1.2; text-align: center; }
.unknown > .sign { border-style: dashed; }
.badge { color: var(--tone); font-size: .9rem; font-weight: 600; }
.badge .sign { margin-right: .4em; }
.conclusion { display: flex; gap: 1rem; padding: 1.1rem 1.3rem; background: var(--well);
  border-left: 4px solid var(--tone); }
.conclusion > .sign { border-width: 2px; font-size: 1.6rem; line-height: 1.15; }
.conclusion p { margin: .2rem 0 0; }
.conclusion .headline { margin: 0; color: var(--tone); font-size: 1.65rem; }
.caveat { font-weight: 600; }
nav { display: flex; flex-wrap: wrap; gap: .4rem 1.5rem; margin-top: 1.1rem; font-size: .93rem; }

table { width: 100%; margin: .6rem 0; border-collapse: collapse; table-layout: fixed; }
th, td { padding: .5rem 1rem .5rem 0; border-bottom: 1px solid var(--rule); font-weight: normal; text-align: left;
  vertical-align: baseline; }
thead th { font-size: .82rem; vertical-align: bottom; }
th b, summary b { font-weight: 600; }
th summary { padding: 0; color: inherit; }
th details + small { margin-left: 1rem; }
th dl { grid-template-columns: 4.8rem minmax(0, 1fr); margin-left: 1rem; font-size: .87rem; }
.entries thead :first-child { width: 43%; }
.entries thead :nth-child(2) { width: 14%; }
.entries thead :nth-child(3) { width: 18%; }
.checks { font-size: .93rem; }
.checks thead :first-child { width: 50%; }
.targets th, .targets td { padding-block: .3rem; }
.targets thead :first-child { width: 22%; }
.targets thead :nth-child(2) { width: 40%; }
.targets thead :last-child { width: 13%; }
.targets tr > :nth-child(n + 3) { padding-right: 0; font-variant-numeric: tabular-nums; text-align: right; }
.targets a { scroll-margin-top: 30vh; }
.targets tr:has(:target) { background: var(--well); }

.chart { padding: 0; list-style: none; }
.chart li { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 4fr) 7.5rem; gap: .2rem 1rem;
  align-items: center; padding: .3rem 0; }
.chart + p { margin-top: 1rem; }
.bar { height: .8rem; background: var(--well); }
.bar span { display: block; min-width: 2px; border-top: .8rem solid var(--tone); }
.figure { color: var(--soft); font-variant-numeric: tabular-nums; text-align: right; }
.figure b { color: var(--ink); }

.faults { margin: 0; padding-left: 2.2rem; }
.fault { padding: .7rem 0 .9rem .3rem; border-bottom: 1px solid var(--rule); }
.fault::marker { color: var(--soft); font-family: var(--serif); }
.fault > p { margin: 0; }
.fault > p .soft { margin-left: .6rem; font-size: .9rem; }
.fault h3, .fault h4 { margin: .2rem 0 .5rem; font-size: 1.03rem; font-weight: 600; }
.fault > details { font-size: .93rem; }
.place { margin-top: .6rem; padding-top: .3rem; border-top: 1px dashed var(--rule); }
section > .profile { margin: 0; border-bottom: 1px solid var(--rule); }
.profile > summary { padding: .55rem 0; }
.profile > summary > .badge { float: right; width: 8.5rem; margin-left: .6rem; }
.profile > summary small { margin-left: 1rem; }

.target { margin-top: 4.5rem; padding-top: 1rem; border-top: 4px solid var(--accent); }
.target section { margin-top: 1.8rem; }
.target > dl { margin-top: .8rem; }
.target .headline { font-size: 1.3rem; }
.target .conclusion > .sign { font-size: 1.25rem; }
.back { float: right; margin: .3rem 0 0 1rem; font-size: .93rem; }
.print-only { display: none; }

@media screen and (max-width: 46rem) {
  body { padding: 1rem; }
  h1 { font-size: 1.5rem; }
  .conclusion { gap: .6rem; padding: .8rem; }
  .conclusion .headline, .conclusion > .sign { font-size: 1.25rem; }
  dl, th dl { display: block; }
  dt { margin-top: .4rem; font-size: .87rem; }
  header > dl { grid-template-columns: 5.8rem minmax(0, 1fr); display: grid; font-size: .93rem; }
  header dt { margin: 0; }
  table, tbody, tbody th { display: block; }
  thead { display: none; }
  tbody tr { display: flex; flex-wrap: wrap; gap: .15rem 1rem; padding: .6rem 0; border-bottom: 1px solid var(--rule); }
  tbody th, .targets td:nth-child(2) { width: 100%; }
  tbody th, td, .targets th, .targets td { padding: 0; border: 0; }
  td { font-size: .9rem; }
  td:not(:has(.badge))::before { content: attr(data-label) ": "; color: var(--soft); }
  .chart li { grid-template-columns: minmax(0, 1fr) auto; }
  .chart li > :first-child { grid-column: 1 / -1; }
  .figure { min-width: 5rem; }
  .faults { padding-left: 1.6rem; }
  .profile > summary > .badge { width: auto; }
  .back { float: none; display: block; margin: 0 0 .5rem; }
}

@page { margin: 16mm; }
@media print {
  html { font-size: 9pt; }
  body { max-width: none; padding: 0; }
  section { margin-top: 1.8rem; }
  h2, h3, section > p { break-after: avoid; }
  tr, .chart li, .fault, .profile > summary, .conclusion { break-inside: avoid; }
  a { color: inherit; text-decoration: none; }
  summary { color: inherit; list-style: none; }
  .profile > summary small, th details + small { margin: 0; }
  .targets th, .targets td { padding-block: .18rem; }
  nav, .back, .screen-only:not(:target), :is(.fault, #record) > details:not([open]) { display: none; }
  #record:not(:has(> p, [open])) { display: none; }
  details:not([open], .profile, th > *) > summary::after { content: " (in the report's file)"; color: var(--soft); }
  .print-only { display: block; }
}
`;
