import { choice, code, integer, list, text, word, yesNo } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import type { Condition } from "../../parts/part.js";
import { section } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { defineKind, named } from "../kind.js";
import { layer, proseSection, summary } from "./common.js";
import { optionalLedgerUpdate } from "./ledger-update.js";
import { counts, flaggedConflicts, riskRules, risks } from "./rated-rows.js";

const isLead: Condition = ({ implementer }) => /lead/i.test(String(implementer));
const isSolo: Condition = (root) => !isLead(root);
const wave = column("Wave", integer, { optional: true });
const path = column("Path", code, { required: true, aliases: ["File"] });
const tokens = column("Est. tokens", text, { optional: true });

export const plan = defineKind({
  summary: "What the implementer will write, for a person to approve before any code changes.",
  path: named("03-implementation-plan"),
  phases: ["implementer-plan"],
  title: "Implementation Plan",
  keys: {
    status: key(choice(["pending_approval"]), { required: true, initial: "pending_approval" }),
    implementer: key(word, { optional: true, when: isLead }),
    /** `gatewright` where our lead wrote the plan, and so named the test cases. */
    generator: key(word, { optional: true, when: () => false }),
    layersInScope: key(list(layer), { required: true, when: isLead }),
    riskCounts: counts,
    totalWaves: key(integer, { required: true, initial: 1 }),
  },
  body: () => ({
    summary,
    approach: proseSection("Approach", "How the work will be done, in a few sentences."),
    layers: section(
      "Layers in Scope",
      table({
        layer: column("Layer", layer, { required: true }),
        inScope: column("In scope", yesNo),
        why: column("Why"),
      }),
      { when: isLead },
    ),
    filesByLayer: section(
      "Files by Layer",
      table({
        layer: column("Layer", layer, { required: true }),
        paths: column("Owned paths (from the contracts)", list(code), { aliases: ["Owned paths", "Paths", "Files"] }),
        wave,
      }),
      { when: isLead },
    ),
    filesToCreate: section(
      "Files to Create",
      table({ path, purpose: column("Purpose"), exports: column("Exports"), tokens }),
      {
        when: isSolo,
      },
    ),
    filesToModify: section("Files to Modify", table({ path, changes: column("Changes"), tokens }), { when: isSolo }),
    testCases: section(
      "Test Cases",
      table({ name: column("Name", word, { required: true }), type: column("Type"), intent: column("Intent"), wave }),
      { optional: true },
    ),
    contracts: proseSection("Contracts", "Where the contracts are.", { when: isLead }),
    risks,
    waves: section(
      "Waves",
      table({
        wave: column("Wave", text),
        useCases: column("UC", text, { optional: true }),
        files: column("Files", list(code)),
        tokens,
      }),
      {
        optional: true,
        when: isSolo,
      },
    ),
    flaggedConflicts,
    ledgerUpdate: optionalLedgerUpdate,
    otherSections: otherSections(),
  }),
  ...riskRules,
});
