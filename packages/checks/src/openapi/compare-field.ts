import { listAllowed, listValues, type Shape } from "@gatewright/routes/internal";
import type { Bound, FieldRules, JsonType } from "../field-rules.js";

export interface Comparison {
  /** What the document says against the contract. */
  differences: string[];
  /** The same as data, such as `{ max: "20" }`. */
  stated: Record<string, string | boolean>;
  /** What the contract says and the document does not. The app may enforce it all the same. */
  unstated: string[];
}

const BOUND_KEYWORDS: Partial<Record<JsonType, { min: string; max: string }>> = {
  string: { min: "minLength", max: "maxLength" },
  array: { min: "minItems", max: "maxItems" },
  integer: { min: "minimum", max: "maximum" },
  number: { min: "minimum", max: "maximum" },
};

/** `textual` is for a value in a path, query or header, where every type travels as a string. */
export function compareField(rules: FieldRules, shape: Shape, textual: boolean): Comparison {
  const comparison: Comparison = { differences: [], stated: {}, unstated: [...rules.unread] };
  const compare = (label: string, found: string | undefined, agrees: boolean): void => {
    if (found === undefined) comparison.unstated.push(label);
    else if (!agrees) {
      comparison.differences.push(`${label} ${found}`);
      comparison.stated[label] = found;
    }
  };

  const types = listValues(shape, "type")
    .flat()
    .filter((type) => type !== "null");
  const type = rules.type ?? (types[0] as JsonType | undefined);
  if (rules.type !== null) {
    const agrees = types.includes(rules.type) || (rules.type === "number" && types.includes("integer"));
    // Documents made from TypeScript call every integer a number.
    const isWider = (textual && types.includes("string")) || (rules.type === "integer" && types.includes("number"));
    const vague = types.length === 0 || (!agrees && isWider);
    compare("type", vague ? undefined : [...new Set(types)].join(" or "), agrees);
    if (comparison.differences.length > 0) return comparison;
  }

  // A plain string may well hold a UUID, so only another format tells against the contract.
  const [format] = listValues(shape, "format");
  if (rules.format !== null && format !== undefined)
    compare("format", `${format}`, `${format}`.replace(/\d$/, "") === rules.format);

  for (const side of ["min", "max"] as const) {
    const promised = rules[side];
    if (promised === null) continue;
    const found = readBound(shape, type, side);
    const whole = type !== "number";
    const agrees = found !== null && describeBound(found, side, whole) === describeBound(promised, side, whole);
    compare(side, found === null ? undefined : describeBound(found, side, whole), agrees);
  }

  if (rules.allowed !== null) {
    const found = listAllowed(shape)?.filter((value) => value !== null);
    const names = found?.map(String).toSorted().join(", ");
    compare("values", names, names === rules.allowed.toSorted().join(", "));
  }

  if (rules.default !== null) {
    const [found] = listValues(shape, "default");
    const same = `${found}` === rules.default || found === Number(rules.default);
    // A default such as "today" is prose, which no value equals.
    const comparable = /^(-?[\d.]+|true|false)$/.test(rules.default) || listAllowed(shape) !== null;
    compare("default", found === undefined || found === null || (!same && !comparable) ? undefined : `${found}`, same);
  }
  return comparison;
}

/** The tightest bound. An exclusive one is a flag in OpenAPI 3.0 and a number in 3.1. */
function readBound(shape: Shape, type: JsonType | undefined, side: "min" | "max"): Bound | null {
  const keyword = type === undefined ? undefined : BOUND_KEYWORDS[type]?.[side];
  if (keyword === undefined) return null;
  const bounds: Bound[] = [];
  for (const part of shape.parts) {
    const { value } = part.get(keyword);
    const exclusive = part.get(side === "min" ? "exclusiveMinimum" : "exclusiveMaximum").value;
    if (typeof exclusive === "number") bounds.push({ value: exclusive, exclusive: true });
    if (typeof value === "number") bounds.push({ value, exclusive: exclusive === true });
  }
  const direction = side === "min" ? -1 : 1;
  return bounds.toSorted((a, b) => direction * (a.value - b.value))[0] ?? null;
}

// Among whole numbers, "above 0" and "at least 1" are the same bound.
function describeBound({ value, exclusive }: Bound, side: "min" | "max", whole: boolean): string {
  if (!exclusive) return `${value}`;
  return whole ? `${value + (side === "min" ? 1 : -1)}` : `${value} (exclusive)`;
}
