// A report as a Markdown syntax tree. Users' text only ever becomes text and code nodes, so no format can take it for markup.
import { maskSecrets } from "@gatewright/project";
import type { PhrasingContent, Root, RootContent, TableRow } from "mdast";
import type { Report, Row, Section, Tone } from "./report.js";

export const MARKS: Record<Tone, string> = { bad: "✗", open: "?", good: "✓", plain: "" };

const TOKEN = /`([^`]+)`|(?<![\w*])\*\*(\p{L}[\p{L} ]*:?)\*\*(?![\w*])|[^\s`]+|[\s`]/gu;
/** A host acts on a mention, an issue number or an address, unless it stands in code. */
const ACTIVE = /@\w|[#!&]\d|GH-\d|:\/\/|www\./i;

export interface Limits {
  rows: number;
  characters: number;
}

export function buildTree(report: Report, limits: Limits): Root {
  const { title, verdict, tone, summary, sections } = report;
  const write = (text: string): PhrasingContent[] => toPhrasing(text, limits.characters);
  const data = { hProperties: { className: ["verdict", tone] } };
  const children: RootContent[] = [
    { type: "heading", depth: 1, children: write(title) },
    { type: "paragraph", data, children: [{ type: "strong", children: write(`${MARKS[tone]} ${verdict}`) }] },
    {
      type: "list",
      spread: false,
      children: summary.map((line) => ({
        type: "listItem",
        spread: false,
        children: [{ type: "paragraph", children: write(line) }],
      })),
    },
    ...sections.flatMap((section) => buildSection(section, report.name, limits)),
  ];
  return { type: "root", children };
}

function buildSection({ title, columns, rows }: Section, name: string, limits: Limits): RootContent[] {
  const buildRow = ({ tone, cells }: Row): TableRow => ({
    type: "tableRow",
    data: { hProperties: { className: [tone] } },
    children: cells.map((cell, index) => ({
      type: "tableCell",
      // On a phone, each cell stands under its column's name.
      data: { hProperties: { dataLabel: columns[index] } },
      children: toPhrasing(index === 0 ? `${MARKS[tone]} ${cell}` : cell, limits.characters),
    })),
  });
  const header: TableRow = {
    type: "tableRow",
    children: columns.map((value) => ({ type: "tableCell", children: [{ type: "text", value }] })),
  };
  const rest = `And ${rows.length - limits.rows} more, in \`gatewright report ${name} --format html\`.`;
  return [
    { type: "heading", depth: 2, children: [{ type: "text", value: `${title} (${rows.length})` }] },
    { type: "table", children: [header, ...rows.slice(0, limits.rows).map(buildRow)] },
    ...(rows.length > limits.rows ? [{ type: "paragraph" as const, children: toPhrasing(rest, 400) }] : []),
  ];
}

export function cleanText(text: string): string {
  return maskSecrets(text)
    .replaceAll(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .trim();
}

function toPhrasing(given: string, limit: number): PhrasingContent[] {
  const whole = cleanText(given);
  const text = whole.length > limit ? `${whole.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…` : whole;
  const nodes: PhrasingContent[] = [];
  for (const { 0: token, 1: code, 2: bold } of text.matchAll(TOKEN)) {
    const type = code !== undefined || ACTIVE.test(token) ? "inlineCode" : "text";
    const previous = nodes.at(-1);
    if (bold !== undefined) nodes.push({ type: "strong", children: [{ type: "text", value: bold.trim() }] });
    else if (previous?.type === type) previous.value += code ?? token;
    else nodes.push({ type, value: code ?? token });
  }
  // A table cannot hold a backslash before a pipe in code.
  return nodes.map((node) =>
    node.type === "inlineCode" ? { ...node, value: node.value.replaceAll("\\|", "\\ |") } : node,
  );
}
