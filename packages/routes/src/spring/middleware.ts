import type { HandlerResponse, Middleware, Place } from "../route.js";
import { listAnnotated } from "./annotations.js";
import { type ErrorHandling, resolveExceptions } from "./exceptions.js";
import type { JavaType } from "./java/declarations.js";
import type { JavaProject } from "./java/java-project.js";
import { listWritten } from "./java/spring-library.js";

/** What runs around a handler, and is read to see what it can answer. */
const READ = [
  "Filter",
  "HttpFilter",
  "OncePerRequestFilter",
  "GenericFilterBean",
  "WebFilter",
  "HandlerInterceptor",
  "AsyncHandlerInterceptor",
  "HandlerInterceptorAdapter",
  "HandlerMethodArgumentResolver",
  "Converter",
  "ConstraintValidator",
];
/** What can turn any answer into any other. */
const UNREAD = [
  "HandlerExceptionResolver",
  "AbstractHandlerExceptionResolver",
  "ErrorController",
  "BasicErrorController",
  "AbstractErrorController",
  "ErrorAttributes",
  "DefaultErrorAttributes",
  "ErrorWebExceptionHandler",
  "AbstractErrorWebExceptionHandler",
  "ResponseBodyAdvice",
];

export function listMiddleware(handling: ErrorHandling): Middleware[] {
  const { project } = handling.program;
  const read = [...listChildren(READ, project), ...listAnnotated(["Aspect"], project)];
  return [
    ...read.map((type) => ({ name: `the middleware ${type.name}`, responses: readMiddleware(type, handling) })),
    ...listChildren(UNREAD, project).map(({ name }) => ({ name: `the global handler ${name}`, responses: null })),
  ];
}

export function listChildren(parents: string[], project: JavaProject): JavaType[] {
  const children = parents.flatMap((name) =>
    project
      .search("parent", name)
      .filter(({ parents }) => parents.some((parent) => `.${parent.name}`.endsWith(`.${name}`))),
  );
  return [...new Set(children.flatMap((type) => [type, ...project.listSubtypes(type)]))];
}

export function describeRefusals(name: string, statuses: number[], open: boolean, place: Place): Middleware {
  return { name, responses: statuses.map((status) => ({ status, texts: [], open, place })) };
}

function readMiddleware(type: JavaType, handling: ErrorHandling): HandlerResponse[] | null {
  const { program } = handling;
  const { result, run } = program.machine.observe(() => {
    for (const method of type.methods) if (method.name !== "new") program.invoke(method, type);
    return resolveExceptions(handling);
  });
  const lists = [result.responses, ...result.middleware.map(({ responses }) => responses)];
  if (run.hidden !== null || lists.includes(null)) return null;
  return [...listWritten(run), ...lists.flatMap((responses) => responses ?? [])];
}
