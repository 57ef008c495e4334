import { ABSENT, type Divergence } from "../contracts/divergences.js";
import type { Risk } from "../model/plan-report.js";
import { listSome } from "../model/wording.js";
import type { ChecklistResult } from "./checklist.js";

export function listRisks(divergences: Divergence[], unread: string[], checklist: ChecklistResult[]): Risk[] {
  const risks: Omit<Risk, "id">[] = [
    ...divergences.map((divergence) => ({
      description: describeDivergence(divergence),
      impact: divergence.splitsLayers ? ("high" as const) : ("medium" as const),
      mitigation: proposeResolution(divergence),
    })),
    ...unread.map((name) => ({
      description: `No contract covers \`${name}\`: the architecture gives it no heading of its own`,
      impact: "high" as const,
      mitigation: "Give it a heading and a table of fields, delete 03-contracts.md, and plan again",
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

export function nameDivergence({ contract, field }: Divergence): string {
  return `Contract divergence, ${contract} ${field}:`;
}

export function describeDivergence(divergence: Divergence): string {
  return `${nameDivergence(divergence)} Architect says ${divergence.architect}, Lead says ${divergence.lead}`;
}

export function proposeResolution({ field, architect }: Divergence): string {
  return architect === ABSENT ? `Take ${field} out of the contracts` : `Follow the architect on ${field}: ${architect}`;
}
