import { expect, test } from "vitest";
import { listCellPaths } from "./path-cell.js";

test.each([
  ["src/a.js", ["src/a.js"]],
  ["`src/a.js`, `src/b.js`", ["src/a.js", "src/b.js"]],
  ["`src/a.js` (new, exports `add`)", ["src/a.js"]],
  ["[src/a.js](../../src/a.js)", ["src/a.js"]],
  ["**src/a.js** — the routes", ["src/a.js"]],
  ["src/a.js:12-14 and Makefile", ["src/a.js", "Makefile"]],
  ["db/001.{up,down}.sql", ["db/001.up.sql", "db/001.down.sql"]],
  ["app/(shop)/[id]/page.tsx", ["app/(shop)/[id]/page.tsx"]],
  ["docs/user guide.md", ["docs/user guide.md"]],
  ["src/__init__.py", ["src/__init__.py"]],
  ["the database layer", []],
  ["database", []],
  ["(none)", []],
])("%s", (cell, paths) => expect(listCellPaths(cell)).toEqual(paths));
