import { excerpt } from "../../diagnostic.js";
import { type Block, flattenBlocks } from "../../markdown/blocks.js";
import { foldName, isTypoOf, splitLabel } from "../../markdown/names.js";
import { choice, type Field, integer, list, word } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import type { Part, Region, ValueOf } from "../../parts/part.js";
import { record } from "../../parts/record.js";
import { nullableSection } from "../../parts/section.js";
import { type AgentName, EFFORTS, IMPLEMENTERS, SIZES } from "../../vocabulary.js";
import { defineKind } from "../kind.js";
import { checklist, isGroupHeading, readBox } from "./checklist.js";
import { agent, areas, orNone } from "./pipeline-fields.js";

const HEADING = "KAIROS Pipeline";
const LABELS = ["Size", "Effort", "Epic", "Analysis", "Areas", "Auto-fix", "Skip", "Add"];

const line = <T>(title: string, field: Field<T>, hint?: string): Part<T> =>
  label(title, field, { optional: true, hint });
const olderLine = (title: string): Part<number | null> => label(title, integer, { optional: true, when: () => false });
const agents = (title: string): Part<AgentName[]> =>
  label(title, list(agent), { optional: true, hint: "agents, separated by commas" });

const lines = record({
  size: line("Size", choice(SIZES)),
  effort: line("Effort", choice(EFFORTS)),
  epic: line("Epic", orNone(word), "the epic's key"),
  analysis: line("Analysis", orNone(word), "the folder of an earlier analysis, under .kairos/"),
  areas: line("Areas", areas),
  autoFix: line("Auto-fix", integer),
  autoFixAfterReview: olderLine("Auto-fix after review"),
  autoFixAfterTests: olderLine("Auto-fix after tests"),
  skip: agents("Skip"),
  add: agents("Add"),
  checklist,
});
export type PipelineSection = ValueOf<typeof lines>;

const content: Part<PipelineSection> = {
  ...lines,
  read(region) {
    dropOtherSections(region);
    const reading = lines.read(region);
    reportStrayLines(region);
    reportJoinedLines(region);
    return reading;
  },
};

export const pipeline = defineKind({
  summary: "Corrections to the derived pipeline, in an issue's description. Every line is optional.",
  recognises: ({ headings, lines, fenced }) =>
    headings.some((heading) => heading.startsWith(foldName(HEADING))) || [...lines, ...fenced].some(isMarkedHeading),
  title: "",
  isGuest: true,
  mayBeEmpty: true,
  body: () => ({ pipeline: nullableSection(HEADING, content) }),
  inspect({ blocks, lines }, report) {
    for (const block of flattenBlocks(blocks)) {
      if (block.type !== "code" && block.type !== "other") continue;
      const offset = lines.slice(block.first, block.last + 1).findIndex(isMarkedHeading);
      const message = `A ${HEADING} section in ${describeEnclosure(block)} is an example, and does not apply.`;
      if (offset !== -1) report({ rule: "example-section", message }, block.first + offset);
    }
    // Plain text is no heading, but whoever typed it meant one.
    const plain = blocks.find(
      ({ type, text }) => type === "line" && /^(?:#+|h\d\. )?\s*kairos pipeline:?$/i.test(text),
    );
    const message = `"${plain?.text}" is no heading, so the lines under it do not apply. Write "## ${HEADING}".`;
    if (plain !== undefined) report({ rule: "unread-content", message }, plain.first);
  },
  check({ pipeline }, flag) {
    const ticked = IMPLEMENTERS.filter((name) => pipeline?.checklist?.includes(name));
    if (ticked.length > 1) {
      const message = `The checklist ticks more than one implementer: ${ticked.join(", ")}.`;
      flag({ rule: "contradiction", message }, ["pipeline", "checklist"]);
    }
    for (const name of pipeline?.add.filter((each) => pipeline.skip.includes(each)) ?? []) {
      flag({ rule: "contradiction", message: `${name} is both skipped and added.` }, ["pipeline", "add"]);
    }
  },
});

function isMarkedHeading(text: string): boolean {
  return /^[\s>]*(?:#+|\*\*)[\s*]*kairos pipeline\b[\s*:#]*$/i.test(text);
}

function describeEnclosure({ type }: Block): string {
  return type === "code" ? "a code block" : "a quote";
}

/** An issue may have an Analysis or a Review section of its own. It is a group of ours only if it lists agents. */
function dropOtherSections(region: Region): void {
  const { blocks, depth, head } = region;
  const end = blocks.findIndex(({ type, text, depth: own }, index) => {
    if (type !== "heading" || own > Math.max(depth, 2) || !isGroupHeading(text)) return false;
    return !flattenBlocks(blocks.slice(index + 1, index + 2)).some((block) => readBox(block));
  });
  if (end === -1) return;
  region.blocks = blocks.slice(0, end);
  region.end = region.blocks.at(-1)?.last ?? head;
}

/** Prose may stand in the section, but what looks like one of its lines must not be passed over in silence. */
function reportStrayLines({ blocks, taken, source, report }: Region): void {
  for (const block of flattenBlocks(blocks).filter((each) => !taken.has(each))) {
    if (block.type === "item" || block.type === "comment") continue;
    if (block.type === "line" && isNameList(block.text)) {
      const message = `"${excerpt(block.text)}" does not apply. Put names on their label's line, separated by commas.`;
      report({ rule: "unread-content", message }, block.first);
      continue;
    }
    const texts = block.type === "line" ? [block.text] : source.lines.slice(block.first, block.last + 1);
    const offset = texts.findIndex((text) => findMeantLabel(text) !== undefined);
    const found = excerpt(texts[offset]?.trim() ?? "");
    if (offset === -1 || (block.type === "heading" && isGroupHeading(block.text))) continue;
    if (block.type === "code") {
      const message = `"${found}" is in a code block, so it is an example, and does not apply.`;
      report({ rule: "example-section", message, found }, block.first + offset);
    } else {
      const suggestion = findMeantLabel(found);
      const message = `"${found}" does not apply. Write it on a line of its own, as "${suggestion}: value".`;
      report({ rule: "unknown-label", message, found, suggestion }, block.first + offset);
    }
  }
}

/** A `<br>` looks like the end of a line, but what follows it is read as a remark on the value. */
function reportJoinedLines({ taken, report }: Region): void {
  for (const { text, first } of [...taken].filter(({ type }) => type === "line")) {
    const [, ...joined] = text.split(/<br ?\/?>/i);
    for (const rest of joined.filter((each) => findMeantLabel(each.trim()) !== undefined)) {
      const message = `"${excerpt(rest.trim())}" follows a <br>, and does not apply. Write it on a line of its own.`;
      report({ rule: "unread-content", message }, first);
    }
  }
}

function findMeantLabel(text: string): string | undefined {
  const bare = text.replace(/^[\s>#|]+/, "");
  const typed = splitLabel(bare.replace(/\s{0,8}[=|：]/, ":"))?.label ?? /^(\S+) \S+$/.exec(bare)?.[1];
  return typed === undefined ? undefined : LABELS.find((title) => isTypoOf(typed, title));
}

/** The rest of a list that was wrapped, or written as bullets under its label. */
function isNameList(text: string): boolean {
  const isValid = (field: Field<unknown[]>): boolean => {
    let isRejected = false;
    const values = field.read(text, () => {
      isRejected = true;
    });
    return values.length > 0 && !isRejected;
  };
  return !/:|^\W*\[|^\*\*/.test(text) && (isValid(list(agent)) || isValid(areas));
}
