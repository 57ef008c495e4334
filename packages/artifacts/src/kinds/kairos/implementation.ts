import { bullets } from "../../parts/entries.js";
import { choice, code, id, integer, list, map, percent, text, trueFalse, word, yesNo } from "../../parts/fields.js";
import { key } from "../../parts/frontmatter.js";
import type { Condition } from "../../parts/part.js";
import { section } from "../../parts/section.js";
import { otherSections } from "../../parts/subsections.js";
import { column, table } from "../../parts/table.js";
import { defineKind, named } from "../kind.js";
import { checkCited, checkUniqueIds, collectIds, findIds } from "../rules.js";
import { capitalisedLayer, checkSummary, layer, proseSection, summary } from "./common.js";
import { optionalLedgerUpdate } from "./ledger-update.js";
import { flaggedConflicts, RATED_COLUMNS } from "./rated-rows.js";

const isLead: Condition = ({ implementationType }) => implementationType !== null;
const isSolo: Condition = (root) => !isLead(root);
const ofLead = { optional: true, when: isLead };
const ofSolo = { optional: true, when: isSolo };

export const implementation = defineKind({
  summary: "What was built, over every pass. Add a Pass Log row for each pass, and keep the earlier ones.",
  path: named("03-implementation"),
  phases: ["implementer", 3],
  constants: (root) => (isLead(root) ? { phase: 3, agent: "implementer-lead" } : { phase: "implementer" }),
  title: "Implementation",
  keys: {
    status: key(choice(["complete", "partial", "too_big", "blocked"]), {
      required: true,
      spell: (value, root) => (value === "complete" && isLead(root) ? "COMPLETE" : value),
    }),
    implementationType: key(
      choice(["layered"], { aliases: { team: "layered", "team mode": "layered", "team-based": "layered" } }),
      ofLead,
    ),
    wave: key(integer, { when: isSolo }),
    totalWaves: key(integer, { when: isSolo }),
    nextWave: key(integer, { when: isSolo, hint: "only while the status is partial" }),
    iterationMode: key(map({ active: trueFalse, iteration: integer }), ofSolo),
    testsWritten: key(yesNo, ofSolo),
    coverageSummary: key(map({ line: percent, branch: percent, function: percent }), ofSolo),
    tddVerification: key(
      map({
        testsGenerated: integer,
        redPhaseVerified: trueFalse,
        greenPhaseVerified: trueFalse,
        refactorCompleted: trueFalse,
      }),
      ofSolo,
    ),
    tddPhases: key(map({ red: text, green: text, refactor: text }), ofLead),
    layersInScope: key(list(layer), { when: isLead }),
    layersSummary: key(list(map({ name: layer, status: text })), ofLead),
    changesThisIteration: key(list(map({ issue: text, resolvedBy: text })), ofLead),
  },
  body: () => ({
    summary,
    passLog: section(
      "Pass Log",
      table({ id: column("Pass", id, { required: true }), kind: column("Kind"), what: column("What it did") }),
      {
        hint: "Number the passes P1, P2 and so on.",
      },
    ),
    filesWritten: section(
      "Files Written",
      table({
        path: column("Path", code, { required: true, aliases: ["File"] }),
        kind: column("Kind", word, { hint: "code or test" }),
        lines: column("Lines"),
        pass: column("Pass", text, { hint: "the latest pass that wrote the file" }),
      }),
      { when: isSolo },
    ),
    filesGenerated: section(
      "Files Generated",
      table({
        layer: column("Layer", capitalisedLayer, { required: true }),
        files: column("Files", list(code)),
        pass: column("Pass"),
      }),
      { when: isLead },
    ),
    testExecution: proseSection("Test Execution", "The command that you ran, and what it printed.", {
      when: isSolo,
      pattern: /^testexecution$/,
    }),
    testResults: section("Test Results", bullets, { when: isLead }),
    contractsVerified: section("Contracts Verified", bullets, { when: isLead, aliases: ["Contract Compliance"] }),
    risks: section("Risks", table(RATED_COLUMNS), { optional: true, when: () => false }),
    flaggedConflicts,
    ledgerUpdate: optionalLedgerUpdate,
    otherSections: otherSections(),
  }),
  check(data, flag) {
    checkSummary(data.summary, flag);
    checkUniqueIds(data.passLog, ["passLog"], flag);
    const passes = collectIds(data.passLog);
    for (const name of passes.size === 0 ? [] : (["filesWritten", "filesGenerated"] as const)) {
      for (const [index, { pass }] of data[name].entries())
        checkCited(findIds(pass, "P"), passes, "the Pass Log", [name, index, "pass"], flag);
    }
    if (data.nextWave !== null && data.totalWaves !== null && data.nextWave > data.totalWaves) {
      const [found, expected] = [String(data.nextWave), `at most ${data.totalWaves}`];
      flag({ rule: "contradiction", message: `next_wave is ${found}, expected ${expected}.`, found, expected }, [
        "nextWave",
      ]);
    }
  },
});
