// What a framework's finder reports, in terms that hold for every language.
import type { FieldShape } from "@gatewright/project";
import type { Turn } from "./order.js";
import type { Place, Sources } from "./sources.js";

export { UNKNOWN } from "./path-pattern.js";
export type { Place, Sources };

/** HTTP drops whatever body one of these is given. */
export const STATUSES_WITHOUT_BODY = [204, 205, 304];

/** One response that some code can give. */
export interface HandlerResponse {
  /** Null when it is computed, and so may be any. */
  status: number | null;
  /** It is given for a caught error, so a computed status is not one of success. */
  isFailure?: boolean;
  /** The strings in the body, at any depth. An error code is looked for among them. */
  texts: string[];
  /** The body also holds something that could not be read, which may be any error code. */
  open: boolean;
  /** The body, as far as the code or a declaration shows it. */
  shape?: FieldShape;
  place: Place;
}

/** Middleware, a guard, an error handler, or the framework's own validation. */
export interface Middleware {
  /** Fits into "… may produce it", such as `the middleware requireMember`. */
  name: string;
  /** All that it can answer. Null when that is not known, so that it may give any error. Reading it may be costly. */
  responses: HandlerResponse[] | null;
}

/** Each is an object, or for a body also a list. A part that is left out is not known; it may have any field. */
export interface DeclaredRequest {
  body?: FieldShape;
  query?: FieldShape;
  path?: FieldShape;
  headers?: FieldShape;
}

/** A response that a declaration on the route promises, or that the framework gives by default. */
export interface DeclaredResponse {
  /** Null for the body of whatever success status the handler gives, as with a return type. */
  status: number | null;
  shape?: FieldShape;
  place: Place;
}

export interface Handler {
  /** From the schemas, models or types that are attached to the route. */
  request?: DeclaredRequest;
  /** A success status here holds although the handler is `hidden`. Leave it out where the code may set another. */
  declared?: DeclaredResponse[];
  /** What the handler, and the code that it calls, can answer, the framework's default status included. */
  responses: HandlerResponse[];
  /** Why it may answer more than that, such as `it hands the response to render()`. Null when wholly visible. */
  hidden: string | null;
  middleware: Middleware[];
  /** Middleware that is not seen to leave bodies alone. Fits into "… may rewrite the body". */
  rewriter?: string;
  /** The file of its code, where that is not the route's. */
  file?: string;
  /** Why it cannot run at all. */
  fault?: string;
  /** It may hand the request to the next matching route, and so shadows nothing. */
  passesOn?: boolean;
  /** Strings that it compares something with: a handler of `/users/{id}` that tests for `me` may serve `/users/me`. */
  comparedTexts?: string[];
}

export interface Route {
  /** Its name in the list of frameworks. */
  framework: string;
  /** Upper case. Null for every method. */
  methods: string[] | null;
  /**
   * The whole path, with every prefix. Doubled and missing slashes do not matter. Parameters are `{id}`,
   * `{id?}` if optional, `{id:[0-9]+}` if held to a regular expression, and `{*}` for all that is left of the path.
   * Text that could not be worked out is `UNKNOWN`: the endpoints that such a path may be are unchecked.
   */
  path: string;
  place: Place;
  /** Where the first matching route wins: the app that it is in, and its turn there. Null where the most specific wins. */
  order: { app: string; turns: Turn[] } | null;
  /** Where its prefixes are given, outermost first, each with the number of segments that the path has by then. */
  mounts?: { segments: number; place: Place }[];
  /** It is served only because a middleware puts this before the path. The route with it is listed too. */
  addedPrefix?: string;
  /** Its framework matches paths in any letter case, unless a setting says otherwise. */
  ignoresCase?: boolean;
  /** It also serves its path in any letter case, or with a format such as `.json` at the end, whatever the settings. */
  alsoServes?: "any-case" | "format-suffix";
  /** Whether its path ends in a slash. Only for a framework that may tell `/a` from `/a/`. */
  endsInSlash?: boolean;
  /** A request that differs only in that slash is redirected to it, unless another route takes it. */
  redirectsSlash?: boolean;
  /** Why no request reaches it, such as `its router is never mounted`. Then `path` may lack its prefixes. */
  unreachable?: string;
  /** Called only for routes that bear on the contract. */
  readHandler(): Handler;
}

/** Code that may register routes, but could not be followed. */
export interface Doubt {
  methods: string[] | null;
  /** What is known of the paths, such as `/admin/${UNKNOWN}`. `UNKNOWN` alone may be any endpoint. */
  path: string;
  /** Prefixes below which it does not hold. */
  except?: string[];
  /** Such as `the file does not parse`. The place is added to it. */
  reason: string;
  place: Place;
}

export interface FoundRoutes {
  routes: Route[];
  doubts: Doubt[];
  /** Where apps are made. With one, an endpoint can be missing even though there is no route at all. */
  apps?: Place[];
  /** Why the code in a file cannot be loaded. */
  findFault?(file: string): string | undefined;
}

/** Finds nothing, and loads no parser, in a project that does not use its frameworks. */
export type RouteFinder = (sources: Sources) => Promise<FoundRoutes>;
