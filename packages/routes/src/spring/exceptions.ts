import type { Outcome } from "../interpreter/machine.js";
import { standInFor } from "../interpreter/types.js";
import { ANYTHING, isUnknown, lastName, optionsOf, type Value } from "../interpreter/values.js";
import type { HandlerResponse, Middleware } from "../route.js";
import { findAnnotation, listAnnotated, listOverrides, readAttribute } from "./annotations.js";
import { type JavaType, type Method, nameConstant } from "./java/declarations.js";
import type { JavaProject } from "./java/java-project.js";
import { UNFAMILIAR } from "./java/library.js";
import type { JavaProgram } from "./java/program.js";
import { findLibraryObject } from "./java/spring-library.js";
import { readResponses, respond } from "./responses.js";
import type { Settings } from "./settings.js";

export interface ExceptionHandler {
  type: JavaType;
  methods: [Method, ...Method[]];
  classes: string[];
  /** Its advice is for some controllers or some settings only. */
  isSelective: boolean;
}

export interface ErrorHandling {
  program: JavaProgram;
  settings: Settings;
  /** The controller's own handlers, which come before those of any advice. */
  local: ExceptionHandler[];
  global: ExceptionHandler[];
  /** Spring's own advice is on, and answers its status exceptions with problem details. */
  hasProblemDetails: boolean;
}

export interface Handled {
  responses: HandlerResponse[];
  middleware: Middleware[];
}

const MAX_EXCEPTIONS = 100;

export function listAdvice(project: JavaProject): JavaType[] {
  return listAnnotated(["ControllerAdvice", "RestControllerAdvice"], project);
}

export function listExceptionHandlers(type: JavaType, project: JavaProject): ExceptionHandler[] {
  const isSelective = (findAnnotation([type], /ControllerAdvice$/, project)?.attributes.size ?? 0) > 0;
  return listOverrides(type, project).flatMap((methods) => {
    const annotation = findAnnotation(methods, /^ExceptionHandler$/, project);
    if (annotation === undefined) return [];
    const listed = ["value", "exception"].flatMap((name) => annotation.attributes.get(name) ?? []);
    const names =
      listed.length > 0
        ? listed.map(nameConstant)
        : methods[0].parameters.map(({ type }) => type.name.replace(/.*\./, "")).filter(isThrowable);
    return [{ type, methods, classes: names, isSelective }];
  });
}

/** What the client gets for the exceptions that the current run has left uncaught. */
export function resolveExceptions(handling: ErrorHandling): Handled {
  const { machine } = handling.program;
  const isUnseen = ({ value }: Outcome): boolean =>
    value.kind === "foreign" && (value.type === undefined || isUnknown(value) || value.name.startsWith(UNFAMILIAR));
  const thrown = machine.run.thrown.splice(0).filter(({ value }) => value.kind !== "constant");
  const seen = thrown.filter((one) => !isUnseen(one));
  if (seen.length < thrown.length || seen.length > MAX_EXCEPTIONS)
    machine.hide("it throws an exception that could not be followed");
  const handled = seen.slice(0, MAX_EXCEPTIONS).map((one) => resolveException(one, handling));
  return {
    responses: handled.flatMap(({ responses }) => responses),
    middleware: handled.flatMap(({ middleware }) => middleware),
  };
}

function resolveException(thrown: Outcome, handling: ErrorHandling): Handled {
  const { program, local, global, hasProblemDetails } = handling;
  const classes = listClasses(thrown.value, program);
  const nearest =
    hasProblemDetails && classes.includes("ErrorResponseException")
      ? classes.slice(0, classes.indexOf("ErrorResponseException"))
      : classes;
  const own = chooseHandlers(local, classes);
  const handlers = own.length > 0 ? own : chooseHandlers(global, nearest);
  if (handlers.length === 0) return resolveByStatus(thrown, nearest !== classes, handling);
  const middleware = handlers.map((handler) => runHandler(handler, thrown.value, program));
  const responses = middleware[0]?.responses;
  if (handlers.every(({ isSelective }) => isSelective)) {
    const fallback = resolveByStatus(thrown, nearest !== classes, handling);
    middleware.push(
      { name: "an exception that no advice takes", responses: fallback.responses },
      ...fallback.middleware,
    );
  }
  // Where handlers compete, or one has branches, the answer to this very exception is not established.
  return middleware.length === 1 && responses?.length === 1
    ? { responses, middleware: [] }
    : { responses: [], middleware };
}

