export type Role = "implementer" | "reviewer";

export interface RepositoryBlock {
  path: string;
  branch: string;
  createdFrom: string | null;
  base: string;
  head: string;
}

export interface ReviewFinding {
  id: string;
  severity: string;
  text: string;
}

/** What the controller needs from either kind of result. */
export interface Result {
  role: Role;
  status: "DONE" | "BLOCKED" | "clean" | "issues";
  /** Null without a Fix section. */
  fix: "DONE" | "BLOCKED" | null;
  repositories: RepositoryBlock[];
  priorFindings: ReviewFinding[];
  findings: ReviewFinding[];
  concerns: string[];
  specIssue: string | null;
  externalBlocker: string | null;
  remaining: string | null;
}

export interface AdoptedResult extends Result {
  type: "result";
  name: string;
}

/** A line of progress.md. A result's line comes with the result. */
export type RunRecord =
  | { type: "dispatch"; role: Role; name: string }
  | AdoptedResult
  | { type: "risk-acceptance" | "spec-amendment"; decision: string }
  | { type: "complete" };

export function listResults(records: RunRecord[]): AdoptedResult[] {
  return records.filter((record) => record.type === "result");
}

export function listConcerns(records: RunRecord[]): string[] {
  return [...new Set(listResults(records).flatMap(({ concerns }) => concerns))];
}

/** The role says that the work, or its part of it, is done. */
export function claimsDone({ status, fix }: Result): boolean {
  return status === "DONE" || status === "clean" || fix === "DONE";
}

export function findFirstFindingId(records: RunRecord[]): string {
  const findings = listResults(records).flatMap((result) => [...result.priorFindings, ...result.findings]);
  return `F${findings.reduce((highest, { id }) => Math.max(highest, readNumber(id)), 0) + 1}`;
}

/** The `Fix: DONE` results since the latest implementation result or amendment. */
export function countFixRounds(records: RunRecord[]): number {
  const start = records.findLastIndex(
    (record) => record.type === "spec-amendment" || (record.type === "result" && record.role === "implementer"),
  );
  return listResults(records.slice(start + 1)).filter(({ fix }) => fix === "DONE").length;
}

/** The results in a row, up to the latest, that stopped short with neither a spec issue nor an external blocker. */
export function countBlockedAttempts(records: RunRecord[]): number {
  const outcomes = records.filter(({ type }) => type !== "dispatch");
  return outcomes.length - 1 - outcomes.findLastIndex((record) => !isBlockedAttempt(record));
}

/** A reviewer that only finished an earlier one's fixes has no findings of its own. */
export function describeFixedFindings({ findings, priorFindings }: Result): string[] {
  return (findings.length > 0 ? findings : priorFindings).map(
    ({ id, severity, text }) => `${id} (${severity}): ${text}`,
  );
}

/** The number in an id such as `F3` or `DECISION12`. */
export function readNumber(id: string): number {
  return Number(id.replace(/^\D+/, ""));
}

function isBlockedAttempt(record: RunRecord): boolean {
  if (record.type !== "result" || record.specIssue !== null || record.externalBlocker !== null) return false;
  return !claimsDone(record);
}
