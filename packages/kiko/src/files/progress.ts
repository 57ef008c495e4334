import { parseArtifact, trustData, updateArtifact } from "@gatewright/artifacts";
import { type ProgressRecord, readText, readTextIfExists } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import type { Result, Role, RunRecord } from "../controller/records.js";
import type { SpecPaths } from "../workspace/find-spec.js";
import { readAdoptedResult } from "./results.js";

/** The lines of progress.md, each result's with that result. */
export function loadRecords(paths: SpecPaths, known: Map<string, Result>): RunRecord[] {
  const text = readTextIfExists(paths.progress) ?? "";
  const data = trustData(parseArtifact(text, { kind: "progress", file: paths.progress }));
  const readResult = (name: string, role: Role): RunRecord => {
    const result = known.get(name) ?? readAdoptedResult(paths, name, role);
    known.set(name, result);
    return { type: "result", name, ...result };
  };
  return data.records.map(({ label, target }): RunRecord => {
    const name = (target ?? "").replaceAll(/^\w+\/|\.md$/g, "");
    if (label === "Complete") return { type: "complete" };
    if (label === "Risk acceptance") return { type: "risk-acceptance", decision: name };
    if (label === "Spec amendment") return { type: "spec-amendment", decision: name };
    const role = label.startsWith("Implement") ? "implementer" : "reviewer";
    return label.endsWith("result") ? readResult(name, role) : { type: "dispatch", role, name };
  });
}

/** Returns the line that it wrote. */
export function appendRecord({ progress }: SpecPaths, record: RunRecord): string {
  const line = toProgressLine(record);
  const text = updateArtifact(readText(progress), "progress", (data) => ({
    ...data,
    records: [...data.records, line],
  }));
  writeFileAtomically(progress, text);
  return line.target === null ? line.label : `${line.label} — ${line.target}`;
}

export function toProgressLine(record: RunRecord): ProgressRecord {
  switch (record.type) {
    case "dispatch":
      return { label: record.role === "implementer" ? "Implement" : "Review", target: `dispatch/${record.name}.md` };
    case "result": {
      const review = record.fix === null ? "Review result" : "Review+fix result";
      return {
        label: record.role === "implementer" ? "Implementation result" : review,
        target: `results/${record.name}.md`,
      };
    }
    case "risk-acceptance":
      return { label: "Risk acceptance", target: record.decision };
    case "spec-amendment":
      return { label: "Spec amendment", target: record.decision };
    case "complete":
      return { label: "Complete", target: null };
  }
}
