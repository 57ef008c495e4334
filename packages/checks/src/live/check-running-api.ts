import type { Endpoint } from "@gatewright/artifacts";
import { maskData, maskKnownSecrets } from "@gatewright/project";
import { apiConfigSchema } from "@gatewright/routes/internal";
import { type OpenEngine, openEngine } from "@gatewright/tables/internal";
import type { CheckInput, Handover } from "../check.js";
import { nameEndpoint } from "../endpoint-fields.js";
import { aboutRequestField, aboutResponse, aboutRoute } from "../endpoint-subjects.js";
import { createPoint, observed, type Place, type Point, unchecked } from "../point.js";
import { withBench } from "./app/bench.js";
import { readCodePath } from "./judge/error-body.js";
import { judgeEndpoint } from "./judge/judge-endpoint.js";
import { readAround } from "./probes/read-around.js";
import { runProbes } from "./probes/run-probes.js";

const READS = ["GET", "HEAD", "OPTIONS"];
/** Reads before writes, and deletions last, for an app that keeps state which we cannot put back. */
const METHOD_ORDER = [...READS, "POST", "PUT", "PATCH", "DELETE"];
const NOT_SEEN =
  "no request that writes was sent: the app was not seen to use the throwaway database; it must connect to DATABASE_URL, or to a name that api.env sets, as it starts or when it answers a GET";

/** Starts the app on a throwaway database, and compares its answers with the contract. */
export async function checkRunningApi(
  input: CheckInput,
  earlier: readonly Point[] = [],
  open: OpenEngine = openEngine,
  handover?: Handover,
): Promise<Point[]> {
  const { start } = input.config.section("api", apiConfigSchema);
  const fromSource = new Map(earlier.filter(({ layer }) => layer === "backend").map((point) => [point.field, point]));
  // A route that the source lacks is one mismatch already.
  const endpoints = input.endpoints.filter(
    (endpoint) => !endpoint.unchanged && fromSource.get(nameEndpoint(endpoint))?.outcome !== "mismatch",
  );
  if (start === undefined || endpoints.length === 0) return [];

  input.onProgress("Starting the app in a throwaway copy, on a throwaway database");
  const codePath = readCodePath(input.contractText);
  const outcome = await withBench(input, { open, handover }, async (bench) => {
    const points = new Map<Endpoint, Point[]>();
    let hasReadAround = false;
    for (const endpoint of endpoints.toSorted((a, b) => rankMethod(a) - rankMethod(b))) {
      if (!READS.includes(endpoint.method)) {
        if (!hasReadAround) await readAround(input, bench);
        hasReadAround = true;
        if (!bench.mayWrite()) {
          points.set(endpoint, leaveUnchecked(endpoint, NOT_SEEN));
          continue;
        }
      }
      const trials = await runProbes(endpoint, bench);
      const results = judgeEndpoint(endpoint, trials, { drifts: bench.database.drifts, codePath });
      const place = (field: string): Place | undefined =>
        findPlace(fromSource.get(field)) ?? findPlace(fromSource.get(nameEndpoint(endpoint)));
      points.set(
        endpoint,
        results.map(([subject, result]) => createPoint(subject, result, observed(place(subject.field)))),
      );
    }
    return points;
  });
  const points = endpoints.flatMap((endpoint) =>
    "problem" in outcome ? leaveUnchecked(endpoint, outcome.problem) : (outcome.get(endpoint) ?? []),
  );
  // An answer may echo what the seed sent.
  return maskData(points, maskKnownSecrets);
}

function leaveUnchecked(endpoint: Endpoint, reason: string): Point[] {
  const route = aboutRoute(endpoint);
  const subjects = [
    route,
    ...endpoint.request.map(({ name }) => aboutRequestField(endpoint, name)),
    ...endpoint.responses.map((response) => aboutResponse(endpoint, response)),
    // Other checks may settle all of the above. This one is ours alone, so the reason is never lost.
    { ...route, rule: "probes", field: `${route.field} probes` },
  ];
  return subjects.map((subject) => createPoint(subject, unchecked(reason)));
}

function rankMethod({ method }: Endpoint): number {
  return METHOD_ORDER.indexOf(method);
}

function findPlace(point: Point | undefined): Place | undefined {
  if (point === undefined || point.outcome === "unchecked" || point.file === null) return undefined;
  return { file: point.file, line: point.line };
}
