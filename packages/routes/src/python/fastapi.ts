import { callUnprompted } from "../interpreter/calls.js";
import { findLibraryBase } from "../interpreter/classes.js";
import { findMember } from "../interpreter/members.js";
import { describeOwnResponses } from "../interpreter/responses.js";
import {
  argumentOf,
  type Call,
  type Foreign,
  isNothing,
  itemsOf,
  NOTHING,
  optionsOf,
  textsOf,
  unite,
  type Value,
} from "../interpreter/values.js";
import type { Origin } from "../order.js";
import { type Handler, UNKNOWN } from "../route.js";
import type { Router } from "../router-tree.js";
import { type FastApiSetup, modelFastApiObject, readOperation } from "./fastapi-handler.js";
import { type CreateFramework, createDecorator, RouterValues } from "./framework.js";

const VERBS = /^(get|post|put|patch|delete|head|options)$/;

const ADDED_LATE =
  "it is added after its router was included, and FastAPI may include only the routes that it has by then";

export const createFastApi: CreateFramework = (machine, routers, running) => {
  const values = new RouterValues<FastApiSetup>();
  /** Before 0.137, `include_router` copies the routes that a router has at that moment. */
  const included = new Set<Router<FastApiSetup>>();
  const makers = new Map<Router<FastApiSetup>, string | undefined>();
  const findOrigin = (router: Router<FastApiSetup>, { place }: Call, ...more: unknown[]): Origin =>
    running.describe(makers.get(router), place.file, [...machine.listConditions(), ...more]);
  const createRouter = (role: Router["role"], call: Call): Router<FastApiSetup> => {
    const setup = {
      prefixes: textsOf(call.keywords.get("prefix")),
      dependencies: itemsOf(call.keywords.get("dependencies")),
      middleware: itemsOf(call.keywords.get("middleware")),
      handlers: [],
    };
    const router = routers.create<FastApiSetup>("FastAPI", role, call.place, setup, true);
    makers.set(router, running.current);
    return router;
  };
  const below = ({ setup }: Router<FastApiSetup>, path: Value | undefined, tail = ""): string[] =>
    setup.prefixes.flatMap((prefix) => textsOf(path).map((own) => prefix + own + tail));

  function addRoute(router: Router<FastApiSetup>, verb: string | null, call: Call, handler: Value): void {
    const listed = itemsOf(call.keywords.get("methods"))
      .flatMap(textsOf)
      .map((method) => method.toUpperCase());
    const paths = below(router, argumentOf(call, "path", 0));
    const { place } = call;
    if (included.has(router)) {
      router.entries.push({ methods: null, paths, place, doubt: ADDED_LATE });
      return;
    }
    if (listed.includes(UNKNOWN))
      router.entries.push({ methods: null, paths, place, doubt: "its methods could not be worked out" });
    for (const method of verb ? [verb.toUpperCase()] : listed.length > 0 ? listed : ["GET"]) {
      router.entries.push({
        methods: [method],
        paths,
        place,
        origin: findOrigin(router, call),
        read: (chain) => readOperation(machine, chain, call, handler),
      });
    }
  }

  function include(
    router: Router<FastApiSetup>,
    call: Call,
    prefix: Value | undefined,
    child: Value | undefined,
  ): Value {
    const options = values.list(child);
    for (const found of options) {
      if (found === undefined) {
        const doubt = "what is included here could not be followed";
        const paths = listLibraryPrefixes(child).flatMap((own) => below(router, prefix, own + UNKNOWN));
        router.entries.push({ methods: null, paths, place: call.place, doubt });
        continue;
      }
      // The inclusion's own dependencies stand between the two routers.
      const between = createRouter("part", call);
      between.entries.push({ paths: [""], router: found });
      const origin = findOrigin(router, call, ...(options.length > 1 ? [found] : []));
      router.entries.push({ paths: below(router, prefix), router: between, origin });
    }
    return NOTHING;
  }

  /** A mount keeps every request below its path, also those that a later route would fit. */
  function mount(router: Router<FastApiSetup>, call: Call): void {
    // Nothing is mounted at `None`, which is how a variable turns a mount off.
    const prefix = unite(
      optionsOf(argumentOf(call, "path", 0)).map((one, _, all) => (isNothing(one) && all.length > 1 ? undefined : one)),
    );
    const app = argumentOf(call, "app", 1);
    const { place } = call;
    const paths = below(router, prefix, "/{*}");
    const origin = findOrigin(router, call);
    const own = app?.kind === "instance" && app.type !== null ? app : undefined;
    const library = own?.type ? findLibraryBase(machine, own.type) : app;
    if (
      library?.kind === "foreign" &&
      library.name.includes("StaticFiles") &&
      !(own && findMember(machine, own, "__call__"))
    ) {
      const read = (): Handler => {
        const { responses } = describeOwnResponses("StaticFiles", [200, 404], place);
        // A subclass falls back on the index page, and may treat some paths by themselves.
        const hook = own && findMember(machine, own, "get_response");
        const { run } = machine.observe(() => hook && callUnprompted(machine, hook));
        return { responses: responses ?? [], hidden: null, middleware: [], comparedTexts: [...run.comparedTexts] };
      };
      router.entries.push({ methods: null, paths, place, origin, read });
      return;
    }
    include(router, call, prefix, app);
    const inspect = () => ({ servedPaths: [], answersAll404: true, rewritesUrl: false, addedPrefixes: [] });
    router.entries.push({ paths, place, code: null, appliesTo: "later", origin, inspect });
  }

  function represent(router: Router<FastApiSetup>): Value {
    const { setup } = router;
    const done = (_: unknown): Value => NOTHING;
    const methods: Record<string, (call: Call) => Value> = {
      api_route: (call) => createDecorator((handler) => addRoute(router, null, call, handler)),
      route: (call) => createDecorator((handler) => addRoute(router, null, call, handler)),
      add_api_route: (call) => done(addRoute(router, null, call, argumentOf(call, "endpoint", 1) ?? NOTHING)),
      add_route: (call) => done(addRoute(router, null, call, argumentOf(call, "route", 1) ?? NOTHING)),
      include_router(call) {
        const child = argumentOf(call, "router", 0);
        const prefix = argumentOf(call, "prefix");
        for (const found of values.list(child)) if (found !== undefined) included.add(found);
        if (!included.has(router)) return include(router, call, prefix, child);
        const paths = below(router, prefix, UNKNOWN);
        return done(router.entries.push({ methods: null, paths, place: call.place, doubt: ADDED_LATE }));
      },
      mount: (call) => done(mount(router, call)),
      middleware: () => createDecorator((handler) => setup.middleware.push(handler)),
      add_middleware: (call) => done(setup.middleware.push(call.keywords.get("dispatch") ?? call.args[0] ?? NOTHING)),
      exception_handler: ({ args: [key = NOTHING] }) =>
        createDecorator((handler) => setup.handlers.unshift({ key, handler })),
      add_exception_handler: (call) =>
        done(
          setup.handlers.unshift({
            key: argumentOf(call, "exc_class_or_status_code", 0) ?? NOTHING,
            handler: argumentOf(call, "handler", 1) ?? NOTHING,
          }),
        ),
    };
    const find = (name: string): ((call: Call) => Value) | undefined => {
      if (name === "dependency_overrides") setup.middleware.push({ kind: "foreign", name: `?.${name}` });
      if (VERBS.test(name)) return (call) => createDecorator((handler) => addRoute(router, name, call, handler));
      return Object.hasOwn(methods, name) ? methods[name] : undefined;
    };
    return values.represent(router, find, "fastapi.FastAPI()");
  }

  const roleOf = ({ name }: Foreign): Router["role"] | undefined =>
    /^fastapi\.(\w+\.)?FastAPI$/.test(name) ? "app" : /^fastapi\.(\w+\.)?APIRouter$/.test(name) ? "part" : undefined;

  return {
    callForeign(callee, call) {
      const role = roleOf(callee);
      if (role === undefined) return modelFastApiObject(machine, callee, call);
      const router = createRouter(role, call);
      if (call.keywords.has("routes"))
        router.entries.push({
          methods: null,
          paths: [UNKNOWN],
          place: call.place,
          doubt: "its list of routes is not followed",
        });
      if (call.keywords.has("exception_handlers") || call.keywords.has("route_class") || call.open)
        router.setup.middleware.push({ kind: "foreign", name: "?.exception_handlers" });
      // `root_path` is a prefix that a proxy strips, so a contract may state the paths with it or without.
      const rootPath = call.keywords.get("root_path");
      if (rootPath !== undefined) router.setup.prefixes = ["", ...textsOf(rootPath)];
      return represent(router);
    },
    standIn: (type) => roleOf(type) && represent(createRouter("loose", machine.createCall([]))),
  };
};

/** A library's kind of router, such as one for GraphQL, keeps to the prefix that it is made with. */
function listLibraryPrefixes(value: Value | undefined): string[] {
  const prefix =
    value?.kind === "foreign" && /Router(\[\])?\(\)$/.test(value.name) && value.call?.keywords.get("prefix");
  return prefix ? textsOf(prefix) : [""];
}
