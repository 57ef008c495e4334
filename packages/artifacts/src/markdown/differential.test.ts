// Holds our reader to remark-gfm: the same blocks on the same lines, and the same cells, unless a ruling applies.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { remark } from "remark";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import { describe, expect, it } from "vitest";
import { KIND_NAMES, newArtifact } from "../index.js";
import { SAMPLES } from "../test-support/samples.js";
import { splitRow } from "./cells.js";
import { readSource } from "./source.js";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 320);
const processor = remark().use(remarkFrontmatter).use(remarkGfm).freeze();
const splitLines = (text) => text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);

/** Each block as `type first-last`, lines counted from 1, with what else both readers know of it. */
function readOurs(text) {
  const { blocks, lines, frontmatter } = readSource(text, "", () => {});
  // A lone pipe is an empty row to both, though remark gives it a cell.
  const listCells = (line, width) =>
    line.trim() === "|" ? [""] : splitRow(line, width).cells.map(({ source }) => source);
  const describe = ({ type, first, last, column, depth, children, rows }) => {
    const place = `${type} ${first + 1}-${last + 1}`;
    if (type === "item") return [place, children.map(describe)];
    if (type === "heading") return `${place} depth ${depth}`;
    if (type !== "table") return place;
    const header = listCells(lines[first].slice(column), Number.POSITIVE_INFINITY);
    return [place, header, ...rows.map((row) => listCells(lines[row], header.length))];
  };
  return [...(frontmatter ? [`yaml ${frontmatter.first + 1}-${frontmatter.last + 1}`] : []), ...blocks.map(describe)];
}

function readTheirs(text, tree = processor.parse(text)) {
  const lines = splitLines(text);
  const slice = (from, to) => lines[from.line - 1].slice(from.column - 1, to.column - 1);
  const readCell = ({ children }) =>
    children[0] ? slice(children[0].position.start, children.at(-1).position.end) : "";
  const describe = (node) => {
    const first = node.position.start.line;
    let last = node.position.end.line;
    while (last > first && lines[last - 1].trim() === "") last -= 1;
    const place = (type) => `${type} ${first}-${last}`;
    switch (node.type) {
      case "list":
        return node.children.flatMap(describe);
      case "listItem":
        return [[place("item"), node.children.flatMap(describe)]];
      case "paragraph":
        return lines.slice(first - 1, last).map((_, offset) => `line ${first + offset}-${first + offset}`);
      case "heading":
        return `${place("heading")} depth ${node.depth}`;
      case "table":
        return [[place("table"), ...node.children.map((row) => row.children.map(readCell))]];
      case "html":
        return place(isComment(node) ? "comment" : "html");
      default:
        return place(["blockquote", "thematicBreak"].includes(node.type) ? "other" : node.type);
    }
  };
  return tree.children.flatMap(describe);
}

const isComment = ({ type, value }) => type === "html" && value.trimStart().startsWith("<!--");
const TABLE = "| a | b |\n|---|---|\n";

