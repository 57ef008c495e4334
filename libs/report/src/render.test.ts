import fc from "fast-check";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, it } from "vitest";
import { placeReport } from "./pull-request/place-report.js";
import { renderHtml } from "./render-html.js";
import { renderMarkdown } from "./render-markdown.js";
import { createSection } from "./report.js";

const reportOf = (rows, more = {}) => ({
  kind: "report",
  name: "ferry",
  title: "Ferry",
  verdict: "fix",
  tone: "bad",
  summary: ["1 proven."],
  sections: createSection("rows", "Rows", ["Id", "Text"], rows),
  phases: [],
  criteria: [],
  ...more,
});
const parse = (text) => unified().use(remarkParse).use(remarkGfm).parse(text);
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const PIECES = "| \\ ` * ** _ < > <b> <!-- --> [a](b) ![c](d) # & &amp; ~~ $ a b @ #1 www.a.bc a@b.cd \n".split(" ");

it("keeps any text in its cell, as text", () => {
  const texts = fc.array(fc.constantFrom(...PIECES, " "), { maxLength: 10 }).map((pieces) => pieces.join(""));
  const bare = (text) => text.replaceAll(/[\s`*]/g, "");
  fc.assert(
    fc.property(texts, (text) => {
      const table = parse(renderMarkdown(reportOf([{ tone: "plain", cells: ["X1", text] }]))).children.at(-1);
      expect(table.children.map((row) => row.children.length)).toEqual([2, 2]);
      const nodes = flatten(table.children[1].children[1]);
      expect(nodes.filter(({ type }) => !["tableCell", "text", "inlineCode", "strong"].includes(type))).toEqual([]);
      expect(bare(nodes.map(({ value = "" }) => value).join(""))).toBe(bare(text));
    }),
    { seed: 18, numRuns: 400 },
  );
});

it("neither pings nor closes, and masks credentials", () => {
  const text = renderMarkdown(
    reportOf([{ tone: "plain", cells: ["D1", "Fixes #12 for @crew at https://u:hunter2pass@h/a"] }]),
  );
  expect(text).toContain("Fixes `#12` for `@crew` at `https://");
  expect(text).not.toContain("hunter2pass");
});

it("cuts the least urgent rows to fit a pull request, and says how many", () => {
  const rows = Array.from({ length: 3000 }, (_, n) => ({
    tone: n === 2999 ? "bad" : "good",
    cells: [`P${n}`, "ü".repeat(900)],
  }));
  const text = renderMarkdown(reportOf(rows));
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(50_000);
  expect(text).toMatch(/\| ✗ P2999 .*\n\| ✓ P0 /);
  const shown = text.match(/^\| [✓✗]/gm).length;
  expect(text).toContain(`And ${3000 - shown} more`);
});

it("writes a page in which no user's text is markup", () => {
  const attack = '</title><script>alert(1)</script><img src="//x">';
  const html = renderHtml(
    reportOf([{ tone: "bad", cells: [attack, attack] }], {
      title: attack,
      summary: [attack],
      phases: [{ name: attack, rounds: [{ label: attack, tone: "bad" }] }],
      criteria: [{ id: attack, tests: [{ title: attack, outcome: "passed" }] }],
    }),
  );
  expect(html).not.toMatch(/<(script|img)/);
  expect(html.match(/&#x3C;script>alert/g)).toHaveLength(9);
});

it("replaces its own part of a description, and keeps what people wrote around it and in it", () => {
  const first = placeReport("", "# Ferry\n\n| a |\n| b |\n");
  const edited = `Look here.\r\n\r\n${first.replace("| b |", "| b | agreed").replaceAll("\n", "\r\n")}\r\nThanks`;
  const second = placeReport(edited, "# Ferry\n\n| c |\n");
  expect(second).toMatch(/^Look here\.\r\n\r\n<!-- gatewright report -->\n\n# Ferry\n\n\| c \|\n/);
  expect(second).toMatch(/earlier report:\n\n\| b \| agreed\r\nThanks$/);
  expect(second).not.toContain("| a |");
  expect(placeReport(second, "# Ferry\n\n| c |\n")).toBe(second);
});
