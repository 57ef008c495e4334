import { findProjectRoot, loadConfig } from "@gatewright/project";
import { findCalls } from "./client/find-calls.js";
import { apiConfigSchema } from "./config/api-config.js";
import { frontendConfigSchema } from "./config/frontend-config.js";
import { describeHandler, onlyGuards } from "./describe-handler.js";
import { findRoutes } from "./find-routes.js";
import { fillPrefix, formatPath, splitPath, stripPrefix, UNKNOWN } from "./path-pattern.js";
import type { Doubt } from "./route.js";
import type { RoutesReport } from "./routes-report.js";
import { listSources } from "./sources.js";

export interface ListRoutesOptions {
  cwd: string;
}

type Row = Omit<RoutesReport["doubts"][number], "reason">;

/** What the project's source serves and calls. Needs no contract, runs none of the code, and writes nothing. */
export async function listRoutes({ cwd }: ListRoutesOptions): Promise<RoutesReport> {
  const config = loadConfig(findProjectRoot(cwd));
  const { prefix = "" } = config.section("api", apiConfigSchema);
  const { baseUrl } = config.section("frontend", frontendConfigSchema);
  const found = await findRoutes(config);
  const client = await findCalls(await listSources(config, "frontend"), baseUrl);

  const addPrefix = (path: string): string => {
    const rest = fillPrefix(path, prefix) ?? path;
    return stripPrefix(splitPath(rest), splitPath(prefix)) === null ? `${prefix}/${rest}` : rest;
  };
  const all = found.routes.map((route) => ({ ...route, path: addPrefix(route.path) }));
  const served = all.filter(({ path, unreachable }) => unreachable === undefined && !path.includes(UNKNOWN));
  const isServed = new Set(served);
  const doubts = [
    ...all
      .filter((route) => !isServed.has(route))
      .map((route) => ({ ...route, reason: route.unreachable ?? "the path of this route could not be worked out" })),
    ...found.doubts,
    ...client.unread.map((unread) => ({ ...unread, methods: null, path: UNKNOWN })),
  ];
  return {
    kind: "routes",
    routes: tidy(
      served.flatMap((route) => {
        const handler = route.readHandler();
        if (onlyGuards(route, handler)) return [];
        const details = {
          framework: route.framework,
          ...(route.addedPrefix && { addedPrefix: route.addedPrefix }),
          ...describeHandler(handler),
        };
        // Without it, a request would not get there.
        const slash = route.endsInSlash && route.redirectsSlash === false ? "/" : "";
        return toRows(route).map((row) => ({ ...row, path: row.path + slash, ...details }));
      }),
    ),
    calls: tidy(
      client.calls.flatMap((call) => {
        const path = call.path.replace(/(?<=\/)\uFFFC(?=\/|$)/g, "{}");
        const fields = [...call.body.keys.keys(), ...call.query.keys.keys()];
        return toRows({ ...call, path }).map((row) => ({ ...row, fields }));
      }),
    ),
    doubts: tidy(doubts.flatMap((doubt) => toRows(doubt).map((row) => ({ ...row, reason: doubt.reason })))),
  };
}

function toRows({ methods, path, place: { file, line } }: Omit<Doubt, "reason">): Row[] {
  const plain = formatPath(path).replace(/\{(\w+)[?:](?:[^{}]|\{[^{}]*\})*\}/g, "{$1}");
  return (methods ?? ["*"]).map((method) => ({ method, path: plain, file, line }));
}

/** Sorted by path, with each row once. */
function tidy<Item extends Row>(rows: Item[]): Item[] {
  const byKey = new Map(rows.map((row) => [`${row.path} ${row.method} ${row.file} ${row.line}`, row]));
  return [...byKey].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, row]) => row);
}
