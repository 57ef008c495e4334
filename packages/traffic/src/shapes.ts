import type { FieldShape, JsonType } from "@gatewright/project";
import { maskToken } from "./tokens.js";

const MAX_DEPTH = 8;
const MAX_PROPERTIES = 200;
const FORMATS: [string, RegExp][] = [
  ["uuid", /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i],
  ["date", /^\d{4}-\d\d-\d\d$/],
  ["date-time", /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*( ?(Z|UTC|[+-][\d:]+))?$/],
  ["email", /^[^\s@]{1,64}@[^\s@]{1,255}$/],
];

/** The shape that covers all these JSON values. It keeps none of them. */
export function describeValues(values: unknown[], depth = 0): FieldShape {
  const [only] = values;
  // Most values are one plain field.
  if (values.length === 1 && (typeof only === "number" || typeof only === "boolean"))
    return { types: [nameType(only)] };
  const present = values.filter((value) => value !== null);
  const types = new Set(present.map(nameType));
  if (types.has("number")) types.delete("integer");
  const shape: FieldShape = { types: [...types].sort() };
  if (present.length < values.length) shape.nullable = true;

  const texts = present.filter((value) => typeof value === "string");
  const format = texts.length === 0 ? undefined : FORMATS.find(([, form]) => texts.every((text) => form.test(text)));
  if (format !== undefined) shape.format = format[0];
  if (!types.has("array") && !types.has("object")) return shape;
  if (depth === MAX_DEPTH) return { ...shape, gap: `what is nested more than ${MAX_DEPTH} deep is not recorded` };

  const items = present.filter(Array.isArray).flat();
  if (items.length > 0) shape.items = describeValues(items, depth + 1);
  const objects = present.filter((value): value is object => nameType(value) === "object");
  return objects.length === 0 ? shape : { ...shape, ...describeObjects(objects, depth) };
}

function describeObjects(objects: object[], depth: number): FieldShape {
  const fields = new Map<string, unknown[]>();
  for (const [key, value] of objects.flatMap((object) => Object.entries(object))) {
    // The keys of a map are values too.
    const name = maskToken(key);
    const known = fields.get(name);
    if (known === undefined) fields.set(name, [value]);
    else known.push(value);
  }
  const properties = [...fields].slice(0, MAX_PROPERTIES).map(([name, values]) => {
    return [name, { ...describeValues(values, depth + 1), required: values.length >= objects.length }];
  });
  return { properties: Object.fromEntries(properties), hasAllProperties: fields.size <= MAX_PROPERTIES };
}

function nameType(value: unknown): JsonType {
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : (typeof value as JsonType);
}

/** Gives equal shapes one object, which is what keeps a long recording small. */
export function createShapePool(): <Shape>(shape: Shape, check?: (shape: Shape) => FieldShape) => FieldShape {
  const pool = new Map<string, FieldShape>();
  return (shape, check = (given) => given as FieldShape) => {
    const key = JSON.stringify(shape);
    const known = pool.get(key) ?? check(shape);
    pool.set(key, known);
    return known;
  };
}
