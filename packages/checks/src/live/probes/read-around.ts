import type { Endpoint } from "@gatewright/artifacts";
import { findRoutes, formatPath, togglePrefix } from "@gatewright/routes/internal";
import type { CheckInput } from "../../check.js";
import type { Bench } from "../app/bench.js";
import { selectSeedValues } from "../app/seed.js";
import { buildRequest, listInputs } from "./request.js";
import { send } from "./send.js";

type Read = [path: string, headers: Record<string, string>];

const HEALTH_PATHS = ["/health", "/healthz", "/ready", "/"];
/** A plural without parameters is a listing. Any other GET, such as `/logout`, might do something. */
const LISTING = /^[\w/.-]*[^s]s$/;
const MAX_LISTINGS = 20;

/** Most apps connect only once a request needs it. So GETs are sent until one does. */
export async function readAround({ endpoints, config }: CheckInput, bench: Bench): Promise<void> {
  const withSeed = (path: string): Read => [path, bench.seed.headers];
  const near = endpoints.flatMap((endpoint) => listCollections(endpoint, bench));
  if (await readUntilAllowed([...near, ...HEALTH_PATHS.map(withSeed)], bench)) return;
  const { routes } = await findRoutes(config);
  const paths = routes.filter(({ methods }) => methods?.includes("GET")).map(({ path }) => formatPath(path));
  await readUntilAllowed(
    paths
      .filter((path) => LISTING.test(path))
      .slice(0, MAX_LISTINGS)
      .map(withSeed),
    bench,
  );
}

/** What lies above the endpoint: `/loans/7` and `/loans` for `/loans/7/return`. */
function listCollections(endpoint: Endpoint, { seed, tables }: Bench): Read[] {
  const values = selectSeedValues(seed, endpoint);
  const inputs = listInputs(endpoint, values, tables).filter(({ place }) => place !== "body");
  const valid = new Map(inputs.map((input) => [input, input.valid]));
  const { path, headers } = buildRequest(endpoint, inputs, valid, values.headers);
  const segments = path.split("?")[0]?.split("/") ?? [];
  const paths = segments.slice(1).map((_, index) => segments.slice(0, segments.length - index).join("/"));
  // A handler that takes every method would act on a GET to its own path.
  const own = endpoint.method === "GET" ? [path] : paths.slice(0, 1).filter((first) => LISTING.test(first));
  return [...own, ...paths.slice(1)].map((read) => [read, headers]);
}

async function readUntilAllowed(reads: Read[], { app, mayWrite, prefix }: Bench): Promise<boolean> {
  for (const [path, headers] of new Map(reads)) {
    for (const variant of prefix === undefined ? [path] : [path, togglePrefix(path, prefix)]) {
      if (mayWrite()) return true;
      if ((await send(app, { method: "GET", path: variant, headers, body: null })).status === 0) return false;
    }
  }
  return mayWrite();
}
