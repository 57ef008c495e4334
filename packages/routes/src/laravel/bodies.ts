// The bodies that array literals and API resources give.
import type { FieldShape, JsonType } from "@gatewright/project";
import { type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { listReturned, readArray, readChain, unwrap } from "./php.js";
import type { PhpProject } from "./php-project.js";

export interface Resource {
  type: Located;
  isList: boolean;
  /** Made by `collection()`, so that the class describes each item. */
  isRepeated: boolean;
}

const TYPES: Record<string, JsonType> = {
  string: "string",
  encapsed_string: "string",
  integer: "integer",
  int: "integer",
  count: "integer",
  float: "number",
  boolean: "boolean",
  bool: "boolean",
  toIso8601String: "string",
  toIso8601ZuluString: "string",
  toISOString: "string",
  toDateString: "string",
  toDateTimeString: "string",
};
const MAX_DEPTH = 5;

/** The resource that `new X()`, `X::make()` or `X::collection()` makes. */
export function findResource({ file, node }: Located, project: PhpProject): Resource | undefined {
  const { start, calls } = readChain(node);
  const [first, ...others] = calls.map(({ name }) => name);
  if (start === undefined || !/^(new|make|collection)$/.test(first ?? "")) return undefined;
  if (others.some((name) => !/^(response|toResponse|additional|setStatusCode|header|withHeaders)$/.test(name)))
    return undefined;
  const type = project.resolveClass({ file, node: start });
  const base = type && project.readLineage(type).outside.find((name) => name.includes("\\Http\\Resources\\Json\\"));
  if (type === undefined || base === undefined) return undefined;
  if (["toResponse", "withResponse"].some((name) => project.findMethod(type, name))) return undefined;
  return { type, isList: first === "collection" || base.endsWith("Collection"), isRepeated: first === "collection" };
}

/** As the whole body of a response, where it is wrapped in `data` unless the app says otherwise. */
export function describeResource(resource: Resource, isExtended: boolean, project: PhpProject): FieldShape | undefined {
  const { type, isList, isRepeated } = resource;
  const own = isRepeated ? undefined : project.findValue(type, "$wrap");
  const switches = project.files
    .search(/^\s*[\w\\]+::(withoutWrapping|wrap)\(/m)
    .map((file) => project.files.read(file));
  const isOff =
    switches.length > 0 && switches.every((text) => /^\s*[\w\\]*JsonResource::withoutWrapping\(/m.test(text));
  if (own === undefined && switches.length > 0 && !isOff) return undefined;
  const wrapper = own ? (own.node.text === "null" ? "" : project.readText(own.file, own.node)) : isOff ? "" : "data";
  const inner = describeContent(resource, project, 0);
  // A page of a list is wrapped all the same, and gains links.
  const mayHaveMore = isList || isExtended || project.findMethod(type, "with") !== undefined;
  if (wrapper === "") return mayHaveMore ? undefined : inner;
  if (wrapper.includes(UNKNOWN) || inner.types === undefined) return undefined;
  if (lookUp(inner.properties ?? {}, wrapper))
    return { ...inner, hasAllProperties: inner.hasAllProperties && !mayHaveMore };
  return { types: ["object"], properties: { [wrapper]: inner }, hasAllProperties: !mayHaveMore, place: placeOf(type) };
}

export function describeValue(located: Located, project: PhpProject, depth = 0): FieldShape {
  const { file } = located;
  const node = unwrap(located.node);
  const place = placeOf(located);
  const resource = depth < MAX_DEPTH ? findResource({ file, node }, project) : undefined;
  if (resource !== undefined) return describeContent(resource, project, depth + 1);
  const elements = readArray(node);
  if (elements === undefined) {
    const call = node.type.endsWith("call_expression") ? readChain(node).calls.at(-1)?.name : undefined;
    const type = lookUp(TYPES, node.type === "cast_expression" ? node.field("type")?.text : (call ?? node.type));
    return { types: type && [type], nullable: (type && node.text.includes("?->")) || undefined, place };
  }
  if (elements.length === 0) return { place };
  if (elements.every(({ key }) => key === undefined))
    return /\.\.\.|merge/.test(node.text) ? { place } : { types: ["array"], place };
  const fields = elements.map(({ key, value }) => [project.readText(file, key), value] as const);
  const named = fields.filter(([name]) => !name.includes(UNKNOWN));
  return {
    types: ["object"],
    properties: Object.fromEntries(
      named.map(([name, value]) => [name, describeValue({ file, node: value }, project, depth)]),
    ),
    hasAllProperties: named.length === fields.length,
    place,
  };
}

function describeContent({ type, isList, isRepeated }: Resource, project: PhpProject, depth: number): FieldShape {
  const method = project.findMethod(type, "toArray");
  const [node, ...others] = method ? listReturned(method.node) : [];
  const own = method && node && others.length === 0 ? describeValue({ file: method.file, node }, project, depth) : {};
  if (isRepeated) return { types: ["array"], items: own, place: placeOf(type) };
  return isList && method === undefined ? { types: ["array"], place: placeOf(type) } : own;
}
