import type { FieldShape } from "@gatewright/project";
import { listAncestry } from "../interpreter/classes.js";
import type { Machine } from "../interpreter/machine.js";
import type { Scope } from "../interpreter/scope.js";
import { isNothing, itemsOf, lastName, optionsOf, textsOf, type Value } from "../interpreter/values.js";
import { type DeclaredRequest, type Place, UNKNOWN } from "../route.js";
import { isField, unwrapAnnotated } from "./annotations.js";
import { describeDeclared, readOptions } from "./models.js";

/** A parameter of a handler or of one of its dependencies, which FastAPI fills from the request. */
export interface Input {
  name: string;
  annotation: Value;
  /** What stands after its `=`. */
  given: Value | undefined;
  scope: Scope;
  place: Place;
}

type Source = "body" | "form" | "query" | "path" | "headers" | "other" | "unknown";

const SOURCES: Record<string, Source> = {
  "Body()": "body",
  "Form()": "form",
  "File()": "form",
  "Query()": "query",
  "Path()": "path",
  "Header()": "headers",
  "Cookie()": "other",
};

/** `isWhole` is false where a dependency could not be followed, and so may take more. */
export function describeRequest(
  machine: Machine,
  inputs: Input[],
  path: string,
  isWhole: boolean,
  checksByHand: boolean,
): DeclaredRequest {
  const all = inputs.map((input) => {
    const reading = { direction: "request" as const, scope: input.scope, checksByHand };
    const shape = { place: input.place, ...describeDeclared(machine, input.annotation, input.given, reading, -1) };
    return {
      input,
      source: findSource(machine, input, path),
      options: readOptions(input.annotation, input.given),
      shape,
    };
  });
  // A handler's `request` may be its body, and a dependency's the request itself.
  const sorted = [...new Map(all.map((one) => [`${one.source} ${one.input.name}`, one])).values()];
  const hasAll = isWhole && sorted.every(({ source }) => source !== "unknown");
  const describe = (...sources: Source[]): FieldShape | undefined => {
    const own = sorted.filter(({ source }) => sources.includes(source));
    const [only] = own;
    if (only === undefined) return hasAll ? { types: ["object"], properties: {}, hasAllProperties: true } : undefined;
    // A lone model is the whole of its part. Otherwise each parameter is a field of it.
    const isEmbedded = textsOf(only.options.get("embed")).includes("true");
    if (own.length === 1 && !isEmbedded && (only.source === "body" || only.shape.properties !== undefined))
      return only.shape;
    const named = own.map(({ input, source, options, shape }): [string, FieldShape] => [
      textsOf(options.get("alias"))[0] || (source === "headers" ? input.name.replaceAll("_", "-") : input.name),
      shape,
    ]);
    const known = named.filter(([name]) => !name.includes(UNKNOWN));
    return {
      types: ["object"],
      properties: Object.fromEntries(known),
      hasAllProperties: hasAll && known.length === named.length,
    };
  };
  const headers = describe("headers");
  const parts = {
    body: describe("body", "form"),
    query: describe("query"),
    path: describe("path"),
    // Middleware and security schemes read headers too.
    headers: headers && { ...headers, hasAllProperties: false },
  };
  return Object.fromEntries(Object.entries(parts).filter(([, shape]) => shape !== undefined));
}

function findSource(machine: Machine, { name, annotation, given }: Input, path: string): Source {
  const unwrapped = optionsOf(annotation)
    .filter((one) => !isNothing(one))
    .map(unwrapAnnotated);
  const marks = [...unwrapped.flatMap((one) => one.slice(1)), ...optionsOf(given)].filter(isField);
  const stated = marks.map((mark) => SOURCES[lastName(mark)]).find(Boolean);
  if (stated !== undefined) return stated;
  if (path.includes(`{${name}}`) || path.includes(`{${name}:`)) return "path";
  const [type] = unwrapped.flatMap(([first]) => optionsOf(first)).filter((one) => !isNothing(one));
  if (type?.kind === "class")
    return listAncestry(machine, type).some((one) => one.kind === "foreign" && one.name.startsWith("enum."))
      ? "query"
      : "body";
  if (type?.kind !== "foreign") return "unknown";
  if ([type, ...itemsOf(type.call?.args[0])].some((one) => one.kind === "foreign" && one.name.endsWith(".UploadFile")))
    return "form";
  if (/^(fastapi|starlette)\..*(Response|BackgroundTasks|SecurityScopes)$/.test(type.name)) return "other";
  if (/\.([lL]ist|[dD]ict|[sS]et|[tT]uple|Sequence|Mapping)(\[\])?$/.test(type.name)) return "body";
  // The handler can read anything from a `Request`.
  return /^(builtins|datetime|uuid|decimal|pydantic)\.|\.Literal\[\]$/.test(type.name) ? "query" : "unknown";
}
