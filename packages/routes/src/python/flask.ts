import { callValue } from "../interpreter/calls.js";
import { findMember } from "../interpreter/members.js";
import { appendPath, escapeBraces } from "../interpreter/paths.js";
import type { Branch } from "../interpreter/scope.js";
import {
  argumentOf,
  type Call,
  type Foreign,
  isNothing,
  itemsOf,
  NOTHING,
  nativeFunction,
  textsOf,
  type Value,
} from "../interpreter/values.js";
import { UNKNOWN } from "../route.js";
import type { Router } from "../router-tree.js";
import { type FlaskSetup, modelFlaskCall, readView } from "./flask-view.js";
import { type CreateFramework, createDecorator, RouterValues } from "./framework.js";

const VERBS = ["get", "post", "put", "patch", "delete"];

export const createFlask: CreateFramework = (machine, routers) => {
  const values = new RouterValues<FlaskSetup>();
  const viewMethods = new WeakMap<Value, string[]>();
  const rules = new Map<Router<FlaskSetup>, Map<string, Branch>>();
  const registered = new Set<Router<FlaskSetup>>();
  const appWide: FlaskSetup = { before: [], handlers: [] };
  const request = { method: "" };

  function addRule(router: Router<FlaskSetup>, verb: string | null, call: Call, view: Value): Value {
    const listed = itemsOf(argumentOf(call, "methods")).flatMap(textsOf);
    const methods = verb ? [verb] : listed.length > 0 ? listed : (viewMethods.get(view) ?? ["get"]);
    const isLenient = textsOf(call.keywords.get("strict_slashes")).includes("false");
    const paths = textsOf(argumentOf(call, "rule", 0)).map(
      (rule) => appendPath("", escapeBraces(rule)) + (isLenient ? "//" : ""),
    );
    const { place } = call;
    if (registered.has(router)) {
      const doubt = "it is added after its blueprint was registered, which Flask refuses";
      router.entries.push({ methods: null, paths, place, doubt });
      return NOTHING;
    }
    if (methods.includes(UNKNOWN) || (view.kind === "foreign" && verb === null && listed.length === 0))
      router.entries.push({ methods: null, paths, place, doubt: "its methods could not be worked out" });
    for (const method of methods.map((name) => name.toUpperCase())) {
      // Of two rules that are the same, the first is served. In different branches either may be the only one.
      const rule = `${method} ${paths.join().replace(/\w+>/g, ">")}`;
      const earlier = rules.get(router) ?? new Map<string, Branch>();
      if (
        earlier.get(rule) === machine.branch &&
        !rule.includes(UNKNOWN) &&
        !call.keywords.has("subdomain") &&
        !call.keywords.has("host")
      )
        continue;
      rules.set(router, earlier.set(rule, machine.branch));
      const read = (chain: Router<FlaskSetup>[]): ReturnType<typeof readView> => {
        request.method = method;
        return readView(machine, [appWide, ...chain.map(({ setup }) => setup)], view, place);
      };
      router.entries.push({ methods: method === "GET" ? ["GET", "HEAD"] : [method], paths, place, read });
    }
    return NOTHING;
  }

  function register(router: Router<FlaskSetup>, call: Call): Value {
    const given = argumentOf(call, "url_prefix");
    for (const child of values.list(argumentOf(call, "blueprint", 0))) {
      // A prefix given here takes the place of the blueprint's own.
      const paths = textsOf(given === undefined || isNothing(given) ? child?.setup.prefix : given).map(
        (path) => `/${escapeBraces(path)}`,
      );
      // A blueprint inside another is registered only along with that one.
      if (child !== undefined && router.role === "app") registered.add(child);
      if (child !== undefined) router.entries.push({ paths, router: child });
      else
        router.entries.push({
          methods: null,
          paths: paths.map((path) => path + UNKNOWN),
          place: call.place,
          doubt: "this blueprint could not be followed",
        });
    }
    return NOTHING;
  }

  function represent(role: Router["role"], call: Call): Value {
    const setup: FlaskSetup = { before: [], handlers: [], prefix: argumentOf(call, "url_prefix", 5) };
    const router = routers.create("Flask", role, call.place, setup);
    const before =
      (on: FlaskSetup) =>
      ({ args: [handler = NOTHING] }: Call): Value => {
        on.before.push(handler);
        return handler;
      };
    const onError =
      (on: FlaskSetup) =>
      ({ args: [key = NOTHING] }: Call): Value =>
        createDecorator((handler) => on.handlers.unshift({ key, handler }));
    const methods = new Map<string, (call: Call) => Value>([
      ...VERBS.map(
        (verb) => [verb, (rule: Call) => createDecorator((view) => addRule(router, verb, rule, view))] as const,
      ),
      ["route", (rule) => createDecorator((view) => addRule(router, null, rule, view))],
      [
        "add_url_rule",
        (rule) => addRule(router, null, rule, argumentOf(rule, "view_func", 2) ?? { kind: "foreign", name: "?" }),
      ],
      ["register_blueprint", (registration) => register(router, registration)],
      ["before_request", before(setup)],
      ["before_app_request", before(appWide)],
      ["errorhandler", onError(setup)],
      ["app_errorhandler", onError(appWide)],
      [
        "register_error_handler",
        (both) => callValue(machine, onError(setup)(both), { ...both, args: both.args.slice(1) }),
      ],
    ]);
    return values.represent(router, (name) => methods.get(name), "flask.Flask()");
  }

  /** `MethodView.as_view`: the class's methods named after HTTP methods are the views. */
  function createClassView({ receiver: type }: Foreign, call: Call): Value | undefined {
    if (type?.kind !== "class") return undefined;
    const view = nativeFunction((incoming) => {
      const self = callValue(machine, type, { ...call, args: call.args.slice(1) });
      if (self.kind !== "instance") return self;
      const method =
        findMember(machine, self, "dispatch_request") ??
        findMember(machine, self, request.method.toLowerCase()) ??
        NOTHING;
      for (const decorator of itemsOf(findMember(machine, type, "decorators"))) {
        machine.run.guards.add(decorator.kind === "closure" ? decorator.def.name : "of the view's class");
      }
      return callValue(machine, method, incoming);
    });
    const stated = itemsOf(findMember(machine, type, "methods")).flatMap(textsOf);
    const defined = VERBS.filter((verb) => findMember(machine, type, verb) !== undefined);
    viewMethods.set(view, [stated, defined].find(({ length }) => length > 0) ?? ["get"]);
    return view;
  }

  const roleOf = ({ name }: Foreign): Router["role"] | undefined =>
    /^flask\.(\w+\.)?Flask$/.test(name) ? "app" : /^flask\.(\w+\.)?Blueprint$/.test(name) ? "part" : undefined;

  return {
    callForeign(callee, call) {
      const role = roleOf(callee);
      if (role !== undefined) return represent(role, call);
      return /^flask\.views\.\w+\.as_view$/.test(callee.name)
        ? createClassView(callee, call)
        : modelFlaskCall(machine, callee, call);
    },
    readForeign: ({ name }) =>
      name === "flask.request.method" && request.method
        ? { kind: "constant", value: request.method, firm: "always" }
        : undefined,
    standIn: (type) => roleOf(type) && represent("loose", machine.createCall([])),
  };
};
