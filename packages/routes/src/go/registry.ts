import type { Machine } from "../interpreter/machine.js";
import type { Branch } from "../interpreter/scope.js";
import {
  type Call,
  foreign,
  lastName,
  type Native,
  NOTHING,
  nativeFunction,
  type Value,
} from "../interpreter/values.js";
import { type Handler, type Middleware, type Place, UNKNOWN } from "../route.js";
import type { MiddlewareEntry, RouteEntry, Router, Routers } from "../router-tree.js";
import type { Errors } from "./errors.js";
import { Exchange } from "./exchange.js";
import { HARMLESS, readHandler, readMiddleware, type Serve, serveHttp } from "./handlers.js";

/** Says what it may answer to a request with this method. */
export type GoMiddleware = (method: string) => Middleware[];
export type GoRouter = Router<{ middleware: GoMiddleware[] }, GoMiddleware>;

export interface Registration {
  /** Null for all. */
  methods: string[] | null;
  paths: string[];
  place: Place;
  serve: Serve;
  middleware: GoMiddleware[];
  /** Of two registrations for one method and path, the higher is served. Of two equal ones, the later. */
  rank?: number;
  unreachable?: string;
}

/** A handler that gets every request below a path, and may hand it to other routers. */
export interface Subtree extends Omit<Registration, "paths"> {
  /** Null for a server. */
  parent: GoRouter | null;
  path: string;
  /** As chi's `Mount` does, it takes the path off for a chi router. */
  shifts?: boolean;
  /** Registers it as a plain handler, if it leads to no router. */
  otherwise?(): void;
}

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
/** Libraries that take a router and add none of the project's routes to it. */
const ADDS_NO_ROUTES =
  /^(net\/http|log|fmt)\b|cors|otel|gzip|h2c|pprof|prometheus|swagger|sentry|alice|gorilla\/(handlers|csrf)|\/chi\.Walk|graceful|endless|autotls|autocert|httptest|lambda|\/static\b|^(context|sync|os\/signal)\b/i;

/** What Go's routers have in common. In all but Fiber the most specific route wins, whatever the order. */
export class Registry {
  /** Start-up is over, and what it missed is followed: where a router that is made now gets mounted is not known. */
  isAdrift = false;
  readonly subtrees: Subtree[] = [];
  readonly byValue = new WeakMap<Value, GoRouter>();
  private readonly middleware = new WeakMap<Value, Map<string, Middleware>>();
  private readonly unseen = new WeakSet<GoRouter>();
  private readonly taken = new Map<
    GoRouter,
    Map<string, { entry: RouteEntry<GoRouter["setup"], GoMiddleware>; rank: number; branch: Branch }>
  >();

  constructor(
    readonly machine: Machine,
    readonly routers: Routers,
    readonly errors: Errors,
  ) {}

  create(framework: string, role: Router["role"], middleware: GoMiddleware[] = []): GoRouter {
    const router: GoRouter = this.routers.create(
      framework,
      role,
      this.machine.place,
      { middleware },
      framework === "Fiber",
    );
    router.escaped = this.isAdrift;
    return router;
  }

  /** A router of which only the type is known. Whoever made it may have given it any middleware. */
  createUnseen(framework: string, role: Router["role"]): GoRouter {
    const router = this.create(framework, role, [() => [{ name: "a middleware", responses: null }]]);
    this.unseen.add(router);
    return router;
  }

  represent(
    router: GoRouter,
    find: (name: string) => ((call: Call) => Value | undefined) | undefined,
    prefixes = [""],
  ): Native {
    const value: Native = {
      kind: "native",
      isStandIn: this.unseen.has(router),
      member: (name) => {
        if (name === "RouterGroup") return value;
        const method = name === "ServeHTTP" ? handOver : find(name);
        return method ? nativeFunction((call) => method(call) ?? value) : foreign(`${router.framework}.Router.${name}`);
      },
      escape: (callee) => {
        if (!this.machine.run.startUp || ADDS_NO_ROUTES.test(callee.name)) return;
        router.escaped = true;
        const reason = `the router is handed to ${lastName(callee).replace("?", "a function")}, which cannot be followed`;
        this.doubt(
          router,
          prefixes.map((prefix) => `${prefix}/${UNKNOWN}`),
          reason,
          this.machine.place,
        );
      },
    };
    const handOver = (): Value => {
      const exchange = Exchange.findCurrent(this.machine);
      exchange?.handedTo.push({ router: value, stripped: [...exchange.stripped] });
      return NOTHING;
    };
    this.byValue.set(value, router);
    return value;
  }

