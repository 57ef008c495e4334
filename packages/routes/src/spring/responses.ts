import { createResponses } from "../interpreter/responses.js";
import { describeValue } from "../interpreter/shapes.js";
import { ANYTHING, constant, listContents, optionsOf, type Value } from "../interpreter/values.js";
import type { HandlerResponse, Place } from "../route.js";
import { findAnnotation, readAttribute } from "./annotations.js";
import { type JavaType, type Method, placeOf, type TypeReference } from "./java/declarations.js";
import { toProperty } from "./java/lombok.js";
import type { JavaProgram } from "./java/program.js";
import { findLibraryObject, findPlace, isEntity, listWritten } from "./java/spring-library.js";

/** Calls a handler or an exception handler, given with the methods that it overrides, and says what its result means. */
export function readResponses(
  methods: [Method, ...Method[]],
  type: JavaType,
  args: Value[],
  program: JavaProgram,
): HandlerResponse[] {
  const { project, machine } = program;
  const method = methods.find(({ body }) => body !== null) ?? methods[0];
  const place = placeOf(method, method.owner);
  const annotated = [...methods, ...project.listLineage(type)];
  const returns = program.invoke(method, type, args);
  const annotation = findAnnotation(annotated, /^ResponseStatus$/, project);
  const [stated = ANYTHING] = annotation ? readAttribute(annotation, ["value", "code"], program) : [constant(200)];
  const isVoid = method.returnType.name === "void";
  const isView =
    !isVoid && findAnnotation(annotated, /^(ResponseBody|RestController(Advice)?)$/, project) === undefined;
  const written = listWritten(machine.run);
  const mayBeReplaced = carriesStatus(method.returnType) || isView || written.some(({ status }) => (status ?? 0) < 400);
  // A method that is only declared, or could not be followed, still gives its declared status.
  const results =
    isVoid || (returns.length === 0 && machine.run.hidden !== null)
      ? [ANYTHING]
      : returns.flatMap(({ value }) => optionsOf(value));
  const responses = results.flatMap((value) => {
    if (value.kind === "instance" && isEntity(value))
      return respond(program, value.fields.get("status"), value.fields.get("body"), findPlace(value) ?? place);
    const problem = findLibraryObject(value, /ProblemDetail/);
    if (problem !== undefined) return respond(program, problem.fields.get("status"), value, place);
    return respond(program, mayBeReplaced ? ANYTHING : stated, isVoid ? undefined : value, place);
  });
  return [...responses, ...written];
}

export function respond(
  program: JavaProgram,
  status: Value | undefined,
  body: Value | undefined,
  place: Place,
): HandlerResponse[] {
  // A getter may work out what no field holds.
  const computes = (body ? listContents(body) : []).some(
    (one) =>
      one.kind === "instance" &&
      one.constant === undefined &&
      program.typeOf(one)?.methods.some(({ name }) => /^get[A-Z]/.test(name) && !one.fields.has(toProperty(name))),
  );
  const isMap = body?.kind === "instance" && body.type === null && body.base === undefined;
  return createResponses(status ?? ANYTHING, body, place).map((response) => ({
    ...response,
    open: response.open || computes,
    ...(isMap && { shape: describeValue(body, () => undefined) }),
  }));
}

export function carriesStatus({ name, args }: TypeReference): boolean {
  if (/^(ResponseEntity|HttpEntity|ProblemDetail|ErrorResponse|ModelAndView|RedirectView|Object)$/.test(name))
    return true;
  return WRAPPERS.test(name) && args.some(carriesStatus);
}

/** These stand for their one argument, which comes later. */
export const WRAPPERS = /^(Mono|CompletableFuture|CompletionStage|Callable|DeferredResult|WebAsyncTask|Optional)$/;
