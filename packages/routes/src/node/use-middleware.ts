import { splitPath } from "../path-pattern.js";
import { flatten, is, isPrimitive, type Site, type Value } from "../script/run/value.js";
import { findKnownPackage } from "./known-packages.js";
import type { Registry, Router } from "./registry.js";

const MAY_ROUTE =
  /rout|controller|endpoint|proxy|(?<!open)api|openapi-(glue|backend)|express-openapi|autoload|server|admin|graphql|trpc/i;
const ONLY_GUARDS = /auth|jwt|csrf|limit|valid|passport|session/i;

/** Whether the first of several arguments to `use` is a path, and not already a middleware. */
export function isPathArgument(value: Value): boolean {
  return flatten([value]).some((option) => {
    if (is(option, "external")) return option.packageName === null || /config|env/i.test(option.name);
    return typeof option === "string" || is(option, "unknown");
  });
}

/** What is used as middleware and cannot be read may as well be a router. */
export function addMiddleware(
  registry: Registry,
  router: Router,
  path: string,
  value: Value,
  place: Site,
  scoped = false,
): void {
  if (isPrimitive(value)) return;
  registry.add(router, { kind: "middleware", path, value, scoped, place });
  if (is(value, "function")) return;
  if (!is(value, "external")) {
    registry.addUnfollowed(router, path, `what ${place.label}() is given could not be followed`, place, value);
    return;
  }
  const known = findKnownPackage(value.name, value.args);
  const reason = `${value.name} may serve it`;
  if (known !== undefined) {
    for (const own of known.paths ?? []) registry.add(router, { kind: "unfollowed", path: path + own, reason, place });
  } else {
    const hasOwnPath = splitPath(path).some(({ kind }) => kind === "literal");
    const mayRoute =
      MAY_ROUTE.test(value.name) ||
      value.args.some(isProjectCode) ||
      (hasOwnPath && !ONLY_GUARDS.test(value.name)) ||
      !/\(\)/.test(value.name);
    if (mayRoute) registry.addUnfollowed(router, path.replace("{*}", ""), reason, place);
  }
}

/** A class, or a pattern of scripts: what a library makes routes from. It may be one of the options. */
function isProjectCode(arg: Value): boolean {
  return flatten(is(arg, "object") ? [...arg.props.values()] : [arg]).some(
    (one) => is(one, "class") || (typeof one === "string" && /\*.*\.\{?[cm]?[jt]s\b/.test(one)),
  );
}
