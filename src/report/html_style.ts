export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1b1f24; --soft: #57606a; --rule: #d4d9df; --well: #f4f6f8;
  --good: #16702f; --bad: #b91c26; --warn: #845800; --info: #0a5cc2; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #11151b; --ink: #e4e9ef; --soft: #9aa5b1; --rule: #333b45; --well: #1a2029;
    --good: #56d176; --bad: #ff8780; --warn: #e6b54a; --info: #77b4ff; }
}
body { margin: 0 auto; max-width: 62rem; padding: 1.5rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 0; font-size: 1.15rem; }
h3 { margin: 0; font-size: 1rem; }
p { margin: .3rem 0; }
section { margin-top: 1.5rem; padding-top: 1rem; border-top: 1px solid var(--rule); }
article { margin: 1rem 0; padding: .2rem 0 .2rem .9rem; border-left: 3px solid var(--tone); break-inside: avoid; }
table { margin: .8rem 0; border-collapse: collapse; }
th, td { padding: .2rem 1.5rem .2rem 0; text-align: left; vertical-align: top; border-bottom: 1px solid var(--rule); overflow-wrap: break-word; }
th, dt, footer, .soft { color: var(--soft); font-weight: normal; }
code, pre { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: .5rem 0; padding: .5rem .7rem; background: var(--well); border-radius: 4px; white-space: pre-wrap; }
mark { background: none; color: var(--tone); font-weight: bold; text-decoration: underline 2px; text-underline-offset: 3px; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .1rem .8rem; margin: .3rem 0; }
dd { margin: 0; }
summary { cursor: pointer; }
details { margin: .4rem 0; }
details details { margin-left: 1.2rem; }
footer { margin-top: 2rem; font-size: 13px; }
b { color: var(--tone, inherit); }
.pass, .passed { --tone: var(--good); }
.fail, .failed, .error { --tone: var(--bad); }
.warning, .not-verified { --tone: var(--warn); }
.note { --tone: var(--info); }
.not-offered { --tone: var(--soft); }
@media print { body { max-width: none; padding: 0; } details:not([open]) { display: none; } }
`;
