import type { Machine } from "../interpreter/machine.js";
import {
  type Call,
  type Foreign,
  type Instance,
  lastName,
  type Native,
  NOTHING,
  nativeFunction,
  optionsOf,
  type Value,
} from "../interpreter/values.js";
import type { RunningModules } from "../order.js";
import { UNKNOWN } from "../route.js";
import type { Router, Routers } from "../router-tree.js";

export interface PythonFramework {
  callForeign(callee: Foreign, call: Call): Value | undefined;
  readForeign?(value: Foreign): Value | undefined;
  standIn?(type: Foreign): Value | undefined;
}

export type CreateFramework = (machine: Machine, routers: Routers, running: RunningModules) => PythonFramework;

/** Libraries that take an app and add none of the project's routes to it. */
const ADDS_NO_ROUTES =
  /cors|sqlalchemy|migrate|uvicorn|hypercorn|waitress|login|jwt|limiter|slowapi|logg|sentry|mail|cach|bcrypt|marshmallow|mangum|opentelemetry|prometheus|pagination|proxy_fix|csrf|talisman|compress|flasgger|swagger|apispec|socketio|babel|session|debug_?toolbar|redis|celery|pymongo|tortoise|beanie|dishka|ddtrace|elasticapm|newrelic|gunicorn|granian|testclient|\.openapi\.|\.lifespan(_context)?$|^builtins\./i;

/** Ties routers to the values that stand for them in the code. */
export class RouterValues<Setup> {
  private readonly routers = new WeakMap<Value, Router<Setup>>();

  represent(
    router: Router<Setup>,
    methods: (name: string) => ((call: Call) => Value) | undefined,
    library: string,
  ): Native {
    const value: Native = {
      kind: "native",
      isStandIn: router.role === "loose",
      member(name) {
        const method = methods(name);
        return method
          ? nativeFunction(method)
          : name === "router"
            ? value
            : { kind: "foreign", name: `${library}.${name}` };
      },
      assign(name, given) {
        if (
          !/^(wsgi_app|prefix|url_prefix)$/.test(name) ||
          (given.kind === "foreign" && ADDS_NO_ROUTES.test(given.name))
        )
          return;
        const doubt = `its ${name} is replaced, which may move its routes`;
        router.entries.push({ methods: null, paths: [UNKNOWN], place: router.place, doubt });
      },
      escape(callee) {
        if (ADDS_NO_ROUTES.test(callee.name)) return;
        router.escaped = true;
        const doubt = `the router is handed to ${lastName(callee).replace("?", "a function")}, which cannot be followed`;
        router.entries.push({ methods: null, paths: [UNKNOWN], place: router.place, doubt });
      },
    };
    this.routers.set(value, router);
    return value;
  }

  /** Undefined for each option that is no router. */
  list(value: Value | undefined): (Router<Setup> | undefined)[] {
    return optionsOf(value).map((one) => this.routers.get((one.kind === "instance" && one.base) || one));
  }
}

/** What `@app.get(…)` and its like give: it takes a function and hands it back. */
export function createDecorator(register: (handler: Value) => void): Value {
  return nativeFunction(({ args: [handler = NOTHING] }) => {
    register(handler);
    return handler;
  });
}

/** Whether a value is, or derives from, a library's object of this name. */
export function isLibraryObject(value: Value | undefined, name: RegExp): value is Instance {
  if (value?.kind !== "instance") return false;
  return optionsOf(value.base).some((base) =>
    base.kind === "foreign" ? name.test(base.name) : isLibraryObject(base, name),
  );
}
