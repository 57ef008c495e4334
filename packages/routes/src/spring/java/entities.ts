import type { Call } from "./calls.js";
import type { Trace } from "./trace.js";
import { type Entity, makeUnknown, type Value, type Values } from "./values.js";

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

/** Follows `ResponseEntity` and the servlet response. Undefined for any other call. */
export function callEntity(receiver: Value, call: Call, trace: Trace): Values | undefined {
  const { name, args, place } = call;
  const [first = []] = args;
  if (receiver.kind === "entity") {
    if (name.startsWith("get")) return undefined;
    return [name === "body" ? { ...receiver, body: first } : receiver];
  }
  if (receiver.kind !== "instance") return undefined;
  if (receiver.name === "ResponseEntity") return makeEntities(call);
  const isResponse = receiver.name.endsWith("Response") && receiver.type === undefined;
  const setsStatus = /^(sendError|setStatusCode|sendRedirect)$/.test(name) || (name === "setStatus" && isResponse);
  if (!setsStatus || receiver.type !== undefined) return undefined;
  for (const status of name === "sendRedirect" ? [302] : listStatuses(first))
    trace.written.push({ status, texts: [], open: true, place });
  return [];
}

export function listStatuses(values: Values): (number | null)[] {
  return values.length === 0 ? [null] : values.map((value) => (value.kind === "number" ? value.number : null));
}

function makeEntities({ name, args: [first = []], place }: Call): Values | undefined {
  const make = (number: number, body: Values): Entity => ({
    kind: "entity",
    status: [{ kind: "number", number }],
    body,
    place,
  });
  const status = FACTORIES.get(name);
  if (status !== undefined) return [make(status, name === "ok" ? first : [])];
  if (name === "status") return [{ kind: "entity", status: first, body: [], place }];
  if (name !== "of" && name !== "ofNullable") return undefined;
  const [problem] = first;
  if (problem?.kind === "instance" && problem.name === "ProblemDetail")
    return [{ kind: "entity", status: problem.contents[0] ?? [], body: first, place }];
  return [make(200, makeUnknown()), make(404, [])];
}
