import type { HandlerResponse, Place } from "../route.js";
import { findAnnotation, readAttribute } from "./annotations.js";
import { invoke } from "./java/calls.js";
import type { JavaType, Method } from "./java/declarations.js";
import { listStatuses } from "./java/entities.js";
import type { Trace } from "./java/trace.js";
import { makeInstance, makeUnknown, placeOf, readTexts, type Values } from "./java/values.js";

const CARRIES_STATUS = /\b(ResponseEntity|HttpEntity|ProblemDetail|ModelAndView|RedirectView)\b|^Object$|<\?>$/;

export function makeAnswers(status: Values, body: Values, place: Place): HandlerResponse[] {
  return listStatuses(status).map((code) => ({ status: code, ...readTexts(body), place }));
}

/** Calls a handler or an exception handler, given with the methods that it overrides, and says what its result means. */
export function readAnswers(
  methods: [Method, ...Method[]],
  type: JavaType,
  args: Values[],
  trace: Trace,
): HandlerResponse[] {
  const { project } = trace;
  const method = methods.find(({ bodyStart }) => bodyStart !== undefined) ?? methods[0];
  const place = placeOf(method, method);
  const lineage = project.listLineage(type);
  const returned = invoke(method, makeInstance(type.name, { type }), args, trace);
  if (method.bodyStart === undefined) trace.hide(`the code of ${method.name}() is not in sight`);
  const annotation = findAnnotation([...methods, ...lineage], /^ResponseStatus$/, project);
  const [declared = []] =
    annotation === undefined
      ? [[{ kind: "number" as const, number: 200 }]]
      : readAttribute(annotation, ["value", "code"], project);
  const isVoid = method.returnType === "void";
  const isView =
    !isVoid &&
    findAnnotation([...methods, ...lineage], /^(ResponseBody|RestController(Advice)?)$/, project) === undefined;
  const mayBeReplaced =
    CARRIES_STATUS.test(method.returnType) || isView || trace.written.some(({ status }) => (status ?? 0) < 400);
  const results = isVoid ? makeUnknown() : returned;
  const responses = results.flatMap((value) => {
    if (value.kind === "entity") return makeAnswers(value.status, value.body, value.place);
    if (value.kind === "instance" && value.name === "ProblemDetail")
      return makeAnswers(value.contents[0] ?? [], [value], place);
    const isSpringError = value.kind === "instance" && value.name === "ErrorResponse" && value.type === undefined;
    return makeAnswers(mayBeReplaced || isSpringError ? [] : declared, isVoid ? [] : [value], place);
  });
  return [...responses, ...trace.written];
}
