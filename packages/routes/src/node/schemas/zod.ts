import type { FieldShape } from "@gatewright/project";
import { mergeAlternatives, overlay } from "../../merge-shapes.js";
import { is, type Value } from "../../script/run/value.js";
import {
  bound,
  createEnumShape,
  createListShape,
  extendShape,
  ONLY_NULL,
  requireFields,
  selectFields,
} from "./derive.js";
import { listKeys, listLiterals, readLiteral } from "./literals.js";
import type { SchemaLibrary } from "./schema-call.js";
import type { SchemaReader } from "./schema-reader.js";

const FORMATS: Record<string, string> = {
  email: "email",
  url: "uri",
  uuid: "uuid",
  uuidv4: "uuid",
  uuidv7: "uuid",
  guid: "uuid",
  datetime: "date-time",
};
const TEXTS = /^(string|cuid2?|ulid|nanoid|ipv[46]|base64(url)?|jwt|time|duration|httpUrl|hostname|stringbool)$/;
/** They change neither what is accepted nor its type. */
const INERT =
  /^(describe|meta|openapi|brand|readonly|strict|strip|trim|to(Lower|Upper)Case|finite|safe|register|clone)$/;
const REFINES =
  /^(refine|superRefine|check|regex|startsWith|endsWith|includes|multipleOf|step|ip|cuid2?|ulid|nanoid|base64|time)$/;

export const zod: SchemaLibrary = {
  packages: /^(zod(\/v[34])?|@hono\/zod-openapi|nestjs-zod\/z)$/,
  fieldsKey: "shape",
  read: ({ name, args, receiver }, reader) =>
    receiver === undefined ? create(name, args, reader) : modify(reader.read(receiver), name, args, reader),
};

function create(name: string, args: Value[], reader: SchemaReader): FieldShape {
  const [first, second] = args;
  const plain = { nullable: false, hasAllRules: true };
  if (Object.hasOwn(FORMATS, name) || TEXTS.test(name)) return { ...plain, types: ["string"], format: FORMATS[name] };
  switch (name) {
    case "number":
    case "boolean":
      return { ...plain, types: [name] };
    case "int":
    case "int32":
      return { ...plain, types: ["integer"] };
    case "date":
      return { nullable: false, types: ["string"] };
    case "null":
      return ONLY_NULL;
    case "literal":
      return first === null ? ONLY_NULL : { ...plain, ...createEnumShape(listLiterals(first) ?? [readLiteral(first)]) };
    case "enum":
    case "nativeEnum": {
      const values = listLiterals(first);
      if (values === null) return name === "enum" && is(first, "array") ? { types: ["string"] } : {};
      return { ...plain, ...createEnumShape(values) };
    }
    case "object":
    case "strictObject":
      return overlay(reader.readFields(first), { nullable: false });
    case "looseObject":
      return overlay(reader.readFields(first), { nullable: false, hasAllProperties: false });
    case "record":
      return { nullable: false, types: ["object"] };
    case "tuple":
      return { nullable: false, types: ["array"] };
    case "array":
      return overlay(
        createListShape(() => reader.read(first)),
        plain,
      );
    case "union":
    case "discriminatedUnion":
      return unite(reader.readEach(name === "union" ? first : second));
    case "intersection":
      return modify(reader.read(first), "and", [second], reader);
    case "optional":
    case "nullable":
    case "nullish":
      return modify(reader.read(first), name, [], reader);
    case "lazy":
      return reader.read(reader.call(first));
    case "preprocess":
      return overlay(reader.read(second), { required: undefined, nullable: undefined, hasAllRules: false });
    default:
      return {};
  }
}

function modify(shape: FieldShape, name: string, args: Value[], reader: SchemaReader): FieldShape {
  const [first] = args;
  const change = (changes: FieldShape): FieldShape => overlay(shape, changes);
  if (INERT.test(name)) return shape;
  if (REFINES.test(name)) return change({ hasAllRules: false });
  if (Object.hasOwn(FORMATS, name) || name === "date") return change({ format: FORMATS[name] ?? name });
  switch (name) {
    case "optional":
      return change({ required: false });
    case "nullable":
      return change({ nullable: true });
    case "nullish":
      return change({ required: false, nullable: true });
    case "default":
    case "prefault":
      return change({ required: reader.direction === "response", default: readLiteral(first) });
    case "catch":
      return { types: shape.types, required: reader.direction === "response" };
    case "int":
      return change({ types: ["integer"] });
    case "min":
    case "gte":
    case "gt":
      return change(bound(shape, "min", first, name === "gt"));
    case "max":
    case "lte":
    case "lt":
      return change(bound(shape, "max", first, name === "lt"));
    case "length":
      return change({ ...bound(shape, "min", first), ...bound(shape, "max", first) });
    case "nonempty":
      return change(bound(shape, "min", 1));
    case "positive":
    case "nonnegative":
      return change(bound(shape, "min", 0, name === "positive"));
    case "negative":
    case "nonpositive":
      return change(bound(shape, "max", 0, name === "negative"));
    case "transform":
    case "pipe":
      if (reader.direction === "request") return change({ hasAllRules: false });
      return name === "pipe" ? reader.read(first) : {};
    case "array":
      return overlay(
        createListShape(() => shape),
        { nullable: false, hasAllRules: true },
      );
    case "or":
      return unite([shape, reader.read(first)]);
    case "extend":
    case "safeExtend":
      return extendShape([shape, reader.readFields(first)]);
    case "merge":
    case "and":
      return shape.types?.includes("object") ? extendShape([shape, reader.read(first)]) : {};
    case "pick":
    case "omit":
      return selectFields(shape, listKeys(first), name === "pick");
    case "partial":
    case "required":
      return requireFields(shape, name === "required", first === undefined ? undefined : listKeys(first));
    case "passthrough":
    case "loose":
    case "catchall":
      return change({ hasAllProperties: false });
    default:
      return {};
  }
}

/** One optional alternative makes the whole optional. */
export function unite(shapes: FieldShape[]): FieldShape {
  const isOptional = shapes.some(({ required }) => required === false);
  const isKnown = shapes.every(({ types }) => types !== undefined);
  return overlay(mergeAlternatives(shapes), { required: isOptional ? false : isKnown || undefined });
}
