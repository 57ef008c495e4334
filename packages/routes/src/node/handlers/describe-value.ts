import type { FieldShape } from "@gatewright/project";
import { mergeAlternatives, overlay } from "../../merge-shapes.js";
import { guessResult } from "../../script/run/result-types.js";
import { is, isPrimitive, listOptions, type ObjectValue, type Value } from "../../script/run/value.js";
import { createListShape, createObjectShape, ONLY_NULL } from "../schemas/derive.js";

/** The JSON that a value becomes, as far as literals and declared types show it. */
export function describeValue(value: Value): FieldShape {
  if (is(value, "either")) {
    const present = value.options.filter((option) => option !== undefined);
    return present.length === 0 ? {} : mergeAlternatives(present.map(describeValue));
  }
  if (isPrimitive(value)) {
    if (value === undefined || value === null) return value === null ? ONLY_NULL : {};
    return { types: [Number.isInteger(value) ? "integer" : (typeof value as "string" | "number" | "boolean")] };
  }
  switch (value.kind) {
    case "array":
      return createListShape(() => (value.items.length === 0 ? {} : mergeAlternatives(value.items.map(describeValue))));
    case "object":
      return hasOwnJson(value) ? {} : describeObject(value);
    case "unknown":
      return value.shape?.() ?? {};
    case "external":
      return value.name === "JSON.stringify()"
        ? describeValue(value.args[0])
        : (value.shape?.() ?? guessResult(value.name) ?? {});
    default:
      return {};
  }
}

function describeObject(object: ObjectValue): FieldShape {
  const read = (): Record<string, FieldShape> => {
    const typed = object.shape?.()?.properties ?? {};
    const own = [...object.props].flatMap(([key, value]) => {
      if (value === undefined) return [];
      const shape = describeValue(value);
      const required = !listOptions(value).includes(undefined);
      return [[key, overlay((shape.types?.length ? shape : typed[key]) ?? shape, { required, place: undefined })]];
    });
    const spread = object.rest === undefined ? {} : { ...describeValue(object.rest).properties, ...typed };
    // A key that is set to undefined is not sent.
    return Object.fromEntries([...Object.entries(spread).filter(([key]) => !object.props.has(key)), ...own]);
  };
  // What was made before the request may have been given more keys since.
  return createObjectShape(read, object.run !== 0 && object.rest === undefined && object.madeBy === undefined);
}

export function hasOwnJson({ props, madeBy }: ObjectValue): boolean {
  return props.has("toJSON") || madeBy?.methods.has("toJSON") === true;
}
