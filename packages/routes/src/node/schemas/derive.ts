// The ways in which every schema library makes one object from another.
import type { FieldShape } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";

type Fields = Record<string, FieldShape>;

export const ONLY_NULL: FieldShape = { types: [], nullable: true };

/** The fields are read when they are asked for, since a schema may hold itself. */
export function createObjectShape(read: () => Fields, hasAllProperties: boolean): FieldShape {
  let fields: Fields | undefined;
  return {
    types: ["object"],
    hasAllProperties,
    get properties() {
      fields ??= read();
      return fields;
    },
  };
}

export function createListShape(read: () => FieldShape): FieldShape {
  return {
    types: ["array"],
    get items() {
      return read();
    },
  };
}

/** A later one's field replaces an earlier one's. */
export function extendShape(shapes: FieldShape[]): FieldShape {
  const read = (): Fields => Object.assign({}, ...shapes.map(({ properties }) => properties));
  return createObjectShape(
    read,
    shapes.every(({ hasAllProperties }) => hasAllProperties),
  );
}

/** `keys` is null where they could not be worked out. */
export function selectFields(shape: FieldShape, keys: string[] | null, keeps: boolean): FieldShape {
  if (keys === null) return { types: ["object"] };
  const read = (): Fields => {
    const { properties = {} } = shape;
    const names = keeps ? keys : Object.keys(properties).filter((name) => !keys.includes(name));
    return Object.fromEntries(names.map((name) => [name, properties[name] ?? {}]));
  };
  return createObjectShape(read, keeps || shape.hasAllProperties === true);
}

/** Without `keys`, for every field. */
export function requireFields(shape: FieldShape, required: boolean, keys?: string[] | null): FieldShape {
  const change = (name: string): FieldShape =>
    keys === null ? { required: undefined } : (keys?.includes(name) ?? true) ? { required } : {};
  const read = (): Fields =>
    Object.fromEntries(Object.entries(shape.properties ?? {}).map(([name, one]) => [name, overlay(one, change(name))]));
  return createObjectShape(read, shape.hasAllProperties === true);
}

/** Takes the rule's name for a number, and gives a string or a list the bound on its length. */
export function bound(shape: FieldShape, side: "min" | "max", value: unknown, isExclusive = false): FieldShape {
  if (typeof value !== "number") return { hasAllRules: false };
  const [type] = shape.types ?? [];
  if (type === "string" || type === "array") return { [`${side}${type === "string" ? "Length" : "Items"}`]: value };
  if (type !== "number" && type !== "integer") return { hasAllRules: false };
  if (isExclusive) return side === "min" ? { exclusiveMinimum: value } : { exclusiveMaximum: value };
  return side === "min" ? { minimum: value } : { maximum: value };
}

export function createEnumShape(values: unknown[] | null): FieldShape {
  const literals = values?.filter((value) => ["string", "number", "boolean"].includes(typeof value));
  if (values === null || literals?.length !== values.length || values.length === 0) return {};
  const types = values.map((value) => (Number.isInteger(value) ? "integer" : typeof value));
  return { types: [...new Set(types)], enum: literals } as FieldShape;
}
