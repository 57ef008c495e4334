import { choice } from "../../parts/fields.js";
import { label } from "../../parts/label.js";
import { otherSections } from "../../parts/subsections.js";
import { defineKind } from "../kind.js";
import {
  checkRepositories,
  externalBlocker,
  factsNote,
  forbidSection,
  note,
  remaining,
  repositories,
  requireSection,
  specIssue,
  verification,
} from "./result-parts.js";

export const implementationResult = defineKind({
  summary: "What a kiko implementer did. DONE needs Verification, and BLOCKED needs Remaining.",
  recognises: ({ headings }) => headings.includes("implementationresult"),
  title: "Implementation Result",
  body: () => ({
    status: label("Status", choice(["DONE", "BLOCKED"]), { required: true }),
    repositories,
    verification,
    facts: factsNote,
    concern: note("Concern", "A doubt that the user should hear."),
    specIssue,
    externalBlocker,
    remaining,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    const outcome = `Status: ${data.status}`;
    checkRepositories(data.repositories, data.status !== "DONE", flag);
    if (data.status === "BLOCKED") requireSection("Remaining", data.remaining, outcome, ["status"], flag);
    if (data.status !== "DONE") return;
    requireSection("Verification", data.verification, outcome, ["status"], flag);
    forbidSection("Spec issue", data.specIssue, outcome, ["specIssue"], flag);
    forbidSection("External blocker", data.externalBlocker, outcome, ["externalBlocker"], flag);
    forbidSection("Remaining", data.remaining, outcome, ["remaining"], flag);
  },
});
