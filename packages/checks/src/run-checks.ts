import { apiSourceCheck } from "./api/source-check.js";
import type { Check, CheckInput, Handover } from "./check.js";
import { databaseCheck } from "./database/index.js";
import { frontendCheck } from "./frontend/index.js";
import { liveCheck } from "./live/index.js";
import { openApiCheck } from "./openapi/index.js";
import type { CheckedLayer, Point } from "./point.js";
import { refineResponses } from "./refine-responses.js";

/** Each check imports its parser or engine inside `run`. The running app comes after the source. */
const CHECKS: Check[] = [databaseCheck, apiSourceCheck, frontendCheck, openApiCheck, liveCheck];

const WEIGHT: Record<Point["outcome"], number> = { unchecked: 0, passed: 1, mismatch: 2 };

/** One point for each layer and field. Where checks differ, a mismatch beats a pass, and a pass beats no evidence. */
export async function runChecks(stated: CheckInput, layers: readonly CheckedLayer[]): Promise<Point[]> {
  const input = { ...stated, endpoints: stated.endpoints.map(refineResponses) };
  const points = new Map<string, Point>();
  const handover: Handover = { migrated: null };
  try {
    for (const check of CHECKS.filter(({ layer }) => layers.includes(layer))) {
      for (const point of await check.run(input, [...points.values()], handover)) mergePoint(points, point);
    }
  } finally {
    await handover.migrated?.close();
  }
  return [...points.values()];
}

function mergePoint(points: Map<string, Point>, point: Point): void {
  const key = `${point.layer} ${point.field}`;
  const earlier = points.get(key);
  // A later check gets closer to the app, so its reason says more.
  if (earlier === undefined || earlier.outcome === "unchecked" || WEIGHT[point.outcome] > WEIGHT[earlier.outcome])
    points.set(key, point);
  else if (earlier.outcome === "mismatch" && point.outcome === "mismatch" && point.reproduce !== undefined) {
    points.set(key, { ...earlier, reproduce: point.reproduce });
  }
}
