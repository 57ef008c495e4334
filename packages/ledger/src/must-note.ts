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

/** How agents and phases sign a row. Any other name, or none, is a person's. */
const AGENT =
  /^\W*\d|agent|\b(?:pm|qa|context|impact|triage|requirements|architect|plan|implement|lead|layer|teammate|review|security|test|release|deployment|documentation|orchestrator)(?:ure|er|ner|ation|s)?\b/i;

/** A person typed it, or made it binding at a gate, or was the last to change it. */
export function isPersonsConstraint({ note, source, updatedBy }: ConstraintRow): boolean {
  const names = [source, updatedBy];
  if (/^\W*(?:must|blocking)\b/i.test(note) || names.some((name) => /\b(?:human|user)\b/i.test(name))) return true;
  return !names.some((name) => AGENT.test(name));
}
