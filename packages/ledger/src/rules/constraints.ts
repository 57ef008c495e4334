import { type ConstraintRow, GatewrightError } from "@gatewright/artifacts";
import { CONSTRAINT_STATUSES } from "@gatewright/artifacts/internal";
import type { ChangeOf, ChangeResult, CheckedChange } from "../changes.js";
import type { Rows } from "./rows.js";

export function changeConstraints(rows: Rows<ConstraintRow>, change: CheckedChange): ChangeResult {
  if (change.type === "add-constraint") return add(rows, change);
  if (change.type === "set" && change.status !== "answered") {
    const row = rows.get(change.id);
    const { status, note = row.note, by } = change;
    const changed = status !== row.status || note !== row.note;
    if (changed) Object.assign(row, { status, note, updatedBy: by });
    return { id: row.id, changed };
  }
  throw new GatewrightError("wrong-row", "A constraint cannot be answered.", {
    hint: `Set its status: ${CONSTRAINT_STATUSES.join(", ")}.`,
  });
}

function add(
  rows: Rows<ConstraintRow>,
  { text, category, status, note = "", source, by }: ChangeOf<"add-constraint">,
): ChangeResult {
  // Two findings may call for the same fix, and each needs its own MUST row.
  const hasNote = (row: ConstraintRow): boolean =>
    !/^(?:MUST|BLOCKING)/.test(note) || `${row.note} `.replace(";", " ").startsWith(`${note} `);
  const twin = rows
    .listTwins(text)
    .find((row) => row.status === status && (category === undefined || category === row.category) && hasNote(row));
  if (twin !== undefined) return { id: twin.id, changed: false };
  return rows.append({ text, category: category ?? "OTHER", source: source ?? by, status, updatedBy: by, note });
}
