import { nameEndpoint } from "@gatewright/checks";
import { type Design, findMentions, mentions } from "./design.js";

export type ContractName = "test" | "api" | "database" | "pattern";

export interface Constraint {
  id: string;
  text: string;
  category: string | null;
  status: string | null;
  /** A row is never reworded, so this has what a modified one now says. */
  note?: string;
}

const COVERAGE_TARGET = [
  /\bcoverage\b[^%\d]{0,60}?(\d{1,3}(?:\.\d+)?)\s*(?:%|percent)/i,
  /(\d{1,3}(?:\.\d+)?)\s*(?:%|percent)\s+(?:of\s+)?(?:\w+\s+){0,2}coverage\b/i,
];
/** We measure lines. A target for anything else is left to judgement. */
const OTHER_COVERAGE = /\b(branch|function|mutation|network|cache|translation|area)\b/i;

export function readCoverageTarget(text: string): number | null {
  const percent = Number(COVERAGE_TARGET.map((pattern) => pattern.exec(text)?.[1]).find(Boolean));
  const isAboutLines = /\blines?\b/i.test(text) || !OTHER_COVERAGE.test(text);
  return percent > 0 && percent <= 100 && isAboutLines ? percent : null;
}

/** The highest that the configuration or a constraint in force declares. */
export function findCoverageTarget(constraints: Constraint[], configured: number | undefined): number | null {
  const inForce = constraints.filter(({ status }) => status !== "dropped" && status !== "deferred");
  const targets = [configured, ...inForce.map(readCurrentTarget)].filter((one) => typeof one === "number");
  return targets.length === 0 ? null : Math.max(...targets);
}

function readCurrentTarget({ text, status, note = "" }: Constraint): number | null {
  const original = readCoverageTarget(text);
  const percents = status === "modified" && original !== null ? (note.match(/[\d.]+(?= ?%)/g) ?? []) : [];
  return percents.map(Number).find((percent) => percent !== original) ?? original;
}

/** Layers never read the ledger, so each constraint goes into the contracts that it speaks of. */
export function carryConstraints(constraints: Constraint[], design: Design): Record<ContractName, string[]> {
  const carried: Record<ContractName, string[]> = { test: [], api: [], database: [], pattern: [] };
  for (const constraint of constraints.filter(({ status }) => status !== "dropped")) {
    const { id, status, note } = constraint;
    const text = status === "modified" && note ? `${constraint.text} (since modified: ${note})` : constraint.text;
    for (const name of chooseContracts(constraint, design))
      carried[name].push(`${id}${status === "deferred" ? " (deferred)" : ""}: ${text}`);
  }
  return carried;
}

function chooseContracts({ text, category }: Constraint, { endpoints, tables }: Design): ContractName[] {
  if (category === "VERIFICATION" || readCoverageTarget(text) !== null) return ["test"];
  const names: ContractName[] = [];
  const isNamed = (table: string): boolean =>
    [`\`${table}\``, `${table} table`].some((form) => mentions(text, form)) ||
    findMentions(text, table).some((at) => /^\.\w/.test(text.slice(at + table.length)));
  if (endpoints.some((one) => !one.unchanged && (mentions(text, nameEndpoint(one)) || mentions(text, one.path))))
    names.push("api");
  if (tables.some(({ name, unchanged }) => !unchanged && isNamed(name))) names.push("database");
  return names.length > 0 ? names : ["pattern"];
}

/** The criteria that a `VERIFICATION` constraint leaves to a person. */
export function listManualCriteria(constraints: Constraint[]): string[] {
  return constraints
    .filter(({ category, status }) => category === "VERIFICATION" && status !== "dropped")
    .flatMap(({ text }) => /^\W*(AC-\d+)/.exec(text)?.[1] ?? []);
}
