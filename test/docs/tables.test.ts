import { expect, it } from "vitest";
import { FRAMEWORKS } from "../../packages/routes/src/frameworks.js";
import { RUNNERS } from "../../packages/tables/src/runners/runners.js";
import { REPO_ROOT } from "../support/cli.js";
import { PAGES } from "./pages.js";

const PAGE = "docs/reference/checks.md";

const TABLES = [
  [
    ["Framework", "Language", "Fields are read from"],
    ...FRAMEWORKS.filter(({ load }) => load).map(({ name, language, fields = "—" }) => [name, language, fields]),
  ],
  [
    ["Runner", "Files", "Order", "One version twice", "A new version below the latest"],
    ...RUNNERS.map(({ id, naming, order, sameVersion, olderVersion }) => [
      `\`${id}\``,
      naming.replaceAll(/\S+\.sql/g, "`$&`"),
      order,
      sameVersion,
      olderVersion,
    ]),
  ],
];

it("the tables of frameworks and runners are the code's lists", async () => {
  let text = PAGES[PAGE];
  for (const [head, ...rows] of TABLES) {
    const table = new RegExp(`^\\| ${head[0]} +\\|.*\\n(\\|.*\\n)+`, "m");
    expect(text).toMatch(table);
    text = text.replace(table, () => formatTable(head, rows));
  }
  await expect(text).toMatchFileSnapshot(REPO_ROOT + PAGE);
});

/** Padded as the formatter would. */
function formatTable(head, rows) {
  const widths = head.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)));
  return [head, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`)
    .join("");
}
