import { formatTable, type Outcome, paint } from "@gatewright/command";
import { quote } from "shlex";
import type { PlanReport } from "../model/plan-report.js";

export function describePlan(report: PlanReport): Outcome<PlanReport> {
  const { risks, dryRun, totalWaves, testCases } = report;
  const wrote = dryRun ? "Would write" : "Wrote";
  const facts = [
    `${report.contractsKept ? "Kept" : wrote} ${report.contractsFile}`,
    `${wrote} ${report.planFile}`,
    `Status: ${paint("yellow", report.status)}`,
    `Layers: ${report.layersInScope.join(", ")}`,
    `Test cases: ${testCases.length}${totalWaves > 1 ? `, in ${totalWaves} waves` : ""}`,
  ];
  const rows = risks.map(({ id, impact, description }) => [id, impact, description]);
  const table = rows.length === 0 ? "" : formatTable(["Risk", "Impact", "Description"], rows);
  const text = [facts.join("\n"), table, report.notices.join("\n")].filter((block) => block !== "").join("\n\n");

  const feature = quote(report.feature);
  const divergence = risks.find(({ description }) => description.startsWith("Contract divergence"));
  const afterPlan =
    divergence === undefined
      ? `lead verify ${feature}`
      : `ledger dispose ${quote(report.planFile)} ${divergence.id} mitigate`;
  return { document: report, text, next: dryRun ? `lead plan ${feature}` : afterPlan };
}
