import { callValue } from "../interpreter/calls.js";
import { listAncestry } from "../interpreter/classes.js";
import type { Machine, Outcome } from "../interpreter/machine.js";
import { observeMiddleware } from "../interpreter/responses.js";
import { isInstanceOf, standInFor } from "../interpreter/types.js";
import { foreign, isUnknown, lastName, listContents, type Value } from "../interpreter/values.js";
import type { HandlerResponse, Middleware, Place } from "../route.js";

export interface ErrorHandler {
  /** A class of exceptions, or a status. */
  key: Value;
  handler: Value;
}

/** How a framework turns exceptions into answers. */
export interface ErrorRules {
  /** Innermost first. */
  handlers: ErrorHandler[];
  /** The answers of one of the framework's own HTTP exceptions. Null for any other. */
  readHttpError(exception: Value, place: Place): HandlerResponse[] | null;
  callHandler(handler: Value, exception: Value): HandlerResponse[];
}

/** The answers for what the current run has left uncaught. */
export function respondToExceptions(machine: Machine, rules: ErrorRules): HandlerResponse[] {
  return listDistinct(machine.run.thrown.splice(0)).flatMap(({ value, place }) => {
    const exception =
      value.kind === "class" || isBareClass(value) ? callValue(machine, value, machine.createCall([])) : value;
    if (isUnknown(exception)) machine.hide("it raises an exception that could not be worked out");
    const own = rules.readHttpError(exception, place);
    const forStatus = rules.handlers.find(
      ({ key }) => key.kind === "constant" && own?.some(({ status }) => status === key.value),
    );
    const fitting = rules.handlers.filter(
      ({ key }) => key.kind !== "constant" && fits(machine, exception, key, own !== null),
    );
    const ancestry: Value[] =
      exception.kind === "instance" && exception.type ? listAncestry(machine, exception.type) : [];
    const distance = ({ key }: ErrorHandler): number =>
      ancestry.includes(key)
        ? ancestry.indexOf(key)
        : key.kind === "foreign" && lastName(key) === "Exception"
          ? 1000
          : 999;
    const chosen = forStatus ?? fitting.toSorted((a, b) => distance(a) - distance(b))[0];
    return chosen === undefined ? (own ?? []) : rules.callHandler(chosen.handler, exception);
  });
}

/** Handlers for a library's exceptions, which code that was not seen may raise. */
export function listGlobalHandlers(machine: Machine, rules: ErrorRules): Middleware[] {
  return rules.handlers.flatMap(({ key, handler }) => {
    // Those for HTTP exceptions were followed wherever one is raised.
    const isHttp = key.kind === "foreign" && /HTTPException$|^werkzeug\.exceptions\.NotFound$/.test(key.name);
    if (key.kind === "class" || isHttp || (key.kind === "constant" && key.value === 404)) return [];
    const exception = key.kind === "constant" ? foreign("Exception()") : standInFor(machine, key);
    const name = `the exception handler ${handler.kind === "closure" ? handler.def.name : "of the app"}`;
    return [observeMiddleware(machine, name, () => rules.callHandler(handler, exception))];
  });
}

/** One `raise` is mostly come to many times, with the same exception. */
function listDistinct(thrown: Outcome[]): Outcome[] {
  const describe = (one: Value): unknown => {
    if (one.kind === "constant") return one.value;
    if (one.kind === "foreign") return one.name;
    return (one.kind === "instance" ? one.type : one.kind === "class" ? one : null)?.def.name;
  };
  const identify = ({ value, place }: Outcome): string => JSON.stringify([place, listContents(value).map(describe)]);
  return [...new Map(thrown.map((outcome) => [identify(outcome), outcome])).values()];
}

function isBareClass(value: Value): boolean {
  return value.kind === "foreign" && !isUnknown(value) && !value.name.endsWith(")");
}

function fits(machine: Machine, exception: Value, key: Value, isHttp: boolean): boolean {
  if (key.kind === "foreign" && lastName(key) === "HTTPException") return isHttp;
  if (key.kind === "foreign" && lastName(key) === "Exception") return true;
  return isInstanceOf(machine, exception, key) === true;
}