/** Where we differ on purpose, by the name in the manual. `applies` is asked of each block of remark's tree. */
const RULINGS = {
  "HTML tags": {
    example: `<details>\n${TABLE}`,
    ours: ["line 1-1", ["table 2-3", ["a", "b"]]],
    applies: (node) => node.type === "html" && !isComment(node),
  },
  "Link definitions and footnotes": {
    example: "[a]: /b\n",
    ours: ["line 1-1"],
    applies: ({ type }) => type === "definition" || type === "footnoteDefinition",
  },
  "A rule under text": {
    example: "Effort: medium\n---\n",
    ours: ["line 1-1", "other 2-2"],
    applies: ({ type }, own) => type === "heading" && (own.length > 2 || (own.length === 2 && own[0].includes(":"))),
  },
  "No-break spaces": {
    example: "-\u00a0a\n",
    ours: [["item 1-1", ["line 1-1"]]],
    applies: (_, own) => own.some((line) => /^[-\s*+#\d.)|]*\u00a0|\u00a0\s*(?:\||$)/.test(line)),
  },
  "Rows after a gap": {
    example: `${TABLE}\n| 1 | 2 |\n`,
    ours: [["table 1-4", ["a", "b"], ["1", "2"]]],
    applies: ({ type }, own, above) =>
      above?.type === "table" && ["paragraph", "code", "heading"].includes(type) && /^\s*\|.*\|/.test(own[0]),
  },
  "A sentence under a table": {
    example: `${TABLE}That is all.\n`,
    ours: [["table 1-3", ["a", "b"]]],
    applies: ({ type }, own) => type === "table" && own.some((line) => !line.includes("|")),
  },
  "Pipes in code or brackets": {
    example: `${TABLE}| enum(x|y) | 2 |\n`,
    ours: [["table 1-3", ["a", "b"], ["enum(x|y)", "2"]]],
    applies: ({ type, children }, own) =>
      type === "table" &&
      children.some((row, at) => row.children.length > children[0].children.length && /[`([{]|<!--/.test(own[at + 1])),
  },
  "A comment after a row": {
    example: `${TABLE}| 1 | 2 | <!-- why -->\n`,
    ours: [["table 1-3", ["a", "b"], ["1", "2"]]],
    applies: ({ type }, own) => type === "table" && own.some((line) => /\|\s*<!--.*-->\s*$/.test(line)),
  },
  Frontmatter: {
    example: "# Title\n\n---\nphase: pm\n---\n",
    ours: ["yaml 3-5", "heading 1-1 depth 1"],
    applies: ({ type, position, value }, own) =>
      type === "yaml" ? !/^\w+:/.test(value) : position.start.line <= 10 && own.some((line) => /^---+\s*$/.test(line)),
  },
};

function isRuled(parent, lines) {
  return parent.children.some((node, index) => {
    const own = lines.slice(node.position.start.line - 1, node.position.end.line);
    const above = parent.children.slice(0, index).findLast((each) => !isComment(each));
    if (Object.values(RULINGS).some(({ applies }) => applies(node, own, above))) return true;
    return ["list", "listItem", "blockquote"].includes(node.type) && isRuled(node, lines);
  });
}

function holdToRemark(documents, numRuns) {
  let compared = 0;
  const property = fc.property(documents, (text) => {
    const tree = processor.parse(text);
    if (isRuled(tree, splitLines(text))) return;
    compared += 1;
    expect(readOurs(text)).toEqual(readTheirs(text, tree));
  });
  fc.assert(property, { seed: 20, numRuns });
  // Rulings must not excuse the test from its work.
  expect(compared).toBeGreaterThan(numRuns / 2);
}

const cell = fc.constantFrom(
  ...["a", "", "—", "two words", "`code`", "**bold**", "x \\| y", "`x \\| y`", "c:\\\\", "List<T>", "é 🔴", "-", "1."],
);
const table = fc
  .tuple(fc.integer({ min: 1, max: 3 }), fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { maxLength: 4 }))
  .chain(([width, rows]) =>
    fc
      .tuple(
        fc.array(cell, { minLength: width, maxLength: width }),
        fc.constantFrom("---", "-", ":-:", "--:"),
        fc.constantFrom(
          ["| ", " | ", " |"],
          ["| ", " | ", " |"],
          ["|", "|", "|"],
          ["", " | ", " |"],
          ["| ", "\t|", ""],
        ),
      )
      .map(([header, dashes, [open, between, close]]) =>
        [header, header.map(() => dashes), ...rows].map((cells) => open + cells.join(between) + close).join("\n"),
      ),
  );
const piece = fc.oneof(
  table,
  fc.constantFrom(
    "words",
    "**Label:** value",
    "_a_ b",
    "one\ntwo\nthree\nfour",
    "2024 was",
    "#tag",
    "a | b",
    "x --> y",
  ),
  fc.constantFrom("# Title", "## Section ##", "###### Six", "####### Seven", "#", "##\tTab", "Title\n===", "Title\n--"),
  fc.constantFrom("- item", "* item", "+ **item**", "1. item", "2) item", "10. item", "-", "-   wide", "- [x] done"),
  fc.constantFrom("- a\n  - b\n    c\n- d", "1. a\n   - b\n2. c", "- a\n\n  b", "- - a", "- # a", "-\ta", "- a\nlazy"),
  fc.constantFrom(
    ...[
      "```\n# no\n```",
      "~~~js\n| a |\n|-|\n~~~",
      "````\n```\n````",
      "```\n\n- a\n ```  ",
      "```",
      "``` a`b",
      "    code",
    ],
    ...["<!-- a -->", "<!--\n# no\n\n-->", "<!--", "<!-- a --> b", "> quote", "> a\n> - b", ">", "***", "- - -", "___"],
  ),
);
const indent = fc.constantFrom("", "", "", "", "", "", "", " ", "  ", "  ", "   ", "    ", "\t");
const gap = fc.constantFrom("\n", "\n\n", "\n\n", "\n\n", "\n\n\n\n", " \n \n");
const block = fc.tuple(indent, piece, gap).map(([spaces, text, end]) => text.replaceAll(/^/gm, spaces) + end);
const saved = (documents) =>
  fc
    .tuple(fc.constantFrom("", "\uFEFF"), documents, fc.constantFrom("\n", "\n", "\r\n"), fc.boolean())
    .map(([bom, text, end, isCut]) => bom + (isCut ? text.trimEnd() : text).replaceAll("\n", end));
const generated = (size) => saved(fc.array(block, size).map((blocks) => blocks.join("")));

const ARTIFACTS = [...Object.values(SAMPLES), ...KIND_NAMES.map((kind) => newArtifact(kind))];
const slip = fc.oneof(
  fc.constantFrom(
    () => [],
    (line) => [line, line],
    (line) => [`${line}  `],
    (line) => [line.replaceAll(" ", "\t")],
    (line) => [line.replace(/^\||\|$/g, "")],
    (line) => [line.replace(" ", "")],
  ),
  indent.map((spaces) => (line) => [spaces + line]),
  piece.map((text) => (line) => [line, text]),
);
const messy = saved(
  fc
    .tuple(fc.constantFrom(...ARTIFACTS), fc.array(fc.tuple(fc.nat(), slip), { minLength: 1, maxLength: 4 }))
    .map(([text, slips]) => {
      const lines = text.split("\n");
      const body = lines.lastIndexOf("---") + 1;
      for (const [place, change] of slips) {
        const at = body + (place % (lines.length - body || 1));
        lines.splice(at, 1, ...change(lines[at] ?? ""));
      }
      return lines.join("\n");
    }),
);

describe("our outline and cells are those of remark-gfm", () => {
  it("in every sample and skeleton", () => {
    for (const text of ARTIFACTS) expect(readOurs(text)).toEqual(readTheirs(text));
  });
  it("wherever a long document is cut for the parser", () => {
    for (let filler = 26; filler < 34; filler += 1) {
      for (const end of ["    code\n\n2) item\n", "-\n    one\n    two\n", `words\n${TABLE}| 1 | 2 |\n`]) {
        const text = ` # Indented\n${"# Heading\n".repeat(filler)}${end}\nwords\n`;
        expect(readOurs(text)).toEqual(readTheirs(text));
      }
    }
  });
  it("in a run of like lines, of which the parser sees only some", () => {
    const text = `>\n${"    code\n".repeat(5)}`;
    expect(readOurs(text)).toEqual(readTheirs(text));
  });
  it("in short generated documents", () => holdToRemark(generated({ maxLength: 6 }), RUNS));
  it("in long ones", () => holdToRemark(generated({ minLength: 20, maxLength: 25 }), RUNS / 16));
  it("in artifacts with slips of the hand", () => holdToRemark(messy, RUNS / 8));
});

describe("where we differ", () => {
  const page = readFileSync(new URL("../../../../docs/editors.md", import.meta.url), "utf8");

  it.each(Object.entries(RULINGS))("%s", (name, { example, ours }) => {
    expect(readOurs(example)).toEqual(ours);
    expect(readTheirs(example)).not.toEqual(ours);
    expect(isRuled(processor.parse(example), splitLines(example))).toBe(true);
    expect(page).toContain(`| ${name} `);
  });
});
