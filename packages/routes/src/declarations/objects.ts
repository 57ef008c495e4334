// Objects that code builds up in several steps.
import type { FieldShape } from "@gatewright/project";
import { mergeAlternatives } from "../merge-shapes.js";
import { UNKNOWN } from "../route.js";
import { lookUp } from "./parsed-files.js";

/** An object with the fields of another merged into it. */
export function extend(shape: FieldShape, added: FieldShape): FieldShape {
  const properties = { ...shape.properties, ...added.properties };
  return { ...shape, properties, hasAllProperties: shape.hasAllProperties === true && added.hasAllProperties === true };
}

/** The step may be under a condition, so a key that is set twice has either value. */
export function setKey(shape: FieldShape, key: string, value: FieldShape): FieldShape {
  if (shape.properties === undefined) return shape.types?.join() === "array" ? { types: shape.types } : {};
  if (key.includes(UNKNOWN)) return extend(shape, {});
  const earlier = lookUp(shape.properties, key);
  return {
    ...shape,
    properties: { ...shape.properties, [key]: earlier ? { ...mergeAlternatives([earlier, value]) } : value },
  };
}
