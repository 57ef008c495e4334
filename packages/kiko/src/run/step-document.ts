import type { Call, History, LoopResult } from "@gatewright/agents";
import type { Ending } from "../actions/to-step.js";
import { findDispatching, listEntries } from "../controller/entries.js";
import { listConcerns, listResults } from "../controller/records.js";
import type { CompleteDocument, DispatchDocument, StepDocument } from "../documents.js";
import { loadRecords } from "../files/progress.js";
import { locateDraftManifest } from "../files/spec-copies.js";
import { locateManifest } from "../workspace/find-spec.js";
import type { Context } from "./context.js";

export function createStepDocument(context: Context, result: LoopResult<Ending>): StepDocument {
  const { slug: spec, branch } = context.paths;
  const incomplete = { kind: "incomplete", spec, branch, usage: result.history.usage } as const;
  switch (result.status) {
    case "question":
      return result.document;
    case "planned":
      return { kind: "dry-run", spec, description: result.description };
    case "handed-over":
      return describeDispatch(context, result.calls[0] as Call);
    case "stopped":
      return { ...incomplete, cause: result.reason, nextAction: `Answer the question ${result.question}.` };
    case "finished":
      return result.value.type === "complete"
        ? describeCompletion(context, result.history)
        : { ...incomplete, cause: result.value.cause, nextAction: result.value.nextAction };
  }
}

function describeDispatch(
  { paths, journal }: Context,
  { id, role, prompt, output = "", resume }: Call,
): DispatchDocument {
  return {
    kind: "dispatch",
    role: role as DispatchDocument["role"],
    prompt,
    manifest: role === "drafter" ? locateDraftManifest(paths, id) : locateManifest(paths, id),
    output,
    resume: resume === undefined ? null : locateManifest(paths, resume),
    repositories: findDispatching(journal.read(), id)?.repositories ?? [],
  };
}

function describeCompletion({ paths, journal, results: cache }: Context, { usage }: History): CompleteDocument {
  const records = loadRecords(paths, cache);
  const results = listResults(records);
  const entries = journal.read();
  const last = entries.findLast(({ type }) => type !== "requested");
  const listDecisions = (type: "risk-acceptance" | "spec-amendment"): string[] =>
    records.flatMap((record) => (record.type === type ? [record.decision] : []));
  return {
    kind: "complete",
    spec: paths.slug,
    branch: paths.branch,
    usage,
    landing: last?.type === "landing" ? last.choice : null,
    pullRequests: [...new Set(listEntries(entries, "requested").map(({ url }) => url))],
    repositories: (results.at(-1)?.repositories ?? []).map(({ path, base, head }) => ({ path, base, head })),
    findings: new Set(results.flatMap(({ findings }) => findings.map(({ id }) => id))).size,
    concerns: listConcerns(records),
    acceptedRisks: listDecisions("risk-acceptance"),
    amendments: listDecisions("spec-amendment"),
  };
}
