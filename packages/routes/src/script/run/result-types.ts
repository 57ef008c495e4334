import type { FieldShape, JsonType } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";
import { either, is, listOptions, type Value } from "./value.js";

/** The platform's functions and methods whose result has one type, by the end of their names. */
const RESULTS: [RegExp, JsonType][] = [
  [/(^(String|Date)|\.(toISOString|toString|toFixed|trim|to(Lower|Upper)Case|randomUUID))\(\)$/, "string"],
  [/^(Boolean\(\)|Array\.isArray\(\))$/, "boolean"],
  [/^(parseInt|Date\.now|Math\.(floor|ceil|round))\(\)$|\.length$/, "integer"],
  [/^(Number|parseFloat|process\.uptime)\(\)$/, "number"],
  [/\.(map|flatMap|findMany|findAll)\(\)$/, "array"],
];

export function guessResult(name: string): FieldShape | undefined {
  const type = RESULTS.find(([pattern]) => pattern.test(name))?.[1];
  return type && { types: [type] };
}

/** The value, with what a declared type says of it. */
export function attachShape(
  value: Value,
  shape: (former?: () => FieldShape | undefined) => FieldShape | undefined,
): Value {
  return either(
    listOptions(value).map((option) => {
      if (is(option, "object")) option.shape ??= () => shape();
      // An error and an argument are known by their identity, and a part of the request has its own schema.
      const isData = is(option, "external") || (is(option, "unknown") && !option.isUnique && option.part === undefined);
      return isData ? { ...option, shape: () => shape(option.shape) } : option;
    }),
  );
}

/** The code changes or drops these fields, or any if null, so what is declared of them no longer holds. */
export function forgetFields(value: Value, keys: string[] | null): void {
  if (!(is(value, "unknown") || is(value, "external")) || value.shape === undefined) return;
  const { shape: read } = value;
  value.shape = () => {
    const shape = read();
    const kept = Object.entries(shape?.properties ?? {}).filter(([key]) => keys?.includes(key) === false);
    return shape && overlay(shape, { properties: Object.fromEntries(kept), hasAllProperties: false, items: undefined });
  };
}

/** What a shape says of one of its fields or items. */
export function readPart(shape: FieldShape | undefined, key: string): FieldShape | undefined {
  return /^\d+$/.test(key) ? shape?.items : shape?.properties?.[key];
}
