import { type Diagnostic, parseArtifact, type RuleId } from "@gatewright/artifacts";
import type { PipelineSection } from "@gatewright/artifacts/internal";
import type { AgentName, Overrides } from "../vocabulary.js";
import { dropEmptyLines } from "./overrides.js";

export interface Section {
  lines: Overrides;
  /** The ticked agents. Null in an override block. */
  checklist: AgentName[] | null;
}

export interface SectionReading {
  section: Section | null;
  /** What could not be read. The rest still applies. */
  notices: string[];
}

/** Faults of the issue's own text, and contradictions, whose outcome the rules explain. */
const UNMENTIONED: RuleId[] = ["malformed-table", "invalid-frontmatter", "contradiction"];

/** A line that only a block has. The other labels are also clauses of a reply. */
const BLOCK_LINE = /^[-*+\s]*(?:\[.?\]|(?:epic|analysis|areas|auto-fix after \w+)[*\s]*:)/im;
const LABELLED_LINE = /^[-*+\s]*[a-z][a-z -]*[*\s]*:/i;

/** `origin` names the text in notices: `the issue`. */
export function readSection(text: string, origin: string): SectionReading {
  return /kairos/i.test(text) ? parseSection(text, origin, 0) : { section: null, notices: [] };
}

/** A block pasted as a reply is meant, so it needs no heading, and a fence around it makes it no example. */
export function readPastedBlock(reply: string): SectionReading {
  const text = reply.replaceAll(/^[ \t]*(?:```|~~~)\w*[ \t]*$/gm, "");
  if (/kairos\W+pipeline/i.test(text)) return parseSection(text, "a reply", 0);
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const isBlock = BLOCK_LINE.test(text) || (lines.length > 1 && lines.every((line) => LABELLED_LINE.test(line)));
  return isBlock ? parseSection(`## KAIROS Pipeline\n${text}`, "a reply", 1) : { section: null, notices: [] };
}

/** Of the older pair of Auto-fix lines, the larger counts. */
export function toSection(data: PipelineSection): Section {
  const { checklist, autoFixAfterReview, autoFixAfterTests, ...lines } = data;
  const older = [autoFixAfterReview, autoFixAfterTests].filter((budget) => budget !== null);
  const autoFix = lines.autoFix ?? (older.length === 0 ? null : Math.max(...older));
  return { checklist, lines: dropEmptyLines({ ...lines, autoFix }) };
}

function parseSection(text: string, origin: string, addedLines: number): SectionReading {
  const { data, diagnostics } = parseArtifact(text, { kind: "pipeline", file: origin });
  const describe = ({ line, message }: Diagnostic): string => `Line ${line - addedLines} of ${origin}: ${message}`;
  return {
    section: data.pipeline && toSection(data.pipeline),
    notices: diagnostics.filter(({ rule }) => !UNMENTIONED.includes(rule)).map(describe),
  };
}
