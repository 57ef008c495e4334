export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1c2127; --faint: #59626d; --line: #d5dae0; --code: #eef1f4;
  --bad: #b3261e; --open: #855a00; --good: #17702f; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171b; --text: #e4e8ec; --faint: #9ba5b0; --line: #394049; --code: #242a31;
    --bad: #ff8a80; --open: #e8b84a; --good: #66cf83; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 66rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; margin: 0 0 .75rem; }
h2 { font-size: 1.1rem; margin: 2rem 0 .5rem; }
ul { padding-left: 1.2rem; }
code { background: var(--code); border-radius: 4px; padding: 0 .25em; font-size: .9em; }
.bad { --tone: var(--bad); } .open { --tone: var(--open); } .good { --tone: var(--good); } .plain { --tone: var(--text); }
.verdict { color: var(--tone); border: 2px solid; border-radius: 8px; padding: .5rem .9rem; font-size: 1.2rem; }
.phases { display: flex; flex-wrap: wrap; gap: 1rem 0; list-style: none; padding: 0; margin: 1.75rem 0 0; }
.phases li { position: relative; flex: 1 0 8rem; border-top: 2px solid var(--line); padding: .6rem .75rem 0 0; }
.phases li::before { content: ""; position: absolute; top: -6px; width: 10px; height: 10px; border-radius: 50%;
  background: var(--faint); }
.round { display: table; margin-top: .3rem; padding: 0 .55rem; color: var(--tone); border: 1px solid; border-radius: 1rem;
  font-size: .85rem; }
table { width: 100%; border-collapse: collapse; margin-bottom: 1rem; }
th, td { text-align: left; vertical-align: top; padding: .4rem .75rem .4rem 0; border-bottom: 1px solid var(--line); }
thead th { color: var(--faint); font-size: .8rem; white-space: nowrap; }
td[data-label] { overflow-wrap: break-word; max-width: 26rem; }
td[data-label]:first-child { color: var(--tone); font-weight: 600; min-width: 6rem; }
.grid { width: auto; }
.grid tbody th { font-weight: 400; }
.grid td, .grid th[scope=col] { width: 3.2rem; padding: .4rem 0; text-align: center; color: var(--tone, var(--faint));
  border-left: 1px solid var(--line); }
@media (max-width: 44rem) {
  table:not(.grid), table:not(.grid) :is(tbody, tr, td) { display: block; }
  table:not(.grid) thead, table:not(.grid) td:empty { display: none; }
  table:not(.grid) tr { border-bottom: 1px solid var(--line); padding: .5rem 0; }
  td[data-label] { border: 0; padding: 0; max-width: none; overflow-wrap: anywhere; }
  td[data-label]:not(:first-child)::before { content: attr(data-label) ": "; color: var(--faint); }
  .grid td, .grid th[scope=col] { width: 1.6rem; min-width: 1.6rem; }
  .grid th[scope=col] span { writing-mode: vertical-rl; }
}
`;
