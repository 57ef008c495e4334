import type { ConstraintRow } from "@gatewright/artifacts";

export interface MustOrigin {
  /** Such as `04`, `04b` or `impact-assessment`. */
  phase: string;
  rowId: string | null;
}

/** Reads `MUST — from 04 I1`, with any dash, marks or letter case. Null for any other note. */
export function readMustNote(note: string): MustOrigin | null {
  const [, phase, rowId] =
    /^\W*must\W+from\W+(\w[\w-]*)(?:[\s`*]+(?:[a-z ]{1,20} )?([a-z]{1,2}-?\d+)\b)?/i.exec(note) ?? [];
  return phase === undefined ? null : { phase: phase.toLowerCase(), rowId: rowId?.toUpperCase() ?? null };
}

export function writeMustNote({ phase, rowId }: MustOrigin): string {
  return `MUST — from ${phase}${rowId === null ? "" : ` ${rowId}`}`;
}

/** A person typed it, or made it binding at a gate, or was the last to change it. */
export function isPersonsConstraint({ note, source, updatedBy }: ConstraintRow): boolean {
  return /^\W*(?:must|blocking)\b/i.test(note) || /\b(?:human|user)\b/i.test(`${source} ${updatedBy}`);
}
