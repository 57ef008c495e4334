import * as z from "zod";
import { splitCells } from "../../markdown/cells.js";
import { isBlank, unescapeCell } from "../../markdown/inline.js";
import { saysNothing, tidySpaces } from "../../markdown/names.js";
import { bullets, entries, entryTextSchema } from "../../parts/entries.js";
import { integer, scalar, text, word } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import type { Part, Reading, Region, ValueOf } from "../../parts/part.js";
import { record } from "../../parts/record.js";
import { nullableSection, section } from "../../parts/section.js";
import { listTables } from "../../parts/table.js";
import { defineKind } from "../kind.js";

const iteration = {
  ...scalar(
    "1 of 3",
    () => z.strictObject({ current: z.int().min(0), limit: z.int().min(0).nullable() }),
    (raw) => {
      const [, current, limit] = /^(\d{1,6})(?: ?(?:of|\/) ?(\d{1,6}))?$/i.exec(tidySpaces(raw)) ?? [];
      return current === undefined
        ? undefined
        : { current: Number(current), limit: limit === undefined ? null : Number(limit) };
    },
  ),
  print: (value: { current: number; limit: number | null } | null): string =>
    `${value?.current}${value?.limit === null ? "" : ` of ${value?.limit}`}`,
};

/** The bullets or the table under `cumulative_issues:`, or the one issue on that line. */
const issues: Part<string[]> = {
  ...bullets,
  render: (values, context) => `cumulative_issues:\n${bullets.render(values, context)}`.trimEnd(),
  read(region) {
    const inline = label("cumulative_issues", text).read(region);
    // Bullets above the label are other state, such as `blocking_prev`.
    const below = region.blocks.flatMap((block) => (block.first === inline.line ? block.children : block));
    const own = { ...region, blocks: below.filter(({ first }) => first > inline.line) };
    const listed = readIssueTable(own) ?? bullets.read(own);
    if (/^(?:|none|\[\])$/i.test(inline.value)) return listed;
    return {
      ...listed,
      value: [inline.value, ...listed.value],
      update(next, editor, context) {
        inline.update(next[0] ?? "", editor, context);
        listed.update(next.slice(1), editor, context);
      },
    };
  },
};

const state = record({
  status: label("status", word),
  iteration: label("iteration", iteration),
  blocking: label("blocking_curr", integer),
  issues,
});
export type LoopState = ValueOf<typeof state>;

const history = entries({
  schema: entryTextSchema,
  parse: (line) => line || undefined,
  print: (line) => line,
  lines: "read",
});

export const LOOP_SECTIONS = {
  state: nullableSection("Loop State — Review ↔ Implementer", state, { pattern: /^loopstate/, when: () => false }),
  history: section("Loop History — Review ↔ Implementer", history, {
    pattern: /^loophistory/,
    // Older runs had two loops, each with a history of its own.
    repeats: true,
    optional: true,
    when: () => false,
  }),
};

export const loops = defineKind({
  summary: "The review loop under way, and how earlier ones ended. gatewright run keeps it.",
  path: /(?:^|\/)ledger\/loops\.md$/i,
  recognises: ({ title, headings }) => title === "loops" && headings.every((each) => each.startsWith("loop")),
  title: "Loops",
  body: () => LOOP_SECTIONS,
});

/** Each row is one issue, whatever its columns. A change writes them anew, as bullets. */
function readIssueTable(region: Region): Reading<string[]> | undefined {
  const [table] = listTables(region);
  if (table === undefined) return undefined;
  region.taken.add(table);
  const rows = table.rows.map((line) =>
    splitCells(region.source.lines[line] ?? "")
      .flatMap(({ source }) => (isBlank(source) ? [] : unescapeCell(source)))
      .join(" — "),
  );
  const issuesInRows = rows.filter((row) => !saysNothing(row));
  const listed = bullets.read(region);
  return {
    line: table.first,
    value: [...issuesInRows, ...listed.value],
    update(next, editor, context) {
      if (listed.value.length > 0) listed.update([], editor, context);
      editor.replace(table, bullets.render(next, context));
    },
  };
}
