import type { FoundRoutes, HandlerResponse } from "../route.js";
import type { Site, Value } from "../script/run/value.js";
import type { Exchange } from "./handlers/exchange.js";
import type { Registry } from "./registry.js";

export interface NodeFramework {
  /** Its name in the list of frameworks. */
  name: string;
  /**
   * Called before any code is read, to put stand-ins in place of the framework's functions. A framework whose routes
   * are not kept in the registry's routers returns a function that collects them afterwards.
   */
  install(registry: Registry): (() => FoundRoutes) | undefined;
}

/** How a framework calls its handlers. */
export interface Convention {
  /** Its name in the list of frameworks. */
  framework: string;
  /** Calls a handler or a middleware with stand-ins for the request and the response. */
  callHandler(exchange: Exchange, handler: Value, site: Site): void;
  callErrorHandler?(exchange: Exchange, handler: Value, error: Value, site: Site): void;
  /** What the framework answers to an error that nothing handles. */
  answerError(exchange: Exchange, error: Value, site: Site): void;
  /** What it may answer to an error from code that could not be followed. Null if always 500. */
  unknownError: Pick<HandlerResponse, "open"> | null;
  /** An error that rejects a handler's promise reaches no error handler. */
  ignoresRejections?: boolean;
  /** What becomes of the slash at the end of a route's path. Left out, a request may have one or none. */
  readLastSlash?(path: string): "" | "/" | "//";
  /** Middleware with a path runs for every path below that one. */
  middlewareCoversPrefix?: boolean;
}

export const HTTP_METHODS: string[] = ["get", "post", "put", "patch", "delete", "head", "options"];
