import { callValue } from "../interpreter/calls.js";
import { ANYTHING, type Call, NOTHING, textsOf, type Value } from "../interpreter/values.js";
import type { GoFramework } from "./framework.js";
import { createHandler, listArguments } from "./handlers.js";
import { translateChiPath } from "./paths.js";
import type { GoMiddleware, GoRouter, Registry } from "./registry.js";

const CHI = "github.com/go-chi/chi.";
const VERBS = /^(Get|Post|Put|Patch|Delete|Head|Options)$/;

export function createChi(registry: Registry): GoFramework {
  const { machine } = registry;

  const listMiddleware = (call: Call): GoMiddleware[] =>
    listArguments(call, 0).map((wrap) =>
      registry.toMiddleware(wrap, (exchange) => {
        registry.serveWith(callValue(machine, wrap, machine.createCall([createHandler(() => {})])))(exchange);
      }),
    );

  /** `With` and `Group` give the same router with more middleware. */
  function represent(router: GoRouter, middleware: GoMiddleware[]): Value {
    function add(methods: string[] | null, [patterns, handler = ANYTHING]: Value[], { place }: Call): undefined {
      const common = { methods, place, serve: registry.serveWith(handler), middleware: [...middleware] };
      for (const path of textsOf(patterns)) {
        const unreachable = /^[/\uFFFC]/.test(path) ? undefined : "chi panics at a path that lacks its leading slash";
        registry.addPath(router, translateChiPath(path), { ...common, unreachable });
      }
      return undefined;
    }
    function mount(patterns: Value | undefined, handler: Value, { place }: Call): undefined {
      const common = { methods: null, place, serve: registry.serveWith(handler), middleware: [...middleware] };
      for (const path of textsOf(patterns)) {
        const otherwise = (): void => {
          for (const one of [path, `${path}/{*}`]) registry.add(router, { ...common, paths: [one], rank: -1 });
        };
        registry.subtrees.push({ ...common, parent: router, path, shifts: true, otherwise });
      }
      return undefined;
    }
    function fill(inner: Value, build: Value = NOTHING, call: Call): Value {
      if (build.kind !== "constant") callValue(machine, build, { ...call, args: [inner] });
      return inner;
    }
    function handle(call: Call): undefined {
      for (const pattern of textsOf(call.args[0])) {
        const [, method, path = ""] = /^(?:(\S+)\s+)?(.*)$/s.exec(pattern) ?? [];
        add(method ? [method.toUpperCase()] : null, [{ kind: "constant", value: path }, ...call.args.slice(1)], call);
      }
      return undefined;
    }
    return registry.represent(router, (name) => {
      if (VERBS.test(name)) return (call) => add([name.toUpperCase()], call.args, call);
      switch (name) {
        case "Handle":
        case "HandleFunc":
          return handle;
        case "Method":
        case "MethodFunc":
          return (call) =>
            add(
              textsOf(call.args[0]).map((method) => method.toUpperCase()),
              call.args.slice(1),
              call,
            );
        case "Use":
          return (call) => void middleware.push(...listMiddleware(call));
        case "With":
          return (call) => represent(router, [...middleware, ...listMiddleware(call)]);
        case "Group":
          return (call) => fill(represent(router, [...middleware]), call.args[0], call);
        case "NotFound":
          return ({ args: [handler = ANYTHING], place }) =>
            registry.addFallback(router, "", { place, serve: registry.serveWith(handler), middleware });
        case "Mount":
          return (call) => mount(call.args[0], call.args[1] ?? ANYTHING, call);
        case "Route":
          return (call) => {
            const inner = represent(registry.create("chi", "part"), []);
            mount(call.args[0], inner, call);
            return fill(inner, call.args[1], call);
          };
        default:
          return undefined;
      }
    });
  }

  return {
    library: CHI,
    callForeign: ({ name }) =>
      name === `${CHI}NewRouter` || name === `${CHI}NewMux` ? represent(registry.create("chi", "part"), []) : undefined,
    standIn: ({ name }) =>
      name === `${CHI}Router` || name === `${CHI}Mux`
        ? represent(registry.createUnseen("chi", "loose"), [])
        : undefined,
  };
}