/** The handlers of exceptions that Spring and other libraries throw out of sight. */
export function listUnseenFailures({ program, local, global }: ErrorHandling): Middleware[] {
  return [...local, ...global].flatMap((handler) =>
    handler.classes
      .map((name) => program.findType(name, handler.methods[0].owner.file))
      // Only the project's code throws a status exception of Spring's, and that is followed.
      .filter((type) => type.kind === "foreign" && lastName(type) !== "ResponseStatusException")
      .map((type) => runHandler(handler, standInFor(program.machine, type), program)),
  );
}

/** The names of an exception's classes, nearest first. */
function listClasses(exception: Value, program: JavaProgram): string[] {
  const type = program.typeOf(exception);
  const [library] = optionsOf(exception.kind === "instance" ? exception.base : exception);
  const own = type === undefined ? [] : program.project.listLineage(type).map(({ name }) => name);
  const outside = type
    ? program.project.listOutsideParents(type).map(({ name }) => name)
    : [library?.kind === "foreign" ? lastName(library).replace("()", "") : ""];
  if (outside.includes("ResponseStatusException")) outside.push("ErrorResponseException");
  const isChecked = outside.some((parent) => /^(IO|SQL|Servlet)?Exception$/.test(parent));
  return [...own, ...outside, ...(isChecked ? [] : ["RuntimeException"]), "Exception", "Throwable"];
}

function isThrowable(typeName: string): boolean {
  return !/(Request|Response|Locale|Model|Principal|HandlerMethod|Exchange|Session)$/.test(typeName);
}

/** From each class, the handler of the nearest exception class. */
function chooseHandlers(handlers: ExceptionHandler[], classes: string[]): ExceptionHandler[] {
  const ranked = classes.flatMap((name) => handlers.filter((handler) => handler.classes.includes(name)));
  return [...new Set(ranked.filter((handler) => ranked.find(({ type }) => type === handler.type) === handler))];
}

function runHandler({ methods, type }: ExceptionHandler, exception: Value, program: JavaProgram): Middleware {
  const args = methods[0].parameters.map((parameter) => (isThrowable(parameter.type.name) ? exception : ANYTHING));
  const { result, run } = program.machine.observe(() => readResponses(methods, type, args, program));
  const responses = result.map((response) => ({ ...response, isFailure: true }));
  const isWhole = run.hidden === null && run.thrown.length === 0;
  return { name: `the exception handler ${type.name}.${methods[0].name}`, responses: isWhole ? responses : null };
}

function resolveByStatus(
  { value, place }: Outcome,
  isDetailed: boolean,
  { program, settings }: ErrorHandling,
): Handled {
  const type = program.typeOf(value);
  const annotation = findAnnotation(type ? program.project.listLineage(type) : [], /^ResponseStatus$/, program.project);
  const hasStatus = listClasses(value, program).includes("ErrorResponseException");
  if (!hasStatus && annotation === undefined) return { responses: [], middleware: [] };
  const read = (name: string): Value => findLibraryObject(value, /./)?.fields.get(name) ?? ANYTHING;
  const [status, reason = read("message")] =
    hasStatus || annotation === undefined
      ? [read("status"), read(isDetailed ? "body" : "reason")]
      : readAttribute(annotation, ["value", "code", "reason"], program);
  const answer = (body: Value | undefined): HandlerResponse[] =>
    respond(program, status, body, place).map((given) => ({ ...given, isFailure: true }));
  const included = settings.get("server.error.include-message") ?? settings.get("spring.web.error.include-message");
  if (isDetailed || included?.toLowerCase() === "always") return { responses: answer(reason), middleware: [] };
  const name = "Spring's error page, which shows the reason only if server.error.include-message is set,";
  return { responses: answer(undefined), middleware: [{ name, responses: answer(reason) }] };
}
