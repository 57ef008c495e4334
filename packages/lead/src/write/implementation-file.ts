import { type ArtifactInput, renderArtifact, updateArtifact } from "@gatewright/artifacts";
import { FILES } from "@gatewright/artifacts/internal";
import { describeExtent } from "@gatewright/contracts";
import { changeLedger, type LedgerChange } from "@gatewright/ledger";
import { listOpenQuestions } from "@gatewright/ledger/internal";
import { count, type Layer, withoutTests } from "@gatewright/project";
import type { TestSummary } from "@gatewright/tests";
import type { LayerReport } from "../load/layer-reports.js";
import { pathOf } from "../load/tree.js";
import type { FileWrite } from "../load/workspace.js";
import { describeOpen } from "../model/wording.js";
import { listLayersDue } from "../observe/wave.js";
import type { Closing } from "./closing.js";
import { listAttention, listPassed, listVerified } from "./describe-pass.js";
import { recordPass } from "./record-pass.js";

/** Splices this pass into the report, so that earlier Pass Log rows keep every byte. */
export async function writeImplementation(closing: Closing, ledger: LedgerChange[]): Promise<FileWrite> {
  const { step, report, isRepeat } = closing;
  const { workspace, feature } = step;
  const { plan, implementation: earlier } = feature;
  const { totalWaves } = report;
  const builtBefore = earlier === null ? 0 : (earlier.nextWave ?? totalWaves + 1) - 1;
  const built = Math.min(totalWaves, Math.max(report.wave, builtBefore));
  const nextWave = built < totalWaves ? built + 1 : null;
  const pass = isRepeat ? earlier : recordPass(closing);
  const progress = totalWaves > 1 ? `, wave ${built} of ${totalWaves} done` : "";
  const last = pass?.passLog.at(-1);
  const due = listLayersDue(plan, built);

  const data: ArtifactInput<"implementation"> = {
    title: "Phase 3 — Layered Implementation",
    ...earlier,
    ...pass,
    status: nextWave === null ? "complete" : "partial",
    implementationType: "layered",
    wave: totalWaves > 1 ? built : null,
    totalWaves: totalWaves > 1 ? totalWaves : null,
    nextWave,
    layersInScope: withoutTests(plan.layersInScope),
    layersSummary: due.map((name) => ({ name, status: describeLayer(name, feature.reports) })),
    summary: {
      what: `${describeExtent(feature.contracts)} for \`${workspace.folder.name}\`${progress}; this pass: ${last?.kind}`,
      decision: `closed with ${count(listPassed(closing).length, "contract point")} passed; ${describeSuite(report.tests)}`,
      attention: listAttention(closing).join("; ") || "none",
      open: describeOpen(await listQuestionsLeft(closing, ledger)),
      next: nextWave === null ? "code-reviewer-agent" : `implementer, wave ${nextWave} of ${totalWaves}`,
    },
    testResults: report.tests === null ? [] : listResults(report.tests),
    contractsVerified: listVerified(closing),
  };
  const file = FILES.implementation;
  const before = workspace.read(file);
  const text =
    before === null
      ? renderArtifact("implementation", data)
      : updateArtifact(before, "implementation", data, { file: pathOf(workspace, file) });
  return { file, text };
}

/** As they will be once the ledger's changes are made. */
async function listQuestionsLeft({ step: { workspace, feature } }: Closing, ledger: LedgerChange[]): Promise<string[]> {
  const results = ledger.length === 0 ? [] : await changeLedger(workspace.folder.path, ledger, { dryRun: true });
  const idsOf = (type: LedgerChange["type"]): string[] =>
    results.filter((_, index) => ledger[index]?.type === type).map(({ id }) => id);
  const open = listOpenQuestions(feature.ledger.questions).map(({ id }) => id);
  return [...new Set([...open, ...idsOf("add-question")])].filter((id) => !idsOf("answer").includes(id));
}

/** A pass closes over an unfinished layer only if a person accepted that. */
function describeLayer(layer: Layer, reports: LayerReport[]): string {
  const status = reports.find((report) => report.layer === layer)?.status ?? "no report";
  return reports.length === 0 || status === "complete" ? "✓ Complete" : `⚠ ${status}, accepted`;
}

/** A failure can be there only as an accepted gap. */
function describeSuite(tests: TestSummary | null): string {
  return tests?.exitCode === 0 && !tests.failed ? "no test fails" : "the test run fails, and a person accepted that";
}

function listResults({ exitCode, total, passed, failed, skipped, coverage, rung, rungDetail }: TestSummary): string[] {
  const counts = [`Total tests: ${total}`, `Passed: ${passed}`, `Failed: ${failed}`];
  return [
    ...(total === null ? [`Exit code ${exitCode}. There is no JUnit report to count from`] : counts),
    ...(skipped ? [`Skipped: ${skipped}`] : []),
    `Coverage: ${coverage === null ? "not measured" : `${coverage}%${rung === "related" ? " (carried over)" : ""}`}`,
    `scope: ${rung} (${rungDetail})`,
  ];
}
