import type { Design } from "../contracts/design.js";
import { LAYERS } from "./layers.js";
import type { Answer } from "./lead-state.js";
import { describePlace, type Mismatch } from "./observation.js";
import type { HumanRow, TestSummary } from "./step-report.js";

type Described = Pick<HumanRow, "layer" | "field" | "expected" | "found">;

export const MISSED_TWICE = " (missed twice)";
const NO_LAYER = "project";
const SUBJECT = new RegExp(`^(${[...LAYERS, NO_LAYER].join("|")}),\\s*(.+)$`, "i");

/** A Needs Human row has one cell for all this, and a later step may have only that cell to go by. */
export function describeRow(row: Described): string {
  if (isForeignRow(row)) return row.layer === null ? row.field : describeSubject(row);
  return `${describeSubject(row)}: ${describeDifference(row)}`;
}

/** Someone else worded it, so code cannot tell whether it still holds. */
export function isForeignRow({ expected, found }: Described): boolean {
  return expected === "" && found === "";
}

export function describeSubject({ layer, field }: Pick<Described, "layer" | "field">): string {
  return `${layer ?? NO_LAYER}, ${field}`;
}

export function describeDifference({ expected, found }: Pick<Described, "expected" | "found">): string {
  return `expected ${expected}; found ${found}`;
}

/** Someone else's wording becomes the field as a whole. */
export function parseRow(description: string): Described {
  const [, subject = description, difference = ""] = /^(.+?): (expected .*)$/.exec(description) ?? [];
  const { expected = "", found = "" } = parseDifference(difference.replace(MISSED_TWICE, "")) ?? {};
  return { ...parseSubject(subject), expected, found };
}

export function parseSubject(text: string): Pick<Described, "layer" | "field"> {
  const [, name = "", field = text] = SUBJECT.exec(text.trim()) ?? [];
  return { layer: LAYERS.find((layer) => layer === name.toLowerCase()) ?? null, field };
}

export function parseDifference(text: string): Pick<Described, "expected" | "found"> | null {
  const [, expected, found = ""] = /expected (.*?); found ?(.*)$/.exec(text) ?? [];
  return expected === undefined ? null : { expected, found };
}

export function describeFix(mismatch: Mismatch, instruction: Answer | undefined): string {
  const { field, detail, source } = mismatch;
  const place = describePlace(mismatch);
  return [
    instruction === undefined ? "" : `${describeInstruction(instruction)} — `,
    `${field}: ${describeDifference(mismatch)}`,
    detail ? ` (${detail})` : "",
    place === null ? "" : `, \`${place}\``,
    ` (contract: ${source})`,
  ].join("");
}

export function describeInstruction({ text, change }: Answer): string {
  return `a person's instruction: ${text}${change === null ? "" : ` (${change})`}`;
}

export function describeTests({
  total,
  passed,
  failed,
  skipped,
  coverage,
  exitCode,
  rung,
  rungDetail,
}: TestSummary): string {
  const counts = total === null ? `exit code ${exitCode}` : `${passed} of ${total} passed`;
  const facts = [
    exitCode === null ? "not run to the end" : counts,
    failed ? `${failed} failed` : "",
    skipped ? `${skipped} skipped` : "",
    coverage === null ? "" : `coverage ${coverage}%${rung === "related" ? " (carried over)" : ""}`,
  ];
  return `${facts.filter((fact) => fact !== "").join(", ")}; scope: ${rung} (${rungDetail})`;
}

/** A cell and a bullet hold one line. */
export function toOneLine(text: string, maxLength = 1000): string {
  const line = text.replaceAll(/\s+/g, " ").trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** The first three, as a Summary lists them. */
export function listSome(items: string[]): string {
  return items.length > 3 ? `${items.slice(0, 3).join(", ")} and ${items.length - 3} more` : items.join(", ");
}

export function describeOpen(questions: string[]): string {
  return questions.length === 0 ? "none" : `${listSome(questions)} — see ledger/open-questions.md`;
}

export function describeExtent({ endpoints, tables }: Design): string {
  const changed = (items: { unchanged: boolean }[]): number => items.filter(({ unchanged }) => !unchanged).length;
  return `${count(changed(endpoints), "endpoint")} and ${count(changed(tables), "table")}`;
}
