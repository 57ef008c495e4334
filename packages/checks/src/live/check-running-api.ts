import type { Endpoint } from "@gatewright/artifacts";
import { apiConfigSchema } from "@gatewright/routes/internal";
import { type OpenEngine, openEngine } from "@gatewright/tables/internal";
import type { CheckInput, Handover } from "../check.js";
import { nameEndpoint } from "../endpoint-fields.js";
import { aboutRequestField, aboutResponse, aboutRoute } from "../endpoint-subjects.js";
import { createPoint, observed, type Place, type Point, unchecked } from "../point.js";
import { openAppDatabase } from "./app/app-database.js";
import { runSeed } from "./app/seed.js";
import { startApp } from "./app/start-app.js";
import { readCodePath } from "./judge/error-body.js";
import { judgeEndpoint } from "./judge/judge-endpoint.js";
import { runProbes } from "./probes/run-probes.js";

/** Reads before writes, and deletions last, for an app that keeps state which we cannot put back. */
const METHOD_ORDER = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"];

/** Starts the app on a throwaway database, and compares its answers with the contract. */
export async function checkRunningApi(
  input: CheckInput,
  earlier: readonly Point[] = [],
  open: OpenEngine = openEngine,
  handover?: Handover,
): Promise<Point[]> {
  const { start, seed: seedCommand, prefix, timeoutSeconds } = input.config.section("api", apiConfigSchema);
  const fromSource = new Map(earlier.filter(({ layer }) => layer === "backend").map((point) => [point.field, point]));
  // A route that the source lacks is one mismatch already.
  const endpoints = input.endpoints.filter(
    (endpoint) => !endpoint.unchanged && fromSource.get(nameEndpoint(endpoint))?.outcome !== "mismatch",
  );
  if (start === undefined || endpoints.length === 0) return [];
  const giveUp = (reason: string): Point[] => endpoints.flatMap((endpoint) => leaveUnchecked(endpoint, reason));

  input.onProgress("Starting the app on a throwaway database");
  const database = await openAppDatabase(input, open, handover);
  if ("problem" in database) return giveUp(`the app was not started: ${database.problem}`);
  try {
    const app = await startApp(start, input, database.env, timeoutSeconds);
    if ("problem" in app) return giveUp(app.problem);
    try {
      const seed = await runSeed(seedCommand, input, app.env);
      if ("problem" in seed) return giveUp(seed.problem);
      await database.saveRows();
      const codePath = readCodePath(input.contractText);
      const points = new Map<Endpoint, Point[]>();
      for (const endpoint of endpoints.toSorted((a, b) => rankMethod(a) - rankMethod(b))) {
        const trials = await runProbes(endpoint, { app, database, seed, prefix, tables: input.tables });
        const results = judgeEndpoint(endpoint, trials, { drifts: database.drifts, codePath });
        const place = (field: string): Place | undefined =>
          findPlace(fromSource.get(field)) ?? findPlace(fromSource.get(nameEndpoint(endpoint)));
        points.set(
          endpoint,
          results.map(([subject, result]) => createPoint(subject, result, observed(place(subject.field)))),
        );
      }
      return endpoints.flatMap((endpoint) => points.get(endpoint) ?? []);
    } finally {
      await app.stop();
    }
  } finally {
    await database.close();
  }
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
