import type { HandlerResponse, Middleware } from "../route.js";
import { findAnnotation, listAnnotated, listOverrides, readAttribute } from "./annotations.js";
import { makeAnswers, readAnswers } from "./answers.js";
import { type JavaType, lastName, type Method } from "./java/declarations.js";
import type { JavaProject } from "./java/java-project.js";
import { type Thrown, Trace } from "./java/trace.js";
import { type Instance, makeUnknown } from "./java/values.js";
import type { Settings } from "./settings.js";

export interface ExceptionHandler {
  type: JavaType;
  methods: [Method, ...Method[]];
  classes: string[];
  /** Its advice is for some controllers only. */
  isSelective: boolean;
}

export interface ErrorHandling {
  project: JavaProject;
  settings: Settings;
  /** The controller's own handlers, which come before those of any advice. */
  local: ExceptionHandler[];
  global: ExceptionHandler[];
  /** Spring's own advice is on, and answers its status exceptions with problem details. */
  hasProblemDetails: boolean;
}

export interface Outcome {
  responses: HandlerResponse[];
  middleware: Middleware[];
}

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
        ? listed.map(({ text }) => text.replace(/\.class$/, ""))
        : methods[0].parameters.map(({ typeName }) => typeName).filter(isThrowable);
    return [{ type, methods, classes: names.map(lastName), isSelective }];
  });
}

/** What the client gets for an exception that leaves the handler. */
export function resolveException(thrown: Thrown, handling: ErrorHandling): Outcome {
  const { project, local, global, hasProblemDetails } = handling;
  const classes = new Trace(project).listClasses(thrown.exception);
  const nearest =
    hasProblemDetails && classes.includes("ErrorResponseException")
      ? classes.slice(0, classes.indexOf("ErrorResponseException"))
      : classes;
  const own = chooseHandlers(local, classes);
  const handlers = own.length > 0 ? own : chooseHandlers(global, nearest);
  if (handlers.length === 0) return resolveByStatus(thrown, nearest !== classes, handling);
  const middleware = handlers.map((handler) => runHandler(handler, thrown.exception, project));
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
export function listUnseenFailures({ project, local, global }: ErrorHandling): Middleware[] {
  const trace = new Trace(project);
  return [...local, ...global].flatMap((handler) =>
    handler.classes
      .map((name) => trace.declare(name, handler.methods[0].owner))
      // Only the project's code throws a status exception of Spring's, and that is followed.
      .filter(({ type, name }) => type === undefined && name !== "ResponseStatusException")
      .map((exception) => runHandler(handler, exception, project)),
  );
}

function isThrowable(typeName: string): boolean {
  return !/(Request|Response|Locale|Model|Principal|HandlerMethod|Exchange|Session)$/.test(typeName);
}

/** From each class, the handler of the nearest exception class. */
function chooseHandlers(handlers: ExceptionHandler[], classes: string[]): ExceptionHandler[] {
  const ranked = classes.flatMap((name) => handlers.filter((handler) => handler.classes.includes(name)));
  return [...new Set(ranked.filter((handler) => ranked.find(({ type }) => type === handler.type) === handler))];
}

function runHandler({ methods, type }: ExceptionHandler, exception: Instance, project: JavaProject): Middleware {
  const trace = new Trace(project);
  const args = methods[0].parameters.map(({ typeName }) => (isThrowable(typeName) ? [exception] : makeUnknown()));
  const responses = readAnswers(methods, type, args, trace).map((answer) => ({ ...answer, isFailure: true }));
  const isWhole = trace.hidden === null && trace.thrown.length === 0;
  return { name: `the exception handler ${type.name}.${methods[0].name}`, responses: isWhole ? responses : null };
}

function resolveByStatus(
  { exception, place }: Thrown,
  isDetailed: boolean,
  { project, settings }: ErrorHandling,
): Outcome {
  const lineage = exception.type === undefined ? [] : project.listLineage(exception.type);
  const annotation = findAnnotation(lineage, /^ResponseStatus$/, project);
  const hasStatus = new Trace(project).listClasses(exception).includes("ErrorResponseException");
  if (!hasStatus && annotation === undefined) return { responses: [], middleware: [] };
  const [status = [], ...reasons] =
    hasStatus || annotation === undefined
      ? exception.contents
      : readAttribute(annotation, ["value", "code", "reason"], project);
  const message = exception.isMade
    ? hasStatus || reasons.length > 0
      ? reasons.flat()
      : (exception.contents[0] ?? [])
    : makeUnknown();
  const answer = (body: typeof message): HandlerResponse[] =>
    makeAnswers(status, body, place).map((given) => ({ ...given, isFailure: true }));
  const included = settings.get("server.error.include-message") ?? settings.get("spring.web.error.include-message");
  if (isDetailed || included?.toLowerCase() === "always") return { responses: answer(message), middleware: [] };
  const name = "Spring's error page, which shows the reason only if server.error.include-message is set,";
  return { responses: answer([]), middleware: [{ name, responses: answer(message) }] };
}
