import { FILES } from "@gatewright/artifacts/internal";
import type { Divergence } from "@gatewright/contracts";
import { describeDivergence, proposeResolution } from "@gatewright/contracts";
import { listSome } from "@gatewright/project";
import type { Risk } from "../model/plan-report.js";
import type { ChecklistResult } from "./checklist.js";

export function listRisks(divergences: Divergence[], unread: string[], checklist: ChecklistResult[]): Risk[] {
  const risks: Omit<Risk, "id">[] = [
    ...divergences.map((divergence) => ({
      description: describeDivergence(divergence),
      impact: divergence.splitsLayers ? ("high" as const) : ("medium" as const),
      mitigation: proposeResolution(divergence),
    })),
    ...unread.map((name) => ({
      description: `No contract covers \`${name}\`: the architecture gives it in a form or a place that is not read`,
      impact: "high" as const,
      mitigation: `Give it a heading and a table of fields, delete ${FILES.contracts}, and plan again`,
    })),
    ...checklist
      .filter(({ outcome }) => outcome === "open")
      .map(({ item, subjects, question, impact }) => ({
        description: `${item} is left open for ${listSome(subjects)}`,
        impact,
        mitigation: `Say in the contracts ${question}`,
      })),
  ];
  return risks.map((risk, index) => ({ id: `R${index + 1}`, ...risk }));
}
