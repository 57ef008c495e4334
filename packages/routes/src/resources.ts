// An API's resources, such as `/api/v1/loans`. Code that never names one leaves it to the server that is seen to have it.
import type { Doubt, FoundRoutes, Route, Sources } from "./route.js";

/** Up to the first segment after the version. */
const RESOURCE = /^\/*([\w-]+\/+)*?(v\d\w*\/+|api\/+(?!v\d))[\w-]+(?=\/|$)/;
const PROXY = /http-proxy|@fastify\/reply-from|hono\/proxy|koa-prox|\bhttputil\.\w*ReverseProxy/;

export function listResources(routes: Route[]): string[] {
  const served = routes.filter(({ unreachable }) => unreachable === undefined);
  return [...new Set(served.flatMap(({ path }) => RESOURCE.exec(path)?.[0] ?? []))];
}

/** Those that the files do not name, in their paths or their text, in the singular or in any style. */
function listUnnamedResources(routes: Route[], files: string[], { read }: Sources): string[] {
  const simplify = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
  const known = [...new Set(files)].map((file) => simplify(`${file} ${read(file)}`));
  return listResources(routes).filter((resource) => {
    const stem = simplify(resource).replace(/^.*\/|(?<=\w{3})(ies|e?s)$/g, "");
    return !known.some((text) => text.includes(stem));
  });
}

/**
 * A proxy that does not name a resource sends all of it to one place, and so to the server that has the `others`.
 * `listFiles` gives the files that the proxy's own server is made of.
 */
export function limitProxies(
  found: FoundRoutes,
  others: Route[],
  listFiles: () => string[],
  sources: Sources,
): FoundRoutes {
  const byFile = new Map<string, string[]>();
  const limit = <Item extends Doubt | Route>(item: Item): Item => {
    const { file } = item.place;
    if (!byFile.has(file)) byFile.set(file, listUnnamedResources(others, [file, ...listFiles()], sources));
    return { except: byFile.get(file), ...item };
  };
  const isProxy = ({ place: { file } }: Doubt | Route): boolean =>
    /(^|\/)next\.config\./.test(file) || PROXY.test(sources.read(file));
  // In Next.js, a wildcard's file holds nothing but its handlers.
  const forwards = (route: Route): boolean =>
    route.framework === "Next.js" &&
    route.path.includes("{*}") &&
    (isProxy(route) || /(?<!\.)\bfetch\(/.test(sources.read(route.place.file)));
  return {
    ...found,
    doubts: found.doubts.map((doubt) => (isProxy(doubt) ? limit(doubt) : doubt)),
    routes: found.routes.map((route) => (forwards(route) ? limit(route) : route)),
  };
}
