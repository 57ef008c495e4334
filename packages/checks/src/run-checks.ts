import { resolveDesign } from "@gatewright/artifacts/internal";
import { apiSourceCheck } from "./api/source-check.js";
import type { Check, CheckInput, Handover } from "./check.js";
import { databaseCheck } from "./database/index.js";
import { interfaceCheck } from "./design/interfaces.js";
import { MarkedDesign } from "./design/marked-design.js";
import { listUncheckable } from "./design/statements.js";
import { frontendCheck } from "./frontend/index.js";
import { liveCheck } from "./live/index.js";
import { openApiCheck } from "./openapi/index.js";
import type { CheckedLayer, Point } from "./point.js";
import { trafficCheck } from "./traffic/index.js";

/** Each check imports its parser or engine inside `run`. The running app comes after the source. */
const CHECKS: Check[] = [
  databaseCheck,
  apiSourceCheck,
  interfaceCheck,
  frontendCheck,
  openApiCheck,
  trafficCheck,
  liveCheck,
];

const WEIGHT: Record<Point["outcome"], number> = { unchecked: 0, passed: 1, mismatch: 2 };

/** One point for each layer and field. What the app was seen to answer beats what is read. Else a mismatch beats a pass. */
export async function runChecks(stated: CheckInput, layers: readonly CheckedLayer[]): Promise<Point[]> {
  const resolved = resolveDesign(stated);
  const design = new MarkedDesign(resolved);
  const points = new Map<string, Point>();
  const handover: Handover = { migrated: null };
  try {
    for (const check of CHECKS.filter(({ layer }) => layers.includes(layer))) {
      const input = { ...resolved, ...design.viewFor(check) };
      for (const point of design.judge(await check.run(input, [...points.values()], handover)))
        mergePoint(points, point);
    }
  } finally {
    await handover.migrated?.engine.close();
  }
  return [
    ...design.account([...points.values()]),
    ...listUncheckable(resolved).filter(({ layer }) => layers.includes(layer)),
  ];
}

function mergePoint(points: Map<string, Point>, point: Point): void {
  const key = `${point.layer} ${point.field}`;
  const earlier = points.get(key);
  const outweighs =
    earlier !== undefined &&
    isObservedResponse(point) &&
    earlier.outcome !== "unchecked" &&
    earlier.evidenceKind !== "observed";
  if (outweighs && point.outcome === "passed") points.set(key, point);
  // A later check gets closer to the app, so its reason says more.
  else if (earlier === undefined || earlier.outcome === "unchecked" || WEIGHT[point.outcome] > WEIGHT[earlier.outcome])
    points.set(key, point);
  else if (earlier.outcome === "mismatch" && point.outcome === "mismatch" && point.reproduce !== undefined) {
    points.set(key, { ...earlier, reproduce: point.reproduce });
  }
}

function isObservedResponse(point: Point): boolean {
  return (
    point.outcome !== "unchecked" &&
    point.evidenceKind === "observed" &&
    // That one answer lacks a thing does not show that it is gone.
    point.args.removed !== true &&
    /^(route|response|response-field)$/.test(point.rule)
  );
}
