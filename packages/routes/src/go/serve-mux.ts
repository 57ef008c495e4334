import { findStatus } from "../interpreter/responses.js";
import { ANYTHING, type Call, type Foreign, isNothing, NOTHING, textsOf, type Value } from "../interpreter/values.js";
import { type Place, UNKNOWN } from "../route.js";
import type { GoFramework } from "./framework.js";
import { translateMuxPath } from "./paths.js";
import type { GoRouter, Registry } from "./registry.js";

export function createServeMux(registry: Registry, hasOldMux: (file: string) => boolean): GoFramework {
  function handle(router: GoRouter, { args: [patterns, handler = ANYTHING], place }: Call): undefined {
    for (const pattern of textsOf(patterns)) {
      const [, method, rest = ""] = /^(?:(\S+)[ \t]+)?(.*)$/s.exec(pattern) ?? [];
      // What comes before the first slash is a host.
      const written = rest.replace(new RegExp(`^[^/${UNKNOWN}]+`), "");
      const path = translateMuxPath(written);
      const methods = method === undefined ? null : method === "GET" ? ["GET", "HEAD"] : [method];
      if (hasOldMux(place.file) && (method !== undefined || written.includes("{"))) {
        const doubt = "go.mod asks for a Go before 1.22, where a pattern has no method or wildcard";
        router.entries.push({ methods, paths: [path.replace(/\/$/, `/${UNKNOWN}`)], place, doubt });
        continue;
      }
      const common = { methods, place, serve: registry.serveWith(handler), middleware: [] };
      const rank = method === undefined ? 0 : 1;
      if (!/(\/|\.\.\.\})$/.test(written)) {
        registry.add(router, { ...common, paths: [path], rank: rank + 2 });
        continue;
      }
      const base = path.replace(/\{\*\}$/, "");
      const otherwise = (): void => {
        for (const one of [base, `${base}{*}`]) registry.add(router, { ...common, paths: [one], rank });
      };
      registry.subtrees.push({ ...common, parent: router, path: base, otherwise });
    }
    return undefined;
  }

  const represent = (router: GoRouter): Value =>
    registry.represent(router, (name) => (/^Handle(Func)?$/.test(name) ? (call) => handle(router, call) : undefined));
  const defaultRouter = registry.create("net/http", "part");
  const defaultMux = represent(defaultRouter);

  /** The handler is read late, because a server's may be set after it is made. */
  function listen(findHandler: () => Value | undefined, place: Place): void {
    registry.subtrees.push({
      parent: null,
      methods: null,
      path: "",
      place,
      middleware: [],
      serve(exchange) {
        const handler = findHandler() ?? NOTHING;
        registry.serveWith(isNothing(handler) ? defaultMux : handler)(exchange);
      },
    });
  }

  function callForeign({ name }: Foreign, call: Call): Value | undefined {
    if (name === "net/http.NewServeMux" || name === "net/http.ServeMux")
      return represent(registry.create("net/http", "part"));
    // The error that a server ends with holds no router.
    if (name.startsWith("net/http.Server().")) return { kind: "foreign", name: `${name}()` };
    if (/^net\/http\.Handle(Func)?$/.test(name)) handle(defaultRouter, call);
    else if (name === "net/http.Server") listen(() => call.keywords.get("Handler"), call.place);
    else if (/^net\/http\.(ListenAndServe|ListenAndServeTLS|Serve)$/.test(name))
      listen(() => call.args.at(-1), call.place);
    else return undefined;
    return { kind: "foreign", name: `${name}()` };
  }

  return {
    library: "net/http.",
    callForeign,
    readForeign({ name }) {
      const method = /^net\/http\.Method([A-Z][a-z]+)$/.exec(name)?.[1];
      const status = /^net\/http\.Status\w+$/.test(name) ? findStatus(name) : null;
      const value = method?.toUpperCase() ?? status;
      if (value !== null) return { kind: "constant", value, firm: "until-stored" };
      return name === "net/http.DefaultServeMux" ? defaultMux : undefined;
    },
    standIn: ({ name }) =>
      name === "net/http.ServeMux" ? represent(registry.createUnseen("net/http", "loose")) : undefined,
  };
}
