import * as z from "zod";
import { entries, entryTextSchema } from "../../parts/entries.js";
import { choice } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import { record } from "../../parts/record.js";
import { nullableSection, section } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { defineKind } from "../kind.js";
import { checkUniqueIds, collectIds } from "../rules.js";
import {
  checkRepositories,
  externalBlocker,
  factsNote,
  forbidSection,
  remaining,
  repositories,
  requireSection,
  specIssue,
  verification,
} from "./result-parts.js";

const SEVERITIES = ["critical", "important", "minor"] as const;

export interface KikoFinding {
  id: string;
  severity: (typeof SEVERITIES)[number];
  text: string;
}

const findings = entries<KikoFinding>({
  schema: () =>
    z.strictObject({ id: z.string().regex(/^F\d+$/), severity: z.enum(SEVERITIES), text: entryTextSchema() }),
  parse(entry) {
    const [, number, word = "", text = ""] =
      /^[*_`]*F(\d{1,9})[*_`]*\s*\|\s*[*_`]*([a-z]+)[*_`]*\s*\|(.+)$/is.exec(entry) ?? [];
    const severity = SEVERITIES.find((each) => each === word.toLowerCase());
    return severity && { id: `F${number}`, severity, text: text.trim() };
  },
  print: ({ id, severity, text }) => `${id} | ${severity} | ${text}`,
  form: "F1 | critical, important or minor | where, what is wrong, and why it matters",
  insists: (text, isBullet) => isBullet || /^\W*F\d/i.test(text),
  lines: "read",
});

// A Fix section that says nothing, or None, is as good as none.
const fixStatus = choice(["DONE", "BLOCKED"], { aliases: { none: null, "n/a": null } });
const fix = record({ status: label("Fix", fixStatus), verification, remaining });

export const reviewResult = defineKind({
  summary: "What a kiko reviewer found, and fixed. Status describes the work before the fixes.",
  recognises: ({ headings }) => headings.includes("reviewresult"),
  title: "Review Result",
  body: () => ({
    status: label("Status", choice(["clean", "issues"]), { required: true }),
    repositories,
    priorFindings: section("Prior findings", findings, { optional: true }),
    findings: section("Findings", findings, { optional: true }),
    facts: factsNote,
    specIssue,
    externalBlocker,
    fix: nullableSection("Fix", fix),
    otherSections: otherSections(),
  }),
  check(data, flag) {
    checkRepositories(data.repositories, data.status !== "clean" && data.fix?.status !== "DONE", flag);
    checkUniqueIds(data.priorFindings, ["priorFindings"], flag);
    checkUniqueIds(data.findings, ["findings"], flag);
    const prior = collectIds(data.priorFindings);
    for (const [index, { id }] of data.findings.entries()) {
      if (prior.has(id))
        flag({ rule: "duplicate-id", message: `${id} is a prior finding's id.`, found: id }, ["findings", index]);
    }

    const outcome = data.status === "clean" ? "Status: clean" : `Fix: ${data.fix?.status}`;
    if (data.status === "clean" || data.fix?.status === "DONE") {
      forbidSection("Spec issue", data.specIssue, outcome, ["specIssue"], flag);
      forbidSection("External blocker", data.externalBlocker, outcome, ["externalBlocker"], flag);
    }
    if (data.status === "clean") {
      forbidSection("Findings", data.findings[0]?.id ?? "", outcome, ["findings"], flag);
      forbidSection("Fix", data.fix?.status ?? "", outcome, ["fix"], flag);
    } else if (data.fix?.status === "DONE") {
      requireSection("Findings", [...data.findings, ...data.priorFindings][0]?.id ?? "", outcome, ["fix"], flag);
      requireSection("Verification", data.fix.verification, outcome, ["fix"], flag);
      forbidSection("Remaining", data.fix.remaining, outcome, ["fix", "remaining"], flag);
    } else if (data.fix?.status === "BLOCKED") {
      requireSection("Remaining", data.fix.remaining, outcome, ["fix"], flag);
    } else if (data.status === "issues" && data.specIssue + data.externalBlocker === "") {
      const message = '"Status: issues" needs a Fix section with its "Fix:" line, a Spec issue or an External blocker.';
      flag({ rule: "missing-section", message, expected: "Fix" }, ["status"]);
    }
  },
});
