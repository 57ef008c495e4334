import { splitPath, UNKNOWN } from "../path-pattern.js";
import type { MiddlewareEntry } from "../router-tree.js";
import type { Machine } from "../script/run/machine.js";
import type { Convention } from "./framework.js";
import { REQUEST_URL } from "./handlers/exchange.js";
import { type Around, readHandlerChain, readStage } from "./handlers/read-handler.js";
import type { Layer, Router } from "./registry.js";

/** What a framework's model registers, as an entry of the router tree. */
export function toEntry(machine: Machine, convention: Convention, layer: Layer): Router["entries"][number] {
  const { place, isConditional } = layer;
  // These frameworks join paths with one slash.
  const common = { paths: [`/${layer.path}`.replace(/\/+$|\/+(?=\/)/g, "")], place, isConditional };
  switch (layer.kind) {
    case "mount":
      return { ...common, router: layer.router };
    case "unfollowed":
      return { ...common, methods: null, doubt: layer.reason };
    case "route": {
      const { methods, unreachable, ignoresCase } = layer;
      const read = (_chain: Router[], middleware: MiddlewareEntry<Around>[]) =>
        readHandlerChain(
          machine,
          convention,
          layer,
          middleware.map(({ code }) => code),
        );
      const paths = common.paths.map((path) => path + (convention.readLastSlash?.(layer.path) ?? ""));
      return { ...common, paths, methods, unreachable, ignoresCase, read };
    }
    default: {
      const appliesTo = layer.scoped ? "router" : layer.kind === "errors" ? "earlier" : "later";
      const inspect = appliesTo === "later" ? createInspector(machine, convention, layer) : undefined;
      return { ...common, code: layer, appliesTo, inspect };
    }
  }
}

function createInspector(machine: Machine, convention: Convention, layer: Around): MiddlewareEntry["inspect"] {
  return (path) => {
    const stage = readStage(machine, convention, layer.value, layer.place, []);
    const { responses, comparedTexts, hidden, passesOn, rewrittenUrls } = stage;
    // A preflight is answered with 204, and a redirect serves nothing.
    const serves = responses.some(({ status }) => status === 200 || status === 201);
    const paths = splitPath(path).length > 0 ? [path + UNKNOWN] : comparedTexts.filter((text) => text.startsWith("/"));
    const isWhole = convention.middlewareCoversPrefix === true && hidden === null && !passesOn;
    return {
      servedPaths: serves ? paths : [],
      answersAll404: isWhole && responses.length > 0 && responses.every(({ status }) => status === 404),
      rewritesUrl: rewrittenUrls.length > 0,
      addedPrefixes: rewrittenUrls.flatMap((url) =>
        url.endsWith(REQUEST_URL) ? url.slice(0, -REQUEST_URL.length) : [],
      ),
    };
  };
}
