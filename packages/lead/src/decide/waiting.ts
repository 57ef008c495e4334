import type { LeadState } from "../model/lead-state.js";
import { type Concern, keyOf } from "../model/observation.js";
import { isForeignRow } from "../model/row-formats.js";
import type { HumanRow, StepReport } from "../model/step-report.js";

/** Only a decision ends these rows. Going on to the next step must not. */
export function listWaiting({ needsHuman }: Pick<StepReport, "needsHuman">): HumanRow[] {
  return needsHuman.filter((row) => isForeignRow(row) || (row.layer === null && row.field.startsWith("finding ")));
}

/** `raised` holds what the step has found by itself. */
export function raiseWaiting({ waiting }: LeadState, raised: Pick<HumanRow, "layer" | "field">[]): Concern[] {
  const known = new Set(raised.map(keyOf));
  return waiting
    .filter((row) => !known.has(keyOf(row)))
    .map(({ description: _description, ...row }) => ({ outcome: "concern", ...row, closedByAnswer: true }));
}
