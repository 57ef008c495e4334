// Spring's responses, problem details and exceptions, as objects whose fields say what the client gets.
import type { Machine, Run } from "../../interpreter/machine.js";
import { writeField } from "../../interpreter/members.js";
import { createLibraryObject } from "../../interpreter/records.js";
import { createResponses, findStatus } from "../../interpreter/responses.js";
import {
  ANYTHING,
  type Call,
  constant,
  type Foreign,
  type Instance,
  loosen,
  NOTHING,
  optionsOf,
  textsOf,
  unite,
  type Value,
} from "../../interpreter/values.js";
import type { HandlerResponse, Place } from "../../route.js";
import { toProperty } from "./lombok.js";

const FACTORIES = new Map(
  Object.entries({
    ok: 200,
    created: 201,
    accepted: 202,
    noContent: 204,
    badRequest: 400,
    notFound: 404,
    unprocessableEntity: 422,
    unprocessableContent: 422,
    internalServerError: 500,
  }),
);

const places = new WeakMap<Value, Place>();
const written = new WeakMap<Run, HandlerResponse[]>();

/** An `HttpStatus` is its number. */
export function readSpringConstant({ name }: Foreign): Value | undefined {
  const status = /\.Http(Status|ServletResponse)\.[A-Z_]+$/.test(name) ? findStatus(name) : null;
  return status === null ? undefined : constant(status);
}

/** The object of a library's class that a value is, or that its class extends. */
export function findLibraryObject(value: Value, name: RegExp): Instance | undefined {
  if (value.kind !== "instance") return undefined;
  const [base] = optionsOf(value.base);
  if (base?.kind === "foreign") return value.type === null && name.test(base.name) ? value : undefined;
  return base && findLibraryObject(base, name);
}

export function isEntity(value: Value): boolean {
  return findLibraryObject(value, /\.ResponseEntity\(\)$/) === value;
}

export function findPlace(entity: Value): Place | undefined {
  return places.get(entity);
}

/** What the run has set on the servlet response itself. */
export function listWritten(run: Run): HandlerResponse[] {
  return written.get(run) ?? [];
}

export function callSpring(machine: Machine, callee: Foreign, name: string, call: Call): Value | undefined {
  const { receiver = NOTHING } = callee;
  const args = call.args.map(loosen);
  const [first = ANYTHING, second] = args;
  const create = (type: string, fields: Record<string, Value | undefined>): Instance => {
    const object = createLibraryObject(machine, `java.${type}`, fields);
    places.set(object, call.place);
    return object;
  };
  const entity = (status: Value | number | undefined, body?: Value): Instance =>
    create("ResponseEntity", { status: typeof status === "number" ? constant(status) : (status ?? ANYTHING), body });

  if (receiver.kind === "instance" && isEntity(receiver)) {
    if (name === "body") return entity(receiver.fields.get("status"), first);
    return /^(build|headers?|contentType|contentLength|location|eTag|lastModified|cacheControl|varyBy|allow)$/.test(
      name,
    )
      ? receiver
      : undefined;
  }
  if (receiver.kind === "instance" && receiver.type === null && receiver.base !== undefined)
    return callAccessor(machine, receiver, name, args);
  const path = callee.name.replace(/^java\.|\/\d+$/g, "");
  if (path === "ResponseEntity") return entity(args.at(-1), args.length > 1 ? first : undefined);
  if (path.startsWith("ResponseEntity.")) {
    if (FACTORIES.has(name))
      return entity(FACTORIES.get(name), name === "ok" ? (args[0] ?? (call.open ? ANYTHING : undefined)) : undefined);
    if (name === "status") return entity(first);
    const problem = findLibraryObject(first, /ProblemDetail/);
    return problem ? entity(problem.fields.get("status"), problem) : unite([entity(200, ANYTHING), entity(404)]);
  }
  if (path.startsWith("ProblemDetail.forStatus")) return create("ProblemDetail", { status: first, detail: second });
  if (/^HttpStatus(Code)?\.(valueOf|resolve)$/.test(path)) return first;
  if (/^(ResponseStatus|ErrorResponse)Exception$/.test(path)) {
    const problem = second && findLibraryObject(second, /ProblemDetail/);
    const reason = problem === undefined ? second : undefined;
    const body = problem ?? create("ProblemDetail", { status: first, detail: reason });
    return create(path, { status: first, statusCode: first, reason: reason ?? NOTHING, body });
  }
  if (callee.name.startsWith("java.") && /^\w*(Exception|Error)$/.test(path))
    return create(path, { message: args.length === 0 ? NOTHING : first.kind === "instance" ? ANYTHING : first });
  const setsStatus =
    /^(sendError|setStatusCode|sendRedirect)$/.test(name) || (name === "setStatus" && callee.name.includes("Response"));
  if (!setsStatus || receiver.kind !== "foreign") return undefined;
  const responses = createResponses(name === "sendRedirect" ? 302 : first, ANYTHING, call.place);
  written.set(machine.run, [...listWritten(machine.run), ...responses]);
  return NOTHING;
}

function callAccessor(machine: Machine, object: Instance, name: string, [first, second]: Value[]): Value | undefined {
  if (first === undefined) return name.startsWith("get") ? object.fields.get(toProperty(name)) : undefined;
  if (!name.startsWith("set")) return undefined;
  if (name === "setProperties") object.open = true;
  else writeField(machine, object, name === "setProperty" ? textsOf(first).join() : toProperty(name), second ?? first);
  return NOTHING;
}
