import { type PathSettings, readPathSettings } from "../path-settings.js";
import { type Doubt, type Middleware, type Place, type Sources, UNKNOWN } from "../route.js";
import { Routers, type Router as TreeRouter } from "../router-tree.js";
import type { FunctionCode } from "../script/lower/code.js";
import type { Machine } from "../script/run/machine.js";
import { ARGUMENT, flatten, type Host, is, listTexts, type Site, type Value } from "../script/run/value.js";
import { Dependencies } from "./dependencies.js";
import type { Convention } from "./framework.js";
import type { Around } from "./handlers/read-handler.js";
import { TAKES_APP } from "./known-packages.js";
import type { Declarations } from "./schemas/declarations.js";
import { toEntry } from "./to-entry.js";
import { translatePath } from "./translate-path.js";

export type Layer = { path: string; place: Place; isConditional?: boolean } & (
  | RouteLayer
  | { kind: "mount"; router: Router }
  /** A `scoped` one applies to its router and those inside it. Any other goes by path and by order. */
  | { kind: "middleware" | "errors"; value: Value; scoped: boolean; rewritesBody?: boolean }
  | { kind: "unfollowed"; reason: string }
);

export interface RouteLayer {
  kind: "route";
  methods: string[] | null;
  /** The route's own middleware, then its handler. */
  handlers: Value[];
  middleware?: Middleware[];
  /** What its options say of requests and responses. */
  declare?(): Declarations;
  rewritesBody?: boolean;
  unreachable?: string;
  ignoresCase?: boolean;
}

export type Router = TreeRouter<
  { convention: Convention; conditions: number; isExplored: boolean; maker?: string },
  Around
>;

/** The routers that a project's code makes, and what it registers on them. */
export class Registry {
  readonly routers = new Routers();
  readonly loose: Doubt[] = [];
  /** Functions that are run for a request, and so register nothing. */
  readonly handlers = new Set<FunctionCode>();
  /** The calls whose callbacks run after start-up, when the routes are in place. */
  readonly lateListeners = new Set<Site>();
  /** What a framework's own launcher does once the modules are loaded. */
  readonly starters: (() => void)[] = [];
  readonly dependencies: Dependencies;
  readonly settings: PathSettings;
  /** Start-up has been followed, and now the functions that nothing called are run. */
  isExploring = false;
  private hasStartedApp = false;
  private readonly byHost = new Map<Value, Router>();

  constructor(
    readonly machine: Machine,
    readonly sources: Sources,
  ) {
    this.dependencies = new Dependencies(sources);
    this.settings = readPathSettings(sources);
  }

  createRouter(settings: { convention: Convention; place: Place; isApp: boolean; firstMatchWins: boolean }): Router {
    const { convention, place, isApp, firstMatchWins } = settings;
    // How many undecided conditions it is made under: what is registered under no more is as sure as the router.
    const { conditions } = this.machine.branch;
    const setup = { convention, conditions, isExplored: this.isExploring, maker: this.machine.modules.running.current };
    this.hasStartedApp ||= isApp && !this.isExploring;
    return this.routers.create(convention.framework, isApp ? "app" : "part", place, setup, firstMatchWins);
  }

  /** The value by which the project's code knows a router. */
  createHost(router: Router, get: Host["get"], props = new Map<string, Value>()): Host {
    const host: Host = {
      kind: "host",
      get(key) {
        router.served ||= key === "listen" || key === "fetch";
        return props.has(key) ? props.get(key) : get(key);
      },
      set: (key, value) => void props.set(key, value),
      onHandOver: (site, callee) => {
        if (is(callee, "external") && callee.packageName === null) return;
        if (is(callee, "external") && TAKES_APP.test(callee.name)) {
          if (callee.name.startsWith("firebase-functions")) router.hiddenPrefix = "its function's name";
          router.served ||= /serve|handle/i.test(callee.name) && !/openapi/i.test(callee.name);
          return;
        }
        if (this.isPastStartUp) return;
        router.escaped = true;
        this.addUnfollowed(router, "", `the router is given to ${site.label}(), which could not be followed`, site);
      },
    };
    this.byHost.set(host, router);
    return host;
  }

  get isPastStartUp(): boolean {
    return this.machine.stack.some(({ site }) => this.lateListeners.has(site));
  }

  findRouter(value: Value): Router | undefined {
    return this.byHost.get(value);
  }

  add(router: Router, layer: Layer): void {
    this.machine.budget.findings += 1;
    const values = layer.kind === "route" ? layer.handlers : "value" in layer ? [layer.value] : [];
    for (const value of flatten(values)) if (is(value, "function")) this.handlers.add(value.code);
    const isConditional = layer.isConditional || this.machine.branch.conditions > router.setup.conditions;
    const { frame, modules } = this.machine;
    // A function that may have returned by now has a condition of its own.
    const origin = modules.running.describe(
      router.setup.maker,
      layer.place.file,
      frame.returns.length > 0 ? [frame] : [],
    );
    router.entries.push({ ...toEntry(this.machine, router.setup.convention, { ...layer, isConditional }), origin });
  }

  /** `method` may be a name, a list of names, or `all`. */
  addRoute(
    router: Router,
    method: Value,
    route: Omit<RouteLayer, "kind" | "methods"> & Pick<Layer, "path" | "place" | "isConditional">,
  ): void {
    const methods = listMethods(method);
    const reason = "the method of this route could not be worked out";
    this.add(
      router,
      methods === undefined ? { ...route, kind: "unfollowed", reason } : { ...route, kind: "route", methods },
    );
  }

  addUnfollowed(router: Router, path: string, reason: string, place: Site, given?: Value): void {
    // A helper that nothing calls, and that mounts its argument on an app of its own, adds nothing to the real app.
    if (given === ARGUMENT && router.setup.isExplored && this.hasStartedApp) return;
    this.add(router, { kind: "unfollowed", path: `${path}/${UNKNOWN}`, reason, place });
  }
}

/** Each path that a string, or a list of them, stands for. */
export function listPaths(value: Value): string[] {
  const values = flatten([value]);
  return (values.length === 0 ? [UNKNOWN] : values.flatMap(listTexts)).flatMap(translatePath);
}

/** Null for every method, and undefined if they are not known. */
export function listMethods(value: Value): string[] | null | undefined {
  const names = flatten([value]).flatMap(listTexts);
  if (names.length === 0 || names.some((name) => name.includes(UNKNOWN))) return undefined;
  const methods = names.map((name) => name.toUpperCase());
  return methods.includes("ALL") ? null : methods;
}
