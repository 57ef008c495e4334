import { nameLayerReport } from "@gatewright/artifacts/internal";
import type { Layer } from "@gatewright/project";
import type { LayerReport } from "../load/layer-reports.js";
import { type Mismatch, NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

/** For code that layers wrote: each must have left a finished report. */
export function observeLayerReports(layers: Layer[], reports: LayerReport[]): Observation[] {
  return layers.flatMap((layer): Observation[] => {
    const point = { layer, field: nameLayerReport(layer), source: SOURCES.report };
    const mismatch = (found: string, detail = ""): Observation => {
      const identity = { rule: "layer-report", args: { layer, found } };
      return { outcome: "mismatch", ...point, ...identity, expected: "status: complete", found, detail, ...NOWHERE };
    };
    const report = reports.find((one) => one.layer === layer);
    if (report === undefined) return [mismatch("the report is missing")];
    if (report.fault !== null) return [mismatch("the report cannot be read", report.fault)];

    const status: Observation =
      report.status === "complete"
        ? { outcome: "passed", ...point, evidence: "status: complete" }
        : mismatch(`status: ${report.status}`);
    const clarifications = report.clarifications.map(({ point: about, reading }): Observation => {
      const reason = `code cannot check whether this reading fits the contract: ${reading}`;
      return { outcome: "unchecked", layer, field: nameClarification(about), reason, source: SOURCES.report };
    });
    return [status, ...clarifications];
  });
}

/** A file that a layer says it wrote must be there. */
export function observeListedFiles(reports: LayerReport[], exists: (path: string) => boolean): Mismatch[] {
  return reports.flatMap(({ layer, written }) =>
    written
      .filter((path) => !/[*?]/.test(path) && !exists(path))
      .map((path): Mismatch => {
        const point = {
          layer,
          field: `listed file ${path}`,
          rule: "listed-file",
          args: { path },
          source: SOURCES.report,
        };
        const difference = { expected: `the file, as ${nameLayerReport(layer)} lists it`, found: "no such file" };
        return { outcome: "mismatch", ...point, ...difference, file: path, line: null };
      }),
  );
}

export function nameClarification(point: string): string {
  return `clarification of ${point}`;
}
