import type { FieldShape } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";
import { is, type Value } from "../../script/run/value.js";
import { createEnumShape, createListShape, extendShape, ONLY_NULL, requireFields, selectFields } from "./derive.js";
import { readJsonSchema } from "./json-schema.js";
import { listKeys, listLiterals, readLiteral } from "./literals.js";
import type { SchemaLibrary } from "./schema-call.js";
import type { SchemaReader } from "./schema-reader.js";
import { unite } from "./zod.js";

const TYPES = {
  String: "string",
  RegExp: "string",
  Number: "number",
  Integer: "integer",
  Boolean: "boolean",
  Record: "object",
  Tuple: "array",
} as const;
const KEYWORDS = /^(format|default|nullable|enum|(exclusiveM|m)(in|ax)(imum|Length|Items))$/;
/** Where the JSON Schema keywords stand among the arguments. */
const OPTIONS_AT: Record<string, number> = {
  String: 0,
  Number: 0,
  Integer: 0,
  Boolean: 0,
  Array: 1,
  Object: 1,
  Union: 1,
  Enum: 1,
};

export const typebox: SchemaLibrary = {
  packages: /^(@sinclair\/typebox|typebox|@fastify\/type-provider-typebox)$/,
  fieldsKey: "properties",
  read({ name, args }, reader) {
    const shape = create(name, args, reader);
    const options = args[OPTIONS_AT[name] ?? -1];
    if (options === undefined) return shape;
    if (!is(options, "object")) return overlay(shape, { hasAllRules: false });
    const stated = Object.entries(readJsonSchema(options, reader));
    const keywords = Object.fromEntries(stated.filter(([key, value]) => KEYWORDS.test(key) && value !== undefined));
    const isWhole = !options.rest && [...options.props].every(([key]) => !KEYWORDS.test(key) || key in keywords);
    return overlay(shape, {
      ...keywords,
      hasAllRules: shape.hasAllRules && isWhole && !options.props.has("pattern"),
      ...(options.props.get("additionalProperties") && { hasAllProperties: false }),
      // Fastify fills in a default before it looks for what is required.
      ...(options.props.has("default") && reader.direction === "request" && { required: false }),
    });
  },
};

function create(name: string, [first, second]: Value[], reader: SchemaReader): FieldShape {
  const plain = { nullable: false, hasAllRules: true };
  if (Object.hasOwn(TYPES, name)) return { ...plain, types: [TYPES[name as keyof typeof TYPES]] };
  switch (name) {
    case "Null":
      return ONLY_NULL;
    case "Literal":
      return { ...plain, ...createEnumShape([readLiteral(first)]) };
    case "Enum":
      return createEnumShape(listLiterals(first));
    case "Object":
      return overlay(reader.readFields(first), { nullable: false });
    case "Array":
      return overlay(
        createListShape(() => reader.read(first)),
        plain,
      );
    case "Optional":
    case "ReadonlyOptional":
      return overlay(reader.read(first), { required: false });
    case "Readonly":
    case "Unsafe":
      return reader.read(first);
    case "Ref":
      return reader.read(typeof first === "string" ? reader.shared.get(first) : first);
    case "Recursive":
      return reader.read(reader.call(first, [undefined]));
    case "Union":
      return unite(reader.readEach(first));
    case "Intersect":
    case "Composite":
      return extendShape(reader.readEach(first));
    case "Pick":
    case "Omit":
      return selectFields(reader.read(first), is(second, "array") ? listKeys(second) : null, name === "Pick");
    case "Partial":
    case "Required":
      return requireFields(reader.read(first), name === "Required");
    default:
      return {};
  }
}
