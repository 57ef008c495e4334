import type { LoopResult } from "@gatewright/agents";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import type { RunDocument } from "../documents.js";
import { listOpenItems } from "../feature/gate-facts.js";
import { summarizeVerification } from "../verify/verification.js";
import type { Ending } from "../workflow/flow.js";
import type { Trace } from "../workflow/trace.js";

export function describeResult(feature: FeatureFolder, result: LoopResult<Ending> & { trace?: Trace }): RunDocument {
  if (result.status === "question") return { ...result.document, feature: feature.name };
  if (result.status === "planned") return { kind: "dry-run", feature: feature.name, description: result.description };
  if (result.status === "handed-over") throw new Error("No host runs these calls.");
  const { complete, reason } = result.status === "finished" ? result.value : { complete: false, reason: result.reason };
  const { questions, constraints } = listOpenItems(feature);
  const verification = result.trace?.verification;
  return {
    kind: complete ? "complete" : "incomplete",
    feature: feature.name,
    reason,
    phase: result.trace?.phase ?? "start",
    changedFiles: [...(result.trace?.changedFiles ?? [])].sort(),
    tree: verification?.tree ?? null,
    checks: verification ? summarizeVerification(verification) : [],
    openQuestions: questions,
    openConstraints: constraints,
    usage: result.history.usage,
  };
}
