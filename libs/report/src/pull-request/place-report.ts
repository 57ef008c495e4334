import { createHash } from "node:crypto";

const OWN_PART = /<!-- gatewright report -->([\s\S]*?)<!-- end of gatewright report -->/;
/** The part ends with a short hash of each line that we wrote, so that any clone can tell ours from a person's. */
const LINE_DIGITS = 6;
const LINES = /<!-- gatewright lines ([\da-f]*) -->/;

/**
 * The description with the report in its place. What people wrote around it stays. A line that they added or changed
 * inside it is kept below, since the part is written anew.
 */
export function placeReport(description: string, report: string): string {
  const match = OWN_PART.exec(description);
  const lines = `<!-- gatewright lines ${splitLines(report).map(hashLine).join("")} -->`;
  const own = `<!-- gatewright report -->\n\n${report}\n${lines}\n<!-- end of gatewright report -->`;
  if (match === null) return description === "" ? own : `${description}\n\n${own}`;
  const inner = match[1] ?? "";
  const written = new Set(LINES.exec(inner)?.[1]?.match(new RegExp(`.{${LINE_DIGITS}}`, "g")));
  const added = splitLines(inner.replace(LINES, "")).filter((line) => !written.has(hashLine(line)));
  const kept = added.length === 0 ? "" : `\n\nWritten into an earlier report:\n\n${added.join("\n")}`;
  return description.slice(0, match.index) + own + kept + description.slice(match.index + match[0].length);
}

function splitLines(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== "");
}

function hashLine(line: string): string {
  return createHash("sha256").update(line.trim()).digest("hex").slice(0, LINE_DIGITS);
}
