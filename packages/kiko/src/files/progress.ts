import { parseArtifact, trustData, updateArtifact } from "@gatewright/artifacts";
import { type ProgressRecord, readText, readTextIfExists } from "@gatewright/artifacts/internal";
import { writeFileAtomically } from "@gatewright/artifacts/node";
import type { Result, Role, RunRecord } from "../controller/records.js";
import type { SpecPaths } from "../workspace/find-spec.js";
import { readAdoptedResult } from "./results.js";

const RECORD_TYPES: Record<ProgressRecord["label"], RunRecord["type"]> = {
  Implement: "dispatch",
  Review: "dispatch",
  "Implementation result": "result",
  "Review result": "result",
  "Review+fix result": "result",
  "Risk acceptance": "risk-acceptance",
  "Spec amendment": "spec-amendment",
  Complete: "complete",
};

/** A line of progress.md. `name` is that of its dispatch or its decision. */
export interface ProgressLine {
  type: RunRecord["type"];
  role: Role;
  name: string;
}

/** The lines of progress.md, each result's with that result. */
export function loadRecords(paths: SpecPaths, known: Map<string, Result>): RunRecord[] {
  return listProgress(paths, readTextIfExists(paths.progress) ?? "").map((line) => loadRecord(paths, known, line));
}

export function listProgress(paths: SpecPaths, text: string): ProgressLine[] {
  const data = trustData(parseArtifact(text, { kind: "progress", file: paths.progress }));
  return data.records.map(({ label, target }) => ({
    type: RECORD_TYPES[label],
    role: label.startsWith("Implement") ? "implementer" : "reviewer",
    name: (target ?? "").replaceAll(/^\w+\/|\.md$/g, ""),
  }));
}

export function loadRecord(
  paths: SpecPaths,
  known: Map<string, Result>,
  { type, role, name }: ProgressLine,
): RunRecord {
  if (type === "complete") return { type };
  if (type === "dispatch") return { type, role, name };
  if (type !== "result") return { type, decision: name };
  const result = known.get(name) ?? readAdoptedResult(paths, name, role);
  known.set(name, result);
  return { type, name, ...result };
}

/** The text of progress.md with only its first records. */
export function cutProgress(text: string, count: number): string {
  return updateArtifact(text, "progress", (data) => ({ ...data, records: data.records.slice(0, count) }));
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
