import { formatUsage, type UsageTotals } from "@gatewright/agents";
import { paint } from "@gatewright/command";
import type { CompleteDocument, KickOffDocument, StepDocument } from "../documents.js";
import { shorten } from "../repositories/describe-repositories.js";

const LANDINGS = {
  merge: "was merged and deleted",
  push: "was pushed",
  pr: "was pushed, and has a pull request",
  keep: "is kept as it is",
};

export function describeStep(document: Exclude<StepDocument | KickOffDocument, { kind: "question" }>): string {
  switch (document.kind) {
    case "dispatch": {
      const agent =
        document.resume === null ? "a fresh agent" : `a fresh agent, or the one that had ${document.resume},`;
      return `Give ${agent} this prompt. It is the ${document.role}.\n\n${document.prompt}`;
    }
    case "dry-run":
      return `Nothing was written. The first step would be: ${document.description}`;
    case "incomplete": {
      const { spec, cause, nextAction, usage } = document;
      return [
        paint("yellow", `Incomplete: ${spec ?? "the kick-off"}`),
        cause,
        "",
        nextAction,
        ...describeUsage(usage),
      ].join("\n");
    }
    case "complete": {
      if ("branch" in document) return describeCompletion(document).join("\n");
      const what = document.isConfirmed ? "The spec is confirmed" : "The decisions and facts are recorded";
      return [paint("green", `${what}, in ${document.path}.`), ...describeUsage(document.usage)].join("\n");
    }
  }
}

export function describeUsage(usage: UsageTotals): string[] {
  if (usage.dispatches === 0) return [];
  // A host does not say how long its agents took.
  return [`Dispatches: ${usage.dispatches}${usage.durationMs > 0 ? ` (${formatUsage(usage)})` : ""}`];
}

function describeCompletion(document: CompleteDocument): string[] {
  const { spec, branch, landing, repositories, findings, concerns, acceptedRisks, amendments, usage } = document;
  return [
    paint("green", `Complete: ${spec} is built.`),
    ...(landing === null ? [] : [`${branch} ${LANDINGS[landing]}.`]),
    ...document.pullRequests,
    ...repositories.map(({ path, base, head }) => `Repository ${path}: ${shorten(base)}..${shorten(head)}`),
    `Findings: ${findings}`,
    ...amendments.map((id) => `Spec amended: ${id}`),
    ...acceptedRisks.map((id) => `Risk accepted: ${id}`),
    ...concerns.map((concern) => `Concern: ${concern}`),
    ...describeUsage(usage),
  ];
}
