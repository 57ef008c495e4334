// The bodies that API resources, pages and plain objects give.
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, lookUp, placeOf } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { readChain } from "./php.js";
import { listMembers, type PhpProject } from "./php-project.js";
import { type Frame, NOTHING, type Value, type Values } from "./values.js";

export interface Resource {
  type: Located;
  isList: boolean;
  /** Made by `collection()`, so that the class describes each item. */
  isRepeated: boolean;
  given: TreeNode | undefined;
}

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
  return {
    type,
    isList: first === "collection" || base.endsWith("Collection"),
    isRepeated: first === "collection",
    given: calls[0]?.args[0],
  };
}

/** As the whole body of a response, where it is wrapped in `data` unless the app says otherwise. */
export function describeResource(
  resource: Resource,
  isExtended: boolean,
  frame: Frame,
  values: Values,
): FieldShape | undefined {
  const { project } = values;
  const { type, isList, isRepeated } = resource;
  const own = isRepeated ? undefined : project.findValue(type, "$wrap");
  const switches = project.files
    .search(/^\s*[\w\\]+::(withoutWrapping|wrap)\(/m)
    .map((file) => project.files.read(file));
  const isOff =
    switches.length > 0 && switches.every((text) => /^\s*[\w\\]*JsonResource::withoutWrapping\(/m.test(text));
  if (own === undefined && switches.length > 0 && !isOff) return undefined;
  const wrapper = own ? (own.node.text === "null" ? "" : project.readText(own.file, own.node)) : isOff ? "" : "data";
  const inner = describeContent(resource, frame, values);
  // A page of a list is wrapped all the same, and gains links.
  const mayHaveMore = isList || isExtended || project.findMethod(type, "with") !== undefined;
  if (wrapper === "") return mayHaveMore ? undefined : inner;
  if (wrapper.includes(UNKNOWN) || inner.types === undefined) return undefined;
  if (lookUp(inner.properties ?? {}, wrapper))
    return { ...inner, hasAllProperties: inner.hasAllProperties && !mayHaveMore };
  return { types: ["object"], properties: { [wrapper]: inner }, hasAllProperties: !mayHaveMore, place: placeOf(type) };
}

export function describeContent(
  { type, isList, isRepeated, given }: Resource,
  frame: Frame,
  values: Values,
): FieldShape {
  const method = values.project.findMethod(type, "toArray");
  const value = values.read(given, frame);
  const item: Value = value.kind === "list" || value.kind === "page" ? { ...value, kind: "object" } : NOTHING;
  const self = { kind: "object", type, wrapped: isRepeated ? item : isList ? NOTHING : value } as const;
  const result = method ? values.readResult({ ...method, self, depth: frame.depth + 1 }) : self.wrapped;
  const own = { ...values.toShape(result), place: placeOf(method ?? type) };
  if (isRepeated) return { types: ["array"], items: own, place: placeOf(type) };
  return isList && method === undefined ? { types: ["array"], place: placeOf(type) } : own;
}

/** What `paginate()` gives without a resource. The fields that may be null, or differ by version, are left out. */
export function describePage(data: FieldShape): FieldShape {
  const counts = ["current_page", "last_page", "total"].map((name) => [name, { types: ["integer"] }]);
  const links = ["first_page_url", "last_page_url", "path"].map((name) => [name, { types: ["string"] }]);
  return { types: ["object"], properties: { data, ...Object.fromEntries([...counts, ...links]) } };
}

/** An object of the project's own is written by its `jsonSerialize()`, or else with its public properties. */
export function describeObject(self: Value & { type: Located }, values: Values): FieldShape {
  const { project } = values;
  const { types, outside } = project.readLineage(self.type);
  const isExtended = project.files.search(new RegExp(`extends ${self.type.node.field("name")?.text}\\b`)).length > 0;
  if (self.kind !== "object" || self.type.node.type !== "class_declaration" || outside.length > 0 || isExtended)
    return {};
  const interfaces = types.flatMap(({ node }) => node.parts.filter(({ type }) => type === "class_interface_clause"));
  if (interfaces.length > 0) {
    const method =
      interfaces.every(({ text }) => /^implements\s+\\?JsonSerializable$/.test(text)) &&
      project.findMethod(self.type, "jsonSerialize");
    return method ? values.toShape(values.readResult({ ...method, self, depth: 1 })) : {};
  }
  const members = types.flatMap((owner) => [
    ...listMembers(owner, "property_declaration"),
    ...listMembers(owner, "method_declaration").flatMap((one) => one.field("parameters")?.parts ?? []),
  ]);
  const names = members
    .filter(
      ({ type, parts }) =>
        type.startsWith("property_") && !parts.some(({ text }) => /^(private|protected|static)$/.test(text)),
    )
    .flatMap((one) => findNodes(one, /^variable_name$/).map(({ text }) => text.slice(1)));
  const properties = Object.fromEntries(names.map((name) => [name, values.toShape(values.readProperty(self, name))]));
  return { types: ["object"], properties, hasAllProperties: true, place: placeOf(self.type) };
}
