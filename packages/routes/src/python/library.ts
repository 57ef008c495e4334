import { callUnprompted, callValue } from "../interpreter/calls.js";
import { callBuiltIn } from "../interpreter/collections.js";
import { toValue } from "../interpreter/conditions.js";
import type { Machine } from "../interpreter/machine.js";
import { BUILT_IN, findMember } from "../interpreter/members.js";
import { isInstanceOf } from "../interpreter/types.js";
import {
  ANYTHING,
  type Call,
  constant,
  type Foreign,
  fillFormat,
  type Instance,
  isUnknown,
  itemsOf,
  lastName,
  mapOptions,
  NOTHING,
  nativeFunction,
  optionsOf,
  unite,
  type Value,
} from "../interpreter/values.js";
import { ENTER, STOPS, SWALLOWED, TRANSLATES } from "./lower-statement.js";

/** Libraries that are known not to raise HTTP errors or build responses, other than as modelled. */
const QUIET = new RegExp(
  `^(${BUILT_IN}|Exception|builtins|abc|asyncio|base64|collections|contextlib|copy|csv|dataclasses|datetime|decimal|enum|functools|hashlib|hmac|http|inspect|io|ipaddress|contextvars|textwrap|traceback|unicodedata|warnings|prometheus_client|sentry_sdk|opentelemetry|itertools|json|logging|math|operator|os|pathlib|random|re|secrets|sqlite3|string|sys|threading|time|typing|typing_extensions|urllib|uuid|zoneinfo|` +
    "fastapi|starlette|flask|werkzeug|pydantic|pydantic_settings|marshmallow|sqlalchemy|flask_sqlalchemy|sqlmodel|psycopg2?|asyncpg|aiosqlite|pymongo|motor|redis|httpx|requests|boto3|celery|jwt|jose|passlib|bcrypt|loguru|structlog)\\b",
);
/** So common on a library's objects that a method of this name in the project says nothing. */
const EVERYDAY = /^(get|add|delete|update|items|keys|values|pop|append|commit|execute|first|all|filter|query|json)$/;

/** Where an app keeps its own services. */
const KEPT_BY_APP = /\.state\.\w+\.|^flask\.(g|current_app)\.(?!config\.|logger\.)[\w[\]]+\./;

/** The types of exceptions that end at the `yield` of the context manager which is being entered. */
const stopped = new WeakMap<Machine, Value[]>();

export function mayRespond(callee: Foreign, projectMethods: Set<string>): boolean {
  const name = lastName(callee);
  if (isUnknown(callee)) return name.startsWith("?") || projectMethods.has(name) || callee.receiver === undefined;
  if (KEPT_BY_APP.test(callee.name) && projectMethods.has(name)) return true;
  // A query may give one of the project's own models.
  const mayBeOwn = callee.name.includes("()") && projectMethods.has(name) && !EVERYDAY.test(name);
  return mayBeOwn || !QUIET.test(callee.name) || callee.name === "builtins.getattr()";
}

export function callStandardLibrary(machine: Machine, callee: Foreign, call: Call): Value | undefined {
  const { name, receiver = ANYTHING } = callee;
  const [first = NOTHING, second] = call.args;
  if (name === `builtins.${ENTER}`) return enterContext(machine, first);
  if (name === `builtins.${SWALLOWED}`) return unite([...(stopped.get(machine) ?? []), listSwallowed(machine, first)]);
  if (name === `builtins.${STOPS}`) {
    stopped.set(machine, call.args.length === 0 ? [] : [...(stopped.get(machine) ?? []), ...call.args]);
    return NOTHING;
  }
  if (name === `builtins.${TRANSLATES}`) {
    machine.run.guards.add("an except clause around a yield");
    return NOTHING;
  }
  if (name === "functools.wraps") {
    const wraps = first.kind === "closure" ? (first.wraps ?? first) : undefined;
    return nativeFunction(({ args: [wrapper = ANYTHING] }) =>
      wrapper.kind === "closure" ? { ...wrapper, wraps } : wrapper,
    );
  }
  if (name === "functools.partial") {
    return nativeFunction((rest) =>
      callValue(machine, first, {
        ...rest,
        args: [...call.args.slice(1), ...rest.args],
        keywords: new Map([...call.keywords, ...rest.keywords]),
      }),
    );
  }
  if (call.site?.expr.decorates) {
    const guards = QUIET.test(name) ? [] : [lastName(callee).replace("()", "")];
    return mapOptions(first, (one) =>
      one.kind === "closure" ? { ...one, guards: [...(one.guards ?? []), ...guards] } : one,
    );
  }
  if (name === "builtins.isinstance") return toValue(isInstanceOf(machine, first, second ?? ANYTHING));
  if (name === "builtins.dict" && call.args.length === 0)
    return { ...machine.createInstance(null, call.keywords), open: call.open };
  if (name === "builtins.str" && first.kind === "constant") return first;
  if (
    name === "builtins.str" &&
    first.kind === "instance" &&
    first.base?.kind === "foreign" &&
    !first.type?.scope.has("__str__")
  )
    return first.base.call?.args[0];
  if (name === `${BUILT_IN}.format`) {
    const pick = (mark: string, turn: number): Value =>
      /^(\{\{|\}\})$/.test(mark)
        ? constant(mark.charAt(0))
        : (call.keywords.get(mark.slice(1, -1)) ??
          call.args[mark === "{}" ? turn : Number(mark.slice(1, -1))] ??
          ANYTHING);
    return fillFormat(receiver, /\{\{|\}\}|\{[^{}]*\}/g, pick);
  }
  if (name === `${BUILT_IN}.__mod__`)
    return fillFormat(receiver, /%[sd]/g, (_, turn) => itemsOf(first)[turn] ?? ANYTHING);
  return callBuiltIn(machine, callee, call);
}

function enterContext(machine: Machine, manager: Value): Value {
  return mapOptions(manager, (one) => {
    if (one.kind !== "instance") return one;
    return callHook(machine, one, "enter") ?? one;
  });
}

function listSwallowed(machine: Machine, manager: Value): Value {
  return mapOptions(manager, (one) => {
    if (one.kind === "foreign" && one.name === "contextlib.suppress()")
      return one.call?.open ? ANYTHING : unite(one.call?.args ?? []);
    const results = optionsOf(one.kind === "instance" ? callHook(machine, one, "exit") : undefined);
    return results.every((result) => result.kind === "constant" && !result.value) ? undefined : ANYTHING;
  });
}

function callHook(machine: Machine, manager: Instance, name: "enter" | "exit"): Value | undefined {
  const hook = findMember(machine, manager, `__${name}__`) ?? findMember(machine, manager, `__a${name}__`);
  return hook && callUnprompted(machine, hook);
}
