import type { FieldShape, JsonType } from "@gatewright/project";
import { mergeAlternatives } from "../merge-shapes.js";
import { UNKNOWN } from "../route.js";
import type { Literal } from "./code.js";
import { type Instance, isNothing, optionsOf, type Single, type Value } from "./values.js";

/** Types nest, and may hold themselves. A contract seldom names a field that lies deeper. */
export const MAX_NESTING = 3;

/** What a language makes of the values that are not plain data. */
export type DescribeObject = (value: Single, depth: number) => FieldShape | undefined;

/** The JSON that a value is written as. */
export function describeValue(value: Value | undefined, describe: DescribeObject, depth = 0): FieldShape {
  const options = optionsOf(value);
  const shapes = options
    .filter((one) => !isNothing(one))
    .map((one): FieldShape => {
      const own = describe(one, depth);
      if (own !== undefined) return own;
      if (one.kind === "constant") return describeLiteral(one.value);
      if (one.kind === "instance" && one.type === null && one.base === undefined)
        return describeMap(one, describe, depth);
      if (one.kind !== "list") return {};
      const items = depth < MAX_NESTING && !one.open ? one.items.slice(0, 8) : [];
      const merged = mergeAlternatives(items.map((item) => describeValue(item, describe, depth + 1)));
      return { types: ["array"], ...(items.length > 0 && { items: merged }) };
    });
  if (shapes.length === 0) return {};
  const { nullable, ...shape } = mergeAlternatives(shapes);
  // Whether a null that the code holds ever gets this far is not known.
  return options.some(isNothing) || nullable === undefined ? shape : { ...shape, nullable };
}

export function ofType(type: JsonType, format?: string): FieldShape {
  return { types: [type], ...(format && { format }) };
}

/** The keyword for a least or greatest size depends on what is measured. */
export function boundSize({ types = [] }: FieldShape, end: "min" | "max", size: number): FieldShape {
  if (Number.isNaN(size) || types.length !== 1) return {};
  return types[0] === "string" ? { [`${end}Length`]: size } : types[0] === "array" ? { [`${end}Items`]: size } : {};
}

function describeLiteral(value: Literal): FieldShape {
  if (typeof value === "number") return ofType(Number.isInteger(value) ? "integer" : "number");
  return ofType(typeof value === "boolean" ? "boolean" : "string");
}

function describeMap({ fields, open }: Instance, describe: DescribeObject, depth: number): FieldShape {
  if (depth >= MAX_NESTING) return ofType("object");
  const known = [...fields].filter(([key]) => !key.includes(UNKNOWN));
  return {
    types: ["object"],
    properties: Object.fromEntries(known.map(([key, field]) => [key, describeValue(field, describe, depth + 1)])),
    // One that is empty here is filled somewhere else.
    hasAllProperties: !open && known.length === fields.size && (depth === 0 || known.length > 0),
  };
}
