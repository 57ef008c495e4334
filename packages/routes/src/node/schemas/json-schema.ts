import type { FieldShape } from "@gatewright/project";
import { readSchema } from "../../openapi/schema.js";
import { SpecNode, type SpecSource } from "../../openapi/spec-node.js";
import { is, type ObjectValue, type Value } from "../../script/run/value.js";
import { readLiteral } from "./literals.js";
import type { SchemaReader } from "./schema-reader.js";

/** A reference that leads nowhere, which is how the reader of schemas is told that something is not known. */
const NOT_KNOWN = { $ref: "to a computed value" };

/** A JSON schema that is written as an object in the code. */
export function readJsonSchema(schema: ObjectValue, reader: SchemaReader): FieldShape {
  const { shared, direction } = reader;
  const reference = schema.props.get("$ref");
  const target = typeof reference === "string" ? shared.get(reference.replace(/#$/, "")) : schema;
  // It is a library's schema, by a reference or with no more than a name added.
  const isRenamed =
    is(target, "object") && [...target.props.keys()].every((key) => /^(\$id|title|description)$/.test(key));
  const borrowed = isRenamed ? target.rest : target;
  if (is(borrowed, "external")) return reader.read(borrowed);
  const copies = new Map<Value, unknown>();
  const copy = (value: Value): unknown => {
    if (copies.has(value)) return copies.get(value);
    if (!is(value, "object") && !is(value, "array")) return value === null ? null : (readLiteral(value) ?? NOT_KNOWN);
    const result = value.kind === "array" ? [] : {};
    copies.set(value, result);
    const entries = value.kind === "array" ? [...value.items.entries()] : [...value.props];
    Object.assign(
      result,
      Object.fromEntries(entries.filter(([, one]) => one !== undefined).map(([key, one]) => [key, copy(one)])),
    );
    if (value.kind === "array") return result;
    const isUnread = (key: string): boolean => {
      const list = value.props.get(key);
      return is(list, "object")
        ? list.rest !== undefined
        : is(list, "array")
          ? key !== "properties" && list.items.some((item) => readLiteral(item) === undefined && item !== null)
          : list !== undefined;
    };
    // A list of which a part is missing would be taken for the whole.
    for (const key of ["enum", "required"].filter((one) => !is(value.props.get(one), "object") && isUnread(one)))
      Reflect.deleteProperty(result, key);
    if (Reflect.get(result, "properties") === NOT_KNOWN) Reflect.deleteProperty(result, "properties");
    if (direction === "request") excuseDefaults(result);
    return isUnread("properties") || (value.rest !== undefined && value.props.has("type"))
      ? Object.assign(result, NOT_KNOWN)
      : result;
  };
  const open = (value: Value): SpecSource => ({
    value: copy(value),
    findPlace: () => undefined,
    openRelative: (id) => (shared.has(id) ? open(shared.get(id)) : "could not be followed"),
  });
  const source = open(schema);
  return readSchema([new SpecNode(source.value, source)], direction);
}

/** Fastify fills in a default before it looks for what is required. */
function excuseDefaults(schema: {
  required?: unknown;
  properties?: Record<string, { default?: unknown } | null>;
}): void {
  if (Array.isArray(schema.required))
    schema.required = schema.required.filter((name) => schema.properties?.[name]?.default === undefined);
}
