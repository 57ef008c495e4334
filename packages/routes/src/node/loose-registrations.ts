import { type Doubt, UNKNOWN } from "../route.js";
import type { UnfollowedCall } from "../script/run/machine.js";
import { flatten, is, type Value } from "../script/run/value.js";
import { HTTP_METHODS } from "./framework.js";
import { listMethods, listPaths } from "./registry.js";

const LATE_EVENT = /^(upgrade|connection|request|close|error|exit|SIG[A-Z\d]+|uncaughtException|unhandledRejection)$/;
const DECORATOR = /@(?:http)?(get|post|put|patch|delete)\(\s*(?:["']([^"'\n]*)["']\s*[,)])?/i;

/** A call that looks like a registration, on something that is not known to be a router. */
export function readLooseRegistration({ method, args, site }: UnfollowedCall): Doubt[] {
  const [first, ...others] = args;
  const reason = `${site.label}() may register it, on a router that could not be followed`;
  const describe = (methods: Value, path: Value, tail = ""): Doubt[] =>
    listPaths(path).map((known) => ({
      methods: listMethods(methods) ?? null,
      path: `${UNKNOWN}/${known}${tail}`,
      reason,
      place: site,
    }));
  if (method === "route" && is(first, "object") && first.props.has("handler")) {
    return describe(first.props.get("method"), first.props.get("url") ?? first.props.get("path"));
  }
  if (method === null || typeof first !== "string" || !first.startsWith("/")) return [];
  if (method === "route") return describe(undefined, first, others.length === 0 ? "" : UNKNOWN);
  const isRegistration = (HTTP_METHODS.includes(method) || method === "all") && flatten(others).some(isHandler);
  return isRegistration ? describe(method, first) : [];
}

/** Whether its callback runs only once the server does, as for a login or a socket, or as the server stops. */
export function isLateListener({ callee, method, args: [event] }: UnfollowedCall): boolean {
  if (is(callee, "external") && callee.name.startsWith("passport-")) return true;
  return (method === "on" || method === "once") && typeof event === "string" && LATE_EVENT.test(event);
}

// A client's `api.post("/loans", loan)` has data where a route has a function.
function isHandler(value: Value): boolean {
  if (is(value, "object")) return value.props.has("handler");
  return is(value, "function") || (is(value, "external") && value.args.some((arg) => is(arg, "function")));
}

/** Only Nest's decorators are followed. Those of another library, or the project's own, may make routes too. */
export function doubtDecorators(file: string, text: string): Doubt[] {
  const lines = text.includes("@") && DECORATOR.test(text) ? text.split("\n") : [];
  return lines.flatMap((content, index) => {
    const [, verb, path = ""] = DECORATOR.exec(content) ?? [];
    if (verb === undefined || /^\s*(\/\/|\/?\*)/.test(content)) return [];
    const place = { file, line: index + 1 };
    const reason = "this decorator may make a route, and is not followed";
    return listPaths(path).map((own) => ({ methods: [verb.toUpperCase()], path: UNKNOWN + own, reason, place }));
  });
}
