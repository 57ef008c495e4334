import type { LedgerChange } from "@gatewright/ledger";
import { LEAD } from "./signature.js";
import type { Gap, HumanRow } from "./step-report.js";
import { describeDifference, describeSubject, parseDifference, parseSubject } from "./wording.js";

interface DecisionRow {
  id: string | null;
  text: string;
  rationale: string;
  supersedes: string;
}

export type OpenRow = Pick<HumanRow, "id" | "layer" | "field" | "expected" | "found">;

const ACCEPTED_GAP = /^\W*Accepted gap\W*?:\**\s*(.+)$/i;
/** The person's own words may hold "expected" too. */
const REASON = /^.*? by a person \(.*?\)(?=: expected |$)/;

/** The ledger is the one record of accepted gaps, so they hold without our journal and for KAIROS's own lead. */
export function listGaps(decisions: DecisionRow[]): Gap[] {
  const superseded = new Set(decisions.flatMap(({ supersedes }) => supersedes.match(/D\d+/g) ?? []));
  return decisions.flatMap(({ id: decision, text, rationale }) => {
    const subject = ACCEPTED_GAP.exec(text)?.[1];
    if (subject === undefined || (decision !== null && superseded.has(decision))) return [];
    const id = /^([XH]\d+)\b/.exec(rationale)?.[1] ?? null;
    const { expected = null, found = null } =
      (id === null ? null : parseDifference(rationale.replace(REASON, ""))) ?? {};
    return [{ decision, id, ...parseSubject(subject), expected, found }];
  });
}

export function recordGap(row: OpenRow, reason: string): LedgerChange {
  const difference = row.expected === "" && row.found === "" ? "" : `: ${describeDifference(row)}`;
  return {
    type: "add-decision",
    text: `Accepted gap: ${describeSubject(row)}`,
    rationale: `${row.id}, accepted by a person${reason === "" ? "" : ` (${reason})`}${difference}`,
    by: LEAD,
    key: `lead gap ${row.id} ${describeSubject(row)} ${row.found}`,
  };
}
