import { choice, integer, map, percent, text, word } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import { section } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { defineKind, type Flag, named } from "../kind.js";
import { checkNumber } from "../rules.js";
import { readCause } from "./causes.js";
import { summary } from "./common.js";
import { ledgerUpdate } from "./ledger-update.js";
import {
  checkRatedStatus,
  counts,
  EXTENDED_COLUMNS,
  flaggedConflicts,
  isSevere,
  RATED_COLUMNS,
  type RatedRow,
  ratedRules,
  ratedSection,
  type StatusRule,
} from "./rated-rows.js";

const issueRules = ratedRules("issuesSummary", "issues");
export const findingRules = ratedRules("findingsSummary", "findings");

const status = key(choice(["READY", "NEEDS_FIXES"]), { required: true });
const checks = section("Checks", table({ check: column("Check"), result: column("Result") }), { optional: true });
const SIGNAL = ["convergenceSignal", "issuesCriticalHigh"];

export const codeReview = defineKind({
  summary: "The code review. The status is NEEDS_FIXES when a row is critical or high.",
  path: named("04-review"),
  phases: ["code-review"],
  title: "Code Review",
  keys: {
    status,
    issuesSummary: counts,
    convergenceSignal: key(map({ issuesCriticalHigh: integer, iteration: integer }), {
      wanted: true,
      initial: { issuesCriticalHigh: 0, iteration: 0 },
    }),
  },
  body: () => ({
    summary,
    checks,
    issues: ratedSection("Issues", RATED_COLUMNS, {
      hint: "Number the rows I1, I2 and so on. Open each Description with its cause, and then file:line.",
    }),
    flaggedConflicts,
    ledgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    issueRules.check(data, flag);
    checkBlockingCount(
      data,
      data.issues.filter((row) => isSevere(row) && readCause(row.description) !== "pre-existing"),
      flag,
    );
    checkRatedStatus(data.status, data.issues, decideCodeStatus, flag);
  },
  repair: (data) => ({
    ...issueRules.repair(data),
    convergenceSignal: data.convergenceSignal && {
      ...data.convergenceSignal,
      issuesCriticalHigh: listBlockingIssues(data.issues).length,
    },
  }),
});

export const securityReview = defineKind({
  summary:
    "The security review. The status is VULNERABILITIES_FOUND when a row is critical or high, or a rule is not enforced.",
  path: named("04b-security-review"),
  phases: ["security-review"],
  title: "Security Review",
  keys: { status: key(choice(["SECURE", "VULNERABILITIES_FOUND"]), { required: true }), findingsSummary: counts },
  body: () => ({
    summary,
    enforcement: section(
      "Contract Enforcement",
      table({
        constraint: column("Ownership constraint (from Architect)", text, {
          aliases: ["Ownership constraint", "Constraint"],
        }),
        enforced: column("Enforced in code", text, { aliases: ["Enforced"], hint: "✓ or ✗" }),
        gap: column("Gap"),
      }),
      { optional: true },
    ),
    findings: ratedSection("Findings", RATED_COLUMNS, {
      hint: "Number the rows F1, F2 and so on. Open each Description with [category] at file:line.",
    }),
    flaggedConflicts,
    ledgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    findingRules.check(data, flag);
    checkRatedStatus(data.status, data.findings, (rows) => decideSecurityStatus(rows, data.enforcement), flag);
  },
  repair: findingRules.repair,
});

export const testVerification = defineKind({
  summary:
    "The review of the tests. The status is NEEDS_FIXES when a row is critical or high, coverage fails, or a criterion has no test.",
  path: named("05-test-verification"),
  phases: ["test-verify"],
  title: "Test Verification",
  keys: {
    status,
    execution: key(
      map({
        scope: word,
        framework: text,
        command: text,
        exitCode: integer,
        testsPassed: integer,
        testsFailed: integer,
        testsSkipped: integer,
      }),
      { wanted: true },
    ),
    coverageSummary: key(
      map({
        status: choice(["PASS", "FAIL", "UNKNOWN"]),
        line: percent,
        branch: percent,
        function: percent,
        uncoveredCount: integer,
      }),
      { wanted: true },
    ),
    issuesSummary: counts,
    convergenceSignal: key(map({ issuesCriticalHigh: integer, acGaps: integer, iteration: integer }), {
      wanted: true,
      initial: { issuesCriticalHigh: 0, acGaps: 0, iteration: 0 },
    }),
  },
  body: () => ({
    summary,
    checks,
    uncovered: section(
      "Uncovered",
      table({ file: column("File", word), lines: column("Lines"), reason: column("Reason") }),
      { optional: true },
    ),
    criteriaMapping: section(
      "Acceptance Criteria Mapping",
      table({
        criterion: column("AC", text, { aliases: ["Criterion", "ID"] }),
        tests: column("Tests", text, { hint: "— where no test covers it" }),
        gap: column("Gap"),
      }),
      { optional: true, aliases: ["AC Mapping"] },
    ),
    issues: ratedSection("Issues", EXTENDED_COLUMNS, { hint: "Number the rows I1, I2 and so on." }),
    flaggedConflicts,
    ledgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    issueRules.check(data, flag);
    checkBlockingCount(data, data.issues.filter(isSevere), flag);
    const gaps = listCriteriaGaps(data.criteriaMapping).length;
    checkNumber("ac_gaps", data.convergenceSignal?.acGaps, gaps, ["convergenceSignal", "acGaps"], flag);
    // Upstream's two rules disagree about unknown coverage, so either status stands.
    const isExcused = data.status === "NEEDS_FIXES" && data.coverageSummary?.status !== "PASS";
    if (!isExcused) checkRatedStatus(data.status, data.issues, (rows) => decideTestStatus(rows, data), flag);
  },
  repair: (data) => ({
    ...issueRules.repair(data),
    convergenceSignal: data.convergenceSignal && {
      ...data.convergenceSignal,
      issuesCriticalHigh: listBlockingIssues(data.issues).length,
      acGaps: listCriteriaGaps(data.criteriaMapping).length,
    },
  }),
});

type ReviewStatus = StatusRule<"READY" | "NEEDS_FIXES">;

export function decideCodeStatus(rows: RatedRow[]): ReviewStatus {
  return { status: rows.some(isSevere) ? "NEEDS_FIXES" : "READY", reason: describeSevere(rows) };
}

export function decideSecurityStatus(
  rows: RatedRow[],
  enforcement: { enforced: string }[],
): StatusRule<"SECURE" | "VULNERABILITIES_FOUND"> {
  const hasGap = enforcement.some(({ enforced }) => /^[*`\s]*(?:[✗✘❌]|no\b)/i.test(enforced));
  const reason = hasGap ? "Contract Enforcement has a gap" : describeSevere(rows);
  return { status: hasGap || rows.some(isSevere) ? "VULNERABILITIES_FOUND" : "SECURE", reason };
}

export function decideTestStatus(
  rows: RatedRow[],
  data: { criteriaMapping: { tests: string; gap: string }[]; coverageSummary: { status: string | null } | null },
): ReviewStatus {
  if (rows.some(isSevere)) return decideCodeStatus(rows);
  if (listCriteriaGaps(data.criteriaMapping).length > 0)
    return { status: "NEEDS_FIXES", reason: "a criterion has no test" };
  const fails = data.coverageSummary?.status === "FAIL";
  return fails ? { status: "NEEDS_FIXES", reason: "coverage fails" } : { status: "READY", reason: "nothing blocks" };
}

/** The critical and high rows that the work itself caused, or that name no cause. */
export function listBlockingIssues<R extends RatedRow>(issues: R[]): R[] {
  return issues.filter((row) => isSevere(row) && (readCause(row.description) ?? "work") === "work");
}

/** `earlier` are the rows that KAIROS counted before it had causes. That count stands too. */
function checkBlockingCount(
  data: { issues: RatedRow[]; convergenceSignal: { issuesCriticalHigh: number | null } | null },
  earlier: RatedRow[],
  flag: Flag,
): void {
  const stated = data.convergenceSignal?.issuesCriticalHigh;
  if (stated !== earlier.length)
    checkNumber("issues_critical_high", stated, listBlockingIssues(data.issues).length, SIGNAL, flag);
}

/** The criteria that have no test, and are neither checked by hand nor left for a later slice. */
export function listCriteriaGaps<R extends { tests: string; gap: string }>(mapping: R[]): R[] {
  return mapping.filter(({ tests, gap }) => !namesTests(tests) && !/^\W*(?:manual|later)\b/i.test(gap));
}

/** The whole cell, or its start before a remark. A title such as "missing name is refused" is a test. */
const NO_TEST =
  /^[❌✗✘✖🚫]|^[^\p{L}\d✓✔✅]*(?:$|(?:(?:none|nothing)(?: found| yet)?|n\/a|no|0(?: tests)?|missing|gap|tbd|todo|untested|uncovered|not (?:yet )?(?:covered|tested|written|implemented|found)(?: yet)?|no (?:\w+ )?(?:tests?|coverage)(?: \w+)*)[)\].!]*(?:$|\s*[—–(:;,]|\s-))/iu;

/** Whether a mapping's Tests cell names a test, and does not say in words that there is none. */
export function namesTests(cell: string): boolean {
  return !NO_TEST.test(cell.replaceAll(/[*`]|^_|_$/g, "").trim());
}

export function describeSevere(rows: RatedRow[]): string {
  const [first] = rows.filter(isSevere);
  return first === undefined ? "no row is critical or high" : `${first.id} is ${first.impact}`;
}
