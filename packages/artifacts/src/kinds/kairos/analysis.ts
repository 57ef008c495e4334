import { choice, id, integer, nullable, text, word, yesNo } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import { section } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { EFFORTS, SIZES } from "../../vocabulary.js";
import { defineKind, named } from "../kind.js";
import { checkCited, checkNumber, checkUniqueIds, collectIds, findIds } from "../rules.js";
import { checkSummary, domains, proseSection, readyStatus, summary } from "./common.js";
import { counts, flaggedConflicts, impact as impactField, RATED_COLUMNS, riskRules, risks } from "./rated-rows.js";

export const context = defineKind({
  summary: "What the code base already holds that bears on the issue.",
  path: named("00-context"),
  phases: ["context-extractor"],
  title: "Context",
  keys: { status: readyStatus },
  body: () => ({ summary, otherSections: otherSections() }),
  check: (data, flag) => checkSummary(data.summary, flag),
});

export const impact = defineKind({
  summary: "How much of the code base the issue moves. The pipeline is derived from these facts.",
  path: named("00b-impact"),
  phases: ["impact-assessment"],
  title: "Impact Assessment",
  keys: {
    size: key(choice(SIZES)),
    effort: key(choice(EFFORTS), { required: true }),
    riskCounts: counts,
    domains: key(nullable(domains)),
    testSuite: key(yesNo, { hint: "yes | no: whether the project has tests" }),
    contractChange: key(yesNo, { hint: "yes | no: whether an endpoint, a schema or a public interface changes" }),
    changeKind: key(choice(["code", "analysis"])),
    openDispositions: key(integer, { optional: true, when: () => false }),
  },
  body: () => ({
    summary,
    effortReason: proseSection("Effort", "Why this size: the files, endpoints and schema changes."),
    workBreakdown: section(
      "Work Breakdown",
      table({
        id: column("ID", id),
        task: column("Task"),
        domain: column("Domain"),
        dependsOn: column("Depends on"),
        estimate: column("Estimate"),
      }),
      { optional: true, hint: "Number the tasks T1, T2 and so on." },
    ),
    risks,
    openQuestions: section(
      "Open Questions",
      table({
        id: RATED_COLUMNS.id,
        description: RATED_COLUMNS.description,
        why: column("Why it matters"),
        disposition: RATED_COLUMNS.disposition,
      }),
      { optional: true, hint: "Number the questions Q1, Q2 and so on." },
    ),
    pipelineFacts: section(
      "Pipeline Facts",
      table({ fact: column("Fact", word), value: column("Value", word), evidence: column("Evidence", text) }),
      { optional: true, hint: "One row for each fact of the frontmatter. A Value may be: unknown." },
    ),
    flaggedConflicts,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    riskRules.check(data, flag);
    checkUniqueIds(data.openQuestions, ["openQuestions"], flag);
    checkUniqueIds(data.workBreakdown, ["workBreakdown"], flag);
    const tasks = collectIds(data.workBreakdown);
    for (const [index, { dependsOn }] of data.workBreakdown.entries()) {
      checkCited(findIds(dependsOn, "T"), tasks, "the Work Breakdown", ["workBreakdown", index, "dependsOn"], flag);
    }
    // Upstream does not count again after a gate has filled the cells.
    const warn: typeof flag = (problem, path) => flag({ ...problem, severity: "warning" }, path);
    checkNumber(
      "open_dispositions",
      data.openDispositions,
      countUnanswered(data.risks, data.openQuestions),
      ["openDispositions"],
      warn,
    );
  },
  repair: (data) => ({
    ...riskRules.repair(data),
    openDispositions: data.openDispositions === null ? null : countUnanswered(data.risks, data.openQuestions),
  }),
});

export const triage = defineKind({
  summary: "Whether a reported bug is real, and where its cause lies.",
  path: named("00c-bug-triage"),
  phases: ["bug-triage"],
  title: "Bug Triage",
  keys: {
    status: readyStatus,
    reproduced: key(choice(["yes", "no", "cannot-reproduce-here"], { aliases: { true: "yes", false: "no" } }), {
      required: true,
    }),
    severity: key(impactField, { required: true }),
    rootCauseFound: key(yesNo, { required: true }),
    recommendedEntry: key(choice(["quick-fix", "full-pipeline", "not-a-defect"]), { required: true }),
  },
  body: () => ({
    summary,
    reproduction: proseSection("Reproduction", "What was run, and what it showed."),
    rootCause: proseSection("Root Cause", "The cause, with file and line."),
    flaggedConflicts,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    checkSummary(data.summary, flag);
    if (!data.rootCauseFound || data.reproduced === null || data.reproduced === "yes") return;
    const message = `root_cause_found is yes, but reproduced is ${data.reproduced}.`;
    flag({ rule: "contradiction", message, found: "yes", expected: "no" }, ["rootCauseFound"]);
  },
});

function countUnanswered(...tables: { disposition: string | null }[][]): number {
  return tables.flat().filter(({ disposition }) => disposition === null).length;
}
