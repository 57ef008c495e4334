import { nameLayerReport } from "@gatewright/artifacts/internal";
import type { LayerReport } from "../load/layer-reports.js";
import type { Layer } from "../model/layers.js";
import { NOWHERE, type Observation } from "../model/observation.js";
import { SOURCES } from "../model/sources.js";

/** For code that layers wrote: each must have left a finished report. */
export function observeLayerReports(layers: Layer[], reports: LayerReport[]): Observation[] {
  return layers.flatMap((layer): Observation[] => {
    const point = { layer, field: nameLayerReport(layer), source: SOURCES.report };
    const mismatch = (found: string, detail = ""): Observation => {
      return { outcome: "mismatch", ...point, expected: "status: complete", found, detail, ...NOWHERE };
    };
    const report = reports.find((one) => one.layer === layer);
    if (report === undefined) return [mismatch("the report is missing")];
    if (report.fault !== null) return [mismatch("the report cannot be read", report.fault)];

    const status: Observation =
      report.status === "complete"
        ? { outcome: "passed", ...point, evidence: "status: complete" }
        : mismatch(`status: ${report.status}`);
    const clarifications = report.clarifications.map(({ point: about, reading }): Observation => {
      const reason = `whether this reading fits the contract takes judgement: ${reading}`;
      return { outcome: "unchecked", layer, field: nameClarification(about), reason, source: SOURCES.report };
    });
    return [status, ...clarifications];
  });
}

export function nameClarification(point: string): string {
  return `clarification of ${point}`;
}
