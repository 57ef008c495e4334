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
import type { RouteEntry, Router, Routers } from "../router-tree.js";
import { Exchange } from "./exchange.js";
import { readHandler, type Serve, serveHttp } from "./handlers.js";

/** Says what it may answer to a request with this method. */
export type GoMiddleware = (method: string) => Middleware[];
export type GoRouter = Router<{ library: "gin" | "chi" | "net/http"; middleware: GoMiddleware[] }>;

export interface Registration {
  /** Null for all. */
  methods: string[] | null;
  paths: string[];
  place: Place;
  serve: Serve;
  middleware: GoMiddleware[];
  /** Of two registrations for one method and path, the higher is served. Of two equal ones, the later. */
  rank?: number;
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
  /^(net\/http|log|fmt)\b|cors|otel|gzip|h2c|pprof|prometheus|swagger|sentry|alice|gorilla\/(handlers|csrf)|\/chi\.Walk/i;

/** What Gin, chi and `ServeMux` have in common. In all three the most specific route wins, whatever the order. */
export class Registry {
  readonly subtrees: Subtree[] = [];
  readonly byValue = new WeakMap<Value, GoRouter>();
  private readonly taken = new Map<
    GoRouter,
    Map<string, { entry: RouteEntry<GoRouter["setup"]>; rank: number; branch: Branch }>
  >();

  constructor(
    readonly machine: Machine,
    readonly routers: Routers,
  ) {}

  create(library: GoRouter["setup"]["library"], role: Router["role"], middleware: GoMiddleware[] = []): GoRouter {
    return this.routers.create(library === "gin" ? "Gin" : library, role, this.machine.place, { library, middleware });
  }

  represent(router: GoRouter, find: (name: string) => ((call: Call) => Value | undefined) | undefined): Native {
    const value: Native = {
      kind: "native",
      member: (name) => {
        if (name === "RouterGroup") return value;
        const method = name === "ServeHTTP" ? handOver : find(name);
        return method
          ? nativeFunction((call) => method(call) ?? value)
          : foreign(`${router.setup.library}.Router.${name}`);
      },
      escape: (callee) => {
        if (ADDS_NO_ROUTES.test(callee.name)) return;
        router.escaped = true;
        const doubt = `the router is handed to ${lastName(callee).replace("?", "a function")}, which cannot be followed`;
        router.entries.push({ methods: null, paths: [UNKNOWN], place: this.machine.place, doubt });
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

  add(router: GoRouter, { methods, paths, place, serve, middleware, rank = 0 }: Registration): undefined {
    if (methods?.some((method) => method.includes(UNKNOWN))) {
      return void router.entries.push({ methods: null, paths, place, doubt: "its methods could not be worked out" });
    }
    const { machine } = this;
    const taken = this.taken.get(router) ?? new Map();
    this.taken.set(router, taken);
    // A handler may look at the method, so each method is a route of its own.
    for (const method of methods ?? METHODS) {
      const read = (chain: GoRouter[]): Handler => {
        const handler = readHandler(machine, method, serve, place);
        const all = [...chain.flatMap(({ setup }) => setup.middleware), ...middleware];
        return { ...handler, middleware: all.flatMap((one) => one(method)) };
      };
      const entry = { methods: [method], paths, place, read };
      const key = `${method} ${paths
        .join()
        .replace(/\{(\w+|\*)\}/g, "{}")
        .replace(/\/+$/, "")}`;
      const rival = key.includes(UNKNOWN) ? undefined : taken.get(key);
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
