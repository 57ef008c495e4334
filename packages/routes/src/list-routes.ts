import { findProjectRoot, loadConfig } from "@gatewright/project";
import { findCalls } from "./client/find-calls.js";
import { frontendConfigSchema } from "./config/frontend-config.js";
import { findRoutes } from "./find-routes.js";
import { formatPath } from "./path-pattern.js";
import type { RoutesReport } from "./routes-report.js";
import { listSources, type Place } from "./sources.js";

export interface ListRoutesOptions {
  cwd: string;
}

interface Located {
  methods: string[] | null;
  path: string;
  place: Place;
}

/** What the project's source serves and calls. Needs no contract, runs none of the code, and writes nothing. */
export async function listRoutes({ cwd }: ListRoutesOptions): Promise<RoutesReport> {
  const config = loadConfig(findProjectRoot(cwd));
  const { routes, doubts } = await findRoutes(config);
  const { baseUrl } = config.section("frontend", frontendConfigSchema);
  const { calls } = await findCalls(await listSources(config, "frontend"), baseUrl);
  return {
    kind: "routes",
    routes: routes.filter(({ unreachable }) => unreachable === undefined).flatMap(toRows),
    calls: calls.flatMap(toRows),
    doubts: doubts.flatMap((doubt) => toRows(doubt).map((row) => ({ ...row, reason: doubt.reason }))),
  };
}

function toRows({ methods, path, place }: Located): RoutesReport["calls"] {
  return (methods ?? ["*"]).map((method) => ({ method, path: formatPath(path), ...place }));
}
