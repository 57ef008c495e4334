import { UNKNOWN } from "../route.js";
import { type Code, type FunctionCode, hasCode, listCode } from "../script/lower/code.js";
import type { Machine } from "../script/run/machine.js";
import { type FunctionValue, is, listOptions, type Value } from "../script/run/value.js";
import { HTTP_METHODS } from "./framework.js";

const FRAMEWORK =
  /^(express(-promise-router)?|fastify|hono|@hono\/zod-openapi|koa(-router)?|@koa\/router|@nestjs\/core)(\/(tiny|quick|factory))?$/;

/** The paths at which the calls in a function's own text may add a route or a router. */
export function listRegisteredPaths(code: FunctionCode): string[] {
  const paths = listCode(code.body, "call")
    .filter(isRegistration)
    .flatMap(({ args: [first] }) => {
      if (first?.op !== "constant" || typeof first.value !== "string") return [UNKNOWN];
      // This is a browser's pattern, as in Playwright's `page.route()`.
      if (first.value.startsWith("**")) return [];
      return first.value.startsWith("/")
        ? [`${UNKNOWN}${first.value.replace(/\/[\w.-]*[^\w/.-].*|\/$/, "")}${UNKNOWN}`]
        : [UNKNOWN];
    });
  return [...new Set(paths)];
}

/** Whether a function that nothing calls is worth running: it registers, or names a framework, a router or such a function. */
export function createRoutingTest(machine: Machine, routingFiles: Set<string>): (closure: FunctionValue) => boolean {
  const known = new Map<FunctionCode, boolean>();
  const isRouting = (value: Value): boolean => {
    if (is(value, "external")) return FRAMEWORK.test(value.packageName ?? "");
    if (is(value, "class")) return routingFiles.has(value.scope.module.file);
    return is(value, "function") ? mayRoute(value) : is(value, "host");
  };
  const mayRoute = ({ code, scope }: FunctionValue): boolean => {
    if (!routingFiles.has(scope.module.file)) return false;
    if (known.has(code)) return known.get(code) === true;
    known.set(code, false);
    const routes = hasCode(code.body, (one) => {
      if (one.op === "constant") return typeof one.value === "string" && FRAMEWORK.test(one.value);
      const variable = one.op === "name" ? scope.find(one.name) : undefined;
      if (variable === undefined) return isRegistration(one);
      return listOptions(variable.load === undefined ? variable.value : variable.load()).some(isRouting);
    });
    known.set(code, routes);
    return routes;
  };
  return (closure) => {
    let routes = true;
    machine.attempt(() => {
      routes = mayRoute(closure);
    });
    return routes;
  };
}

function isRegistration(code: Code): boolean {
  if (code.op !== "call" || code.callee.op !== "member") return false;
  const { key } = code.callee;
  const name = key.op === "constant" ? String(key.value) : "all";
  const takesHandler = HTTP_METHODS.includes(name) || /^(all|on|del)$/.test(name);
  return (
    /^(use|route|register|openapi|mount|listen|setGlobalPrefix)$/.test(name) ||
    (takesHandler && code.args.length > (name === "on" ? 2 : 1))
  );
}
