import { parseArtifact, renderArtifact } from "@gatewright/artifacts";
import { readTextIfExists } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import { findFirstFindingId, listResults, type RunRecord } from "../controller/records.js";
import type { Dispatch } from "../controller/state.js";
import { locateManifest, locateResult, type SpecPaths } from "../workspace/find-spec.js";

export function writeManifest(paths: SpecPaths, records: RunRecord[], name: string, dispatch: Dispatch): void {
  const prior = listResults(records).at(-1);
  const text = renderArtifact("manifest", {
    role: dispatch.role,
    branch: paths.branch,
    spec: paths.spec,
    facts: paths.facts,
    output: locateResult(paths, name),
    priorResult: prior && locateResult(paths, prior.name),
    firstFindingId: dispatch.role === "reviewer" ? findFirstFindingId(records) : null,
    priorDisposition: dispatch.specIssueRejected ? "spec-issue-rejected" : null,
  });
  writeFileAtomically(locateManifest(paths, name), text);
}

/** A dispatch that replaces a failed one carries the same disposition. */
export function isSpecIssueRejected(paths: SpecPaths, name: string): boolean {
  const text = readTextIfExists(locateManifest(paths, name)) ?? "";
  return parseArtifact(text, { kind: "manifest" }).data.priorDisposition === "spec-issue-rejected";
}