  serveWith(handler: Value): Serve {
    return ({ writer, request }) => serveHttp(this.machine, handler, this.machine.createCall([writer, request]));
  }

  /** A `net/http` handler as one of a framework that hands its handlers a context. */
  adapt(handler: Value): Value {
    return nativeFunction(() => {
      const exchange = Exchange.findCurrent(this.machine);
      if (exchange !== undefined) this.serveWith(handler)(exchange);
      return NOTHING;
    });
  }

  /** It is followed once for each method, however many routes have it. */
  toMiddleware(value: Value, serve: Serve): GoMiddleware {
    if (value.kind === "foreign" && HARMLESS.test(value.name)) return () => [];
    const known = this.middleware.get(value) ?? new Map<string, Middleware>();
    this.middleware.set(value, known);
    return (method) => {
      const read = known.get(method) ?? readMiddleware(this.machine, value, method, serve);
      known.set(method, read);
      return [read];
    };
  }

  doubt(router: GoRouter, paths: string[], doubt: string, place: Place): undefined {
    router.entries.push({ methods: null, paths, place, doubt });
    return undefined;
  }

  addFiles(router: GoRouter, paths: string[], place: Place): undefined {
    const serve: Serve = (exchange) => void exchange.serveFile(place);
    return this.add(router, { methods: ["GET", "HEAD"], paths, place, serve, middleware: [] });
  }

  /** The handler of requests that no route takes, which may hand them to other routers. */
  addFallback(
    parent: GoRouter,
    path: string,
    handler: Pick<Registration, "place" | "serve" | "middleware">,
  ): undefined {
    this.subtrees.push({ ...handler, parent, path, methods: null });
    return undefined;
  }

  /** A handler at a path that ends in a wildcard may hand requests to other routers. */
  addPath(router: GoRouter, path: string, registration: Omit<Registration, "paths">): void {
    const otherwise = (): void => this.add(router, { ...registration, paths: [path] });
    // Where the order counts, it cannot wait.
    if (router.ordered || !path.endsWith("{*}")) otherwise();
    else this.subtrees.push({ ...registration, parent: router, path: path.slice(0, -3), otherwise });
  }

  add(router: GoRouter, { methods, paths, place, serve, middleware, rank = 0, unreachable }: Registration): undefined {
    if (methods?.some((method) => method.includes(UNKNOWN))) {
      return void router.entries.push({ methods: null, paths, place, doubt: "its methods could not be worked out" });
    }
    const { machine } = this;
    const taken = this.taken.get(router) ?? new Map();
    this.taken.set(router, taken);
    // A handler may look at the method, so each method is a route of its own.
    for (const method of methods ?? METHODS) {
      const read = (chain: GoRouter[], entries: MiddlewareEntry<GoMiddleware>[]): Handler => {
        const handler = readHandler(machine, method, serve, place);
        const all = [
          ...chain.flatMap(({ setup }) => setup.middleware),
          ...entries.map(({ code }) => code),
          ...middleware,
        ];
        return { ...handler, middleware: [...handler.middleware, ...all.flatMap((one) => one(method))] };
      };
      const entry = { methods: [method], paths, place, read, unreachable, ignoresCase: router.ordered };
      const key = `${method} ${paths
        .join()
        .replace(/\{(\w+|\*)\}/g, "{}")
        .replace(/\/+$/, "")}`;
      const rival = key.includes(UNKNOWN) || router.ordered ? undefined : taken.get(key);
      if (rival !== undefined && rival.rank > rank) continue;
      if (
        rival !== undefined &&
        (rival.rank < rank || (rival.branch === machine.branch && isSpeltAlike(rival.entry.paths, paths)))
      )
        rival.entry.paths = [];
      taken.set(key, { entry, rank, branch: machine.branch });
      router.entries.push(entry);
    }
    return undefined;
  }
}

/** `/loans` and `/loans/` are two routes, though a contract does not tell them apart. */
function isSpeltAlike([one = ""]: string[], [other = ""]: string[]): boolean {
  return one.endsWith("/") === other.endsWith("/") && one.endsWith("{*}") === other.endsWith("{*}");
}
