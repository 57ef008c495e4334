// `_findings.md`: each deferred row as the draft of an issue, for a reader who has no `.kairos/`.
import { basename, join } from "node:path";
import { type DispositionRow, dropCause, editFile, escapeCell, FILES } from "@gatewright/artifacts/internal";

const ID = /\s*\((?:(?:AC-|[CDQ])\d+[,; ]*)+\)/g;
const PLACE = /[\w@./[\]-]{1,200}\.\w+:\d+/g;
const TITLE_LENGTH = 70;
const UNKNOWN = "not recorded";

export interface DeferredRow {
  row: DispositionRow;
  /** Such as `04 I1`. */
  origin: string;
  /** The ledger's row for it. */
  question: string;
}

/** Adds one entry for each question, however often it is called. */
export async function appendFinding(featurePath: string, { row, origin, question }: DeferredRow): Promise<void> {
  const described = escapeCell(row.description).replaceAll("\\|", "|");
  const problem = dropCause(described).replaceAll(ID, "");
  const places = [...new Set(`${row.location} ${problem}`.match(PLACE))].join(", ");
  const fix = /^$|^no mitigation proposed/i.test(row.fix)
    ? ""
    : escapeCell(row.fix).replaceAll("\\|", "|").replaceAll(ID, "");
  const mark = `**For the developer:** ${origin}, deferred as ${question}`;
  const entry = [
    `## ${problem.length > TITLE_LENGTH ? `${problem.slice(0, TITLE_LENGTH).replace(/\s+\S*$/, "")} …` : problem}`,
    `**Problem:** ${problem}`,
    `**How to reproduce:** ${UNKNOWN}`,
    `**Why it matters:** ${row.impact === null ? UNKNOWN : `its impact was rated ${row.impact}`}`,
    `**Proposed fix:** ${fix || "none"}`,
    `**Done when:** ${fix === "" ? "the problem" : "the fix is made, and the problem"} no longer shows`,
    `**Evidence:** ${places || UNKNOWN}`,
    `${mark}${described.match(ID)?.join("") ?? ""}.`,
  ].join("\n\n");
  await editFile(join(featurePath, FILES.findings), (found) => {
    const text = found?.trim() ? found : `# Findings found while building: ${basename(featurePath)}\n`;
    if (text.includes(`${mark}.`) || text.includes(`${mark} `)) return text;
    const added = `${text.endsWith("\n") ? "" : "\n"}\n${entry}\n`;
    return text + (text.includes("\r\n") ? added.replaceAll("\n", "\r\n") : added);
  });
}
