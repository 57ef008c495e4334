// Two rows that are stored in Markdown and must be read back without a journal: an accepted gap in the ledger, and a
// Needs Human row in 03-verify.md. These are file formats, which earlier versions wrote too. They do not change.

import type { LedgerChange } from "@gatewright/ledger";
import { LAYERS } from "@gatewright/project";
import * as z from "zod";
import { argsSchema } from "./observation.js";
import { LEAD } from "./signature.js";
import type { Gap, HumanRow } from "./step-report.js";

type Cells = Pick<HumanRow, "layer" | "field" | "expected" | "found">;
export type OpenRow = Cells & Pick<HumanRow, "id" | "rule" | "args">;

interface DecisionRow {
  id: string | null;
  text: string;
  rationale: string;
  supersedes: string;
}

export const MISSED_TWICE = " (missed twice)";
const SUBJECT = new RegExp(`^(${[...LAYERS, "project"].join("|")}),\\s*(.+)$`, "i");
const ACCEPTED_GAP = /^\W*Accepted gap\W*?:\**\s*(.+)$/i;
/** The person's own words may hold "expected" too. */
const REASON = /^.*? by a person \(.*?\)(?=: expected |$)/;
const IDENTITY = / `(\{"rule":[^`]*\})`/;
const identitySchema = z.object({ rule: z.string(), args: argsSchema });

/** The ledger is the one record of accepted gaps, so they hold without our journal and for KAIROS's own lead. */
export function listGaps(decisions: DecisionRow[]): Gap[] {
  const superseded = new Set(decisions.flatMap(({ supersedes }) => supersedes.match(/D\d+/g) ?? []));
  return decisions.flatMap(({ id: decision, text, rationale }) => {
    const subject = ACCEPTED_GAP.exec(text)?.[1];
    if (subject === undefined || (decision !== null && superseded.has(decision))) return [];
    const id = /^([XH]\d+)\b/.exec(rationale)?.[1] ?? null;
    const words = rationale.replace(IDENTITY, "").replace(REASON, "");
    const { expected = null, found = null } = (id === null ? null : readDifference(words)) ?? {};
    return [{ decision, id, ...readSubject(subject), expected, found, ...readIdentity(rationale) }];
  });
}

export function formatGap(row: OpenRow, reason: string): LedgerChange {
  const difference = isForeignRow(row) ? "" : `: ${formatDifference(row)}`;
  return {
    type: "add-decision",
    text: `Accepted gap: ${formatSubject(row)}`,
    rationale: `${row.id}, accepted by a person${reason === "" ? "" : ` (${reason})`}${difference}${formatIdentity(row)}`,
    by: LEAD,
    key: `lead gap ${row.id} ${formatSubject(row)} ${row.found}`,
  };
}

/** The Description cell of a Needs Human row. */
export function formatHumanRow(row: Cells): string {
  if (isForeignRow(row)) return row.layer === null ? row.field : formatSubject(row);
  return `${formatSubject(row)}: ${formatDifference(row)}`;
}

/** Someone else's wording becomes the field as a whole. */
export function readHumanRow(description: string): Cells {
  const [, subject = description, difference = ""] = /^(.+?): (expected .*)$/.exec(description) ?? [];
  const { expected = "", found = "" } = readDifference(difference.replace(MISSED_TWICE, "")) ?? {};
  return { ...readSubject(subject), expected, found };
}

/** Someone else worded it, so code cannot tell whether it still holds. */
export function isForeignRow({ expected, found }: Cells): boolean {
  return expected === "" && found === "";
}

function formatSubject({ layer, field }: Cells): string {
  return `${layer ?? "project"}, ${field}`;
}

function readSubject(text: string): Pick<Cells, "layer" | "field"> {
  const [, name = "", field = text] = SUBJECT.exec(text.trim()) ?? [];
  return { layer: LAYERS.find((layer) => layer === name.toLowerCase()) ?? null, field };
}

function formatDifference({ expected, found }: Cells): string {
  return `expected ${expected}; found ${found}`;
}

function readDifference(text: string): Pick<Cells, "expected" | "found"> | null {
  const [, expected, found = ""] = /expected (.*?); found ?(.*)$/.exec(text) ?? [];
  return expected === undefined ? null : { expected, found };
}

/** JSON in a code span, without the characters that a table cell or a formatter would alter. */
function formatIdentity({ rule, args }: OpenRow): string {
  if (rule === null) return "";
  const toEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return ` \`${JSON.stringify({ rule, args }).replaceAll(/[`|<&]|[^\S ]|(?<= ) /g, toEscape)}\``;
}

/** One that a person has damaged is as good as none: the gap is then known by its words. */
function readIdentity(rationale: string): Pick<Gap, "rule" | "args"> {
  try {
    return identitySchema.parse(JSON.parse(IDENTITY.exec(rationale)?.[1] ?? ""));
  } catch {
    return { rule: null, args: {} };
  }
}
