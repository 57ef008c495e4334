import * as z from "zod";
import { type Block, flattenBlocks } from "../../markdown/blocks.js";
import type { Editor } from "../../markdown/editor.js";
import { dropRemark, foldName, isTypoOf } from "../../markdown/names.js";
import { describeInvalid } from "../../parts/fields.js";
import { joinBlocks, type Part, type Region, renderHint } from "../../parts/part.js";
import { AGENTS, type AgentName, IMPLEMENTERS } from "../../vocabulary.js";
import { agent } from "./pipeline-fields.js";

const GROUPS: Record<string, readonly AgentName[]> = {
  Analysis: ["bug-triage-agent", "impact-assessment-agent", "pm-agent", "architect-agent"],
  "Build (pick one)": IMPLEMENTERS,
  Review: ["code-reviewer-agent", "security-reviewer-agent", "test-verifier-agent"],
  "After build": ["qa-plan-agent", "release-planner-agent", "documentation-agent"],
};
const BOX = /^\\?\[([^\]]{0,3}?)\\?\]\s*(\S.*)$/u;
const TICK = /^[x✓✔]$/i;

interface Box {
  block: Block;
  /** Null for a misspelt name. */
  name: AgentName | null;
  isTicked: boolean;
}

/** The ticked agents, in the order in which they run. Null where no checkbox names an agent. */
export const checklist: Part<AgentName[] | null> = {
  blank: null,
  schema: () => z.array(z.enum(AGENTS)).overwrite(sortAgents).nullable().default(null),
  claims: isGroupHeading,
  render(ticked, { hints, depth }) {
    if (ticked !== null) return renderGroups(ticked, depth);
    return hints ? renderHint("To choose every agent yourself, list them instead: - [x] pm-agent") : "";
  },
  read(region) {
    const boxes = readBoxes(region);
    for (const { block } of boxes) region.taken.add(block);
    const ticked = sortAgents(boxes.flatMap(({ name, isTicked }) => (isTicked && name !== null ? name : [])));
    for (const { block, name, isTicked } of boxes) {
      if (isTicked || name === null || !ticked.includes(name)) continue;
      const message = `${name} is listed twice, ticked and not. It counts as ticked.`;
      region.report({ rule: "conflicting-values", message }, block.first);
    }
    return {
      value: boxes.length === 0 ? null : ticked,
      line: boxes[0]?.block.first ?? region.head,
      update(next, editor, { depth }) {
        if (next === null) removeBoxes(boxes, region, editor);
        else if (boxes.length === 0) editor.addBlock(region.end, renderGroups(next, depth));
        else tickBoxes(boxes, next, editor);
      },
    };
  },
};

export function isGroupHeading(heading: string): boolean {
  return Object.keys(GROUPS).some((title) => foldName(dropRemark(title)) === foldName(dropRemark(heading)));
}

/** Under a heading of the issue's own, such as Definition of Done, `[ ] Documentation` is no agent. */
function readBoxes({ blocks, report }: Region): Box[] {
  let isForeign = false;
  return flattenBlocks(blocks).flatMap((block) => {
    if (block.type === "heading") isForeign = !isGroupHeading(block.text);
    return isForeign && !/-agent\b/i.test(block.text) ? [] : (readBox(block, report) ?? []);
  });
}

/** Other checkboxes, such as acceptance criteria, are the issue's own. */
export function readBox(block: Block, report: Region["report"] = () => {}): Box | undefined {
  const [, mark, label] = (block.type === "line" && BOX.exec(block.text)) || [];
  if (mark === undefined || label === undefined) return undefined;
  // A remark may follow the name without any punctuation.
  const typed = /^[*_`]{0,4}[\w-]+-agent\b/i.exec(label)?.[0] ?? dropRemark(label);
  const isNear = (name: string): boolean => (name.length > 2 ? isTypoOf(typed, name) : foldName(typed) === name);
  const isMeant = /-agent$/i.test(typed) || AGENTS.some((name) => isNear(name) || isNear(shorten(name)));
  if (!isMeant) return undefined;
  const reject = (subject: string, ...details: [unknown, string, string?]): void =>
    report(describeInvalid(subject, ...details), block.first, block.column);
  const isTicked = TICK.test(mark.trim());
  if (!isTicked && mark.trim() !== "") reject("A checkbox", `[${mark}]`, "[x] or [ ]");
  // People strike through what is done, and also what they no longer want.
  if (isTicked && label.startsWith("~~")) {
    reject("A checkbox", block.text, "a name that is ticked or struck through, not both");
    return { block, isTicked, name: null };
  }
  // The one implementer of early versions wrote its tests first.
  if (foldName(typed) === "implementeragent") return { block, isTicked, name: "implementer-tdd-agent" };
  return { block, isTicked, name: agent.read(typed, (...details) => reject("A checkbox", ...details)) };
}

function renderGroups(ticked: AgentName[], depth: number): string {
  // The triage is offered, not picked, so it has a box only when it is ticked.
  const renderBoxes = (names: readonly AgentName[]): string[] =>
    names.flatMap((name) => (ticked.includes(name) ? `- [x] ${name}` : name === AGENTS[0] ? [] : `- [ ] ${name}`));
  const marks = "#".repeat(Math.min(Math.max(depth + 1, 3), 6));
  return joinBlocks(
    Object.entries(GROUPS).map(([title, names]) => [`${marks} ${title}`, ...renderBoxes(names)].join("\n")),
  );
}

function tickBoxes(boxes: Box[], ticked: AgentName[], editor: Editor): void {
  const { lines } = editor.source;
  for (const { block, name, isTicked } of boxes) {
    if (name === null || ticked.includes(name) === isTicked) continue;
    const line = lines[block.first] ?? "";
    const box = line.slice(block.column).replace(/\[[^\]\\]*/, isTicked ? "[ " : "[x");
    editor.replace(block, line.slice(0, block.column) + box);
  }
  for (const name of ticked.filter((each) => !boxes.some((box) => box.name === each))) {
    const group = Object.values(GROUPS).find((names) => names.includes(name));
    const above = boxes.findLast((box) => box.name !== null && group?.includes(box.name)) ?? boxes.at(-1);
    if (above === undefined) return;
    editor.addLines(above.block.last, `${lines[above.block.first]?.slice(0, above.block.column)}[x] ${name}`);
  }
}

/** A group's heading goes with its boxes, and so do the blank lines between them. */
function removeBoxes(boxes: Box[], { blocks, source }: Region, editor: Editor): void {
  const headings = blocks.filter(({ type, text }) => type === "heading" && isGroupHeading(text));
  const doomed = [...headings, ...boxes.map(({ block }) => block)].sort((left, right) => left.first - right.first);
  const runs: { first: number; last: number }[] = [];
  for (const { first, last } of doomed) {
    const run = runs.at(-1);
    if (run !== undefined && source.lines.slice(run.last + 1, first).every((line) => line.trim() === ""))
      run.last = last;
    else runs.push({ first, last });
  }
  for (const run of runs) editor.removeBlock(run);
}

function sortAgents(names: AgentName[]): AgentName[] {
  return AGENTS.filter((name) => names.includes(name));
}

function shorten(name: AgentName): string {
  return name.replace(/-agent$/, "");
}
