import type { Design } from "@gatewright/artifacts";
import type { CheckedLayer, Mismatch, Point } from "@gatewright/checks";
import type { CheckReport } from "./check-report.js";
import { findMissingProof } from "./missing-proof.js";

export interface Judgement extends Pick<CheckReport, "result" | "passed" | "mismatches" | "unchecked" | "unproven"> {
  /** The mismatches that do not count. */
  old: Mismatch[];
}

interface Terms {
  layers: readonly CheckedLayer[];
  strict: boolean;
  /** Whether the point stood just so at the commit of `--since`. */
  isOld(point: Point): boolean;
}

export function judgePoints(points: Point[], design: Design, { layers, strict, isOld }: Terms): Judgement {
  const passed = points.filter((point) => point.outcome === "passed");
  const failed = points.filter((point) => point.outcome === "mismatch");
  const unchecked = points.filter((point) => point.outcome === "unchecked");
  // A design promises nothing of a client, which need not call every endpoint.
  const promised = {
    backend: [...design.endpoints, ...design.interfaces.filter(({ kind }) => kind === "function")],
    database: design.tables,
    frontend: [],
  };
  const due = layers.filter((layer) => promised[layer].some(({ unchanged }) => !unchanged));
  const missing = findMissingProof(points, due, design);
  const open = unchecked.filter((point) => !isOld(point));
  const openFields = new Set(open.map(({ field }) => field));
  const unproven = [
    ...missing.layers.map((layer) => `the ${layer} layer`),
    ...missing.existence.map(({ field }) => field).filter((field) => openFields.has(field)),
  ];
  const mismatches = failed.filter((point) => !isOld(point));
  const isUnproven = passed.length === 0 || unproven.length > 0 || (strict && open.length > 0);
  const result = mismatches.length > 0 ? "mismatch" : isUnproven ? "unproven" : "pass";
  return { result, passed, mismatches, unchecked, unproven, old: failed.filter(isOld) };
}
