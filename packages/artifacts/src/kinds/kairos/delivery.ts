import { choice, code, word } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import { section } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { defineKind, named } from "../kind.js";
import { checkStatus, checkUniqueIds } from "../rules.js";
import { proseSection, summary } from "./common.js";
import { optionalLedgerUpdate } from "./ledger-update.js";
import {
  checkRatedStatus,
  counts,
  flaggedConflicts,
  isOutstanding,
  isSevere,
  RATED_COLUMNS,
  ratedSection,
  riskRules,
  risks,
  type StatusRule,
} from "./rated-rows.js";
import { describeSevere, findingRules } from "./reviews.js";

export const qaPlan = defineKind({
  summary: "What a person should try by hand. The status is NEEDS_ATTENTION when a risk is critical or high.",
  path: named("05b-qa-plan"),
  phases: ["qa-plan"],
  title: "QA Plan",
  keys: {
    status: key(choice(["READY", "NEEDS_ATTENTION"]), { required: true }),
    delivery: key(choice(["comment", "file", "none"])),
    riskCounts: counts,
  },
  body: () => ({
    summary,
    manualCases: proseSection(
      "Manual Test Cases",
      "A table: ID (MT1), Source, Setup, Preconditions, Steps, Expected result.",
    ),
    risks: ratedSection("Risks", RATED_COLUMNS, {
      aliases: ["Regression Risks"],
      hint: "Number the rows RR1, RR2 and so on.",
    }),
    catalogueChanges: section(
      "Catalogue Changes",
      table({
        id: column("Case", word, { required: true, aliases: ["ID"], hint: "MT1 to add, QA-1 to retire" }),
        action: column("Action", choice(["add", "retire"]), { required: true }),
        area: column("Area", word),
        title: column("Title"),
      }),
      {
        optional: true,
        hint: "Manual cases worth running again for later features, and catalogue cases that no longer apply.",
      },
    ),
    flaggedConflicts,
    ledgerUpdate: optionalLedgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    riskRules.check(data, flag);
    checkRatedStatus(
      data.status,
      data.risks,
      (rows) => ({ status: rows.some(isSevere) ? "NEEDS_ATTENTION" : "READY", reason: describeSevere(rows) }),
      flag,
    );
  },
  repair: riskRules.repair,
});

export const qaRegression = defineKind({
  summary: "The project's manual cases that later features run again.",
  path: /(?:^|\/)_qa-regression\.md$/i,
  title: "QA Regression Catalogue",
  body: () => ({
    rows: table({
      id: column("ID", word, { required: true }),
      area: column("Area", word, { required: true }),
      title: column("Case"),
      setup: column("Setup"),
      preconditions: column("Preconditions"),
      steps: column("Steps"),
      expected: column("Expected"),
      origin: column("Origin"),
      status: column("Status", choice(["active", "retired"]), { required: true }),
      lastPlanned: column("Last planned"),
    }),
  }),
  check: ({ rows }, flag) => checkUniqueIds(rows, ["rows"], flag),
});

export const deploymentPlan = defineKind({
  summary:
    "How to release and roll back. The status is blocked by an open constraint, a critical risk or an unresolved scope gap.",
  path: named("06-deployment-plan"),
  phases: ["release-plan"],
  title: "Deployment Plan",
  keys: { status: key(choice(["ready", "blocked"]), { required: true }), riskCounts: counts },
  body: () => ({
    summary,
    steps: proseSection("Deployment Steps", "In order, with the commands."),
    risks,
    rollback: proseSection("Rollback Strategy", "When to roll back, and how."),
    monitoring: proseSection("Monitoring", "A table: Metric, Alert threshold."),
    scopeGaps: section("Scope Gaps", table(RATED_COLUMNS), {
      optional: true,
      hint: "Criteria that the release does not meet.",
    }),
    flaggedConflicts,
    ledgerUpdate: optionalLedgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    riskRules.check(data, flag);
    checkUniqueIds(data.scopeGaps, ["scopeGaps"], flag);
    // An open constraint blocks too, so `blocked` cannot be faulted from this file alone.
    const blocker =
      data.risks.find((row) => row.impact === "critical" && isOutstanding(row)) ??
      data.scopeGaps.find(({ disposition }) => disposition === null);
    if (blocker !== undefined) checkStatus(data.status, "blocked", `${blocker.id} stands in the way`, flag);
  },
  repair: riskRules.repair,
});

export const documentation = defineKind({
  summary: "The documentation to write. The status is needs_input when a gap is rated above low.",
  path: named("06b-documentation"),
  phases: ["documentation"],
  title: "Documentation",
  keys: { status: key(choice(["ready", "needs_input"]), { required: true }), findingsSummary: counts },
  body: () => ({
    summary,
    docsTouched: section(
      "Docs Touched",
      table({ file: column("File", code), change: column("Change Type"), section: column("Section") }),
    ),
    findings: ratedSection("Documentation Gaps", RATED_COLUMNS, {
      optional: true,
      hint: "Number the rows G1, G2 and so on.",
    }),
    docsWritten: section("Docs Written", table({ file: column("File", code), result: column("Result") }), {
      optional: true,
      hint: "Leave empty in the draft. Once the docs are written, Result is: written, or: skipped — the reason.",
    }),
    flaggedConflicts,
    ledgerUpdate: optionalLedgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    findingRules.check(data, flag);
    const decide = (rows: typeof data.findings): StatusRule => {
      const gap = rows.find(({ impact }) => impact !== "low");
      return gap === undefined
        ? { status: "ready", reason: "no gap is above low" }
        : { status: "needs_input", reason: `${gap.id} is ${gap.impact}` };
    };
    checkRatedStatus(data.status, data.findings, decide, flag);
  },
  repair: findingRules.repair,
});
