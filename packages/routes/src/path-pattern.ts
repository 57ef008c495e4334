/** Stands in a string for text, of any length, that could not be worked out. */
export const UNKNOWN = "\uFFFC";

export type Segment =
  | { kind: "literal"; text: string }
  /** `shape` is the segment with `{}` for each parameter, such as `{}.json`. */
  | { kind: "parameter"; shape: string; pattern: string | null; optional: boolean }
  | { kind: "rest" };

const PARAMETER = /\{(?:[^{}]|\{[^{}]*\})*\}/g;
const SEGMENT = /(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^/])+/g;

/** A contract's path in the notation of routes: no origin, no query, and `{id}` for `:id`, `<id>` and `[id]`. */
export function normalizeContractPath(path: string): string {
  return stripOrigin(path)
    .replace(/\{\?.*|[?#].*/, "")
    .replace(/(?<=^|[/.-]):\w+|<[^>]*>|\[[^\]]*\]|\$?\{[^}]*\}/g, "{}");
}

export function stripOrigin(url: string): string {
  return url.replace(/^[a-z]+:\/\/[^/]*/i, "");
}

export function splitPath(path: string): Segment[] {
  return (path.match(SEGMENT) ?? []).map((text): Segment => {
    if (text === "{*}") return { kind: "rest" };
    const shape = text.replace(PARAMETER, "{}");
    if (!shape.includes("{}")) return { kind: "literal", text };
    const pattern = shape === "{}" ? (/^\{\w*:(.+)\}$/.exec(text)?.[1] ?? null) : null;
    return { kind: "parameter", shape, pattern, optional: /^\{\w*\?\}$/.test(text) };
  });
}

/** For messages: one slash between segments, and `…` for what is unknown. */
export function formatPath(path: string): string {
  return `/${(path.match(SEGMENT) ?? []).join("/")}`.replaceAll(UNKNOWN, "…").replaceAll("{*}", "*");
}

/** The same literals, and parameters in the same positions. */
export function isSamePath(route: Segment[], wanted: Segment[]): boolean {
  return matchSegments(route, wanted, false);
}

/** Every request for `wanted` also fits the route, as `/users/me` fits `/users/{id}`. */
export function coversPath(route: Segment[], wanted: Segment[]): boolean {
  return matchSegments(route, wanted, true);
}

/** What is left of a path below a prefix, or null if it does not lie below it. Whole segments are compared. */
export function stripPrefix(path: Segment[], prefix: Segment[]): Segment[] | null {
  return isSamePath(prefix, path.slice(0, prefix.length)) ? path.slice(prefix.length) : null;
}

/** The path with a configured prefix in place of its unknown start, if that is what the start may be. */
export function fillPrefix(path: string, prefix: string): string | null {
  const [, start, rest] = /^(.*\uFFFC[^/]*)(\/+[\w-][^\uFFFC]*)$/.exec(path) ?? [];
  const steps = splitPath(prefix);
  if (start === undefined || !mayBePath(start, steps)) return null;
  // Where the prefix is all there without it, the unknown text is something else.
  return isSamePath(splitPath(start.replaceAll(UNKNOWN, "")), steps) ? null : `${prefix}/${rest}`;
}

/** The path without the prefix if it has it, and otherwise with it: a proxy may add the prefix, or the app may. */
export function togglePrefix(path: string, prefix: string): string {
  const steps = prefix.match(SEGMENT) ?? [];
  const [own = "", query] = path.split(/(?=\?[^}])/);
  if (stripPrefix(splitPath(own), splitPath(prefix)) === null) return `/${steps.join("/")}/${path.replace(/^\//, "")}`;
  return (own.replace(new RegExp(`^(/*[^/]+){${steps.length}}`), "") || "/") + (query ?? "");
}

/** Whether a path with unknown parts could turn out to be the wanted one. */
export function mayBePath(path: string, wanted: Segment[]): boolean {
  const text = `/${wanted.map((segment) => (segment.kind === "literal" ? segment.text : toShape(segment))).join("/")}/`;
  const known = `/${path}/`.replaceAll("{*}", UNKNOWN).replace(PARAMETER, "{}").replace(/\/+/g, "/");
  const [first = "", ...pieces] = known.split(UNKNOWN);
  const last = pieces.pop();
  if (last === undefined) return first === text;
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  // Unknown text may be empty, and then the slashes on either side of it are one.
  let offset = first.replace(/\/$/, "").length;
  for (const piece of pieces) {
    const index = text.indexOf(piece, offset);
    if (index === -1) return false;
    offset = index + piece.replace(/\/$/, "").length;
  }
  return offset <= text.length - last.length;
}

function toShape(segment: Segment): string {
  return segment.kind === "parameter" ? segment.shape : "{}";
}

function matchSegments(route: Segment[], wanted: Segment[], loosely: boolean): boolean {
  const [head, ...tail] = route;
  const [first, ...others] = wanted;
  if (head === undefined) return first === undefined;
  if (head.kind === "rest") {
    if (!loosely) return first?.kind === "parameter" && others.length === 0 && tail.length === 0;
    return wanted.some((_, index) => matchSegments(tail, wanted.slice(index + 1), loosely));
  }
  if (first !== undefined && fitsSegment(head, first, loosely) && matchSegments(tail, others, loosely)) return true;
  return head.kind === "parameter" && head.optional && matchSegments(tail, wanted, loosely);
}

function fitsSegment(segment: Segment, wanted: Segment, loosely: boolean): boolean {
  if (segment.kind !== "parameter")
    return segment.kind === "literal" && wanted.kind === "literal" && segment.text === wanted.text;
  if (wanted.kind === "parameter") {
    if (!loosely) return segment.shape === wanted.shape;
    return segment.pattern === null && (segment.shape === "{}" || segment.shape === wanted.shape);
  }
  if (!loosely || wanted.kind !== "literal" || segment.shape !== "{}") return false;
  try {
    return new RegExp(`^(?:${segment.pattern ?? ".+"})$`).test(wanted.text);
  } catch {
    // Another language's dialect of regular expression.
    return false;
  }
}
