import type { FieldShape } from "@gatewright/project";
import type { Bound, FieldRules, JsonType } from "../field-rules.js";
import {
  createPoint,
  createSource,
  type Json,
  mismatch,
  type Point,
  passed,
  type Subject,
  unchecked,
} from "../point.js";
import type { Witness } from "./witness.js";

export interface Comparison {
  /** What the shape says against the contract. */
  differences: string[];
  /** The same as data, such as `{ max: "20" }`. */
  stated: Record<string, string | boolean>;
  /** What the contract says and the shape does not. The app may enforce it all the same. */
  unstated: string[];
}

const FORMAT_SPELLINGS: Record<string, string> = { datetime: "date-time", guid: "uuid" };

/** `textual` is for a value in a path, query or header, where every type travels as a string. */
export function compareField(rules: FieldRules, shape: FieldShape, textual: boolean): Comparison {
  const comparison: Comparison = { differences: [], stated: {}, unstated: [...rules.unread] };
  const compare = (label: string, found: string | undefined, agrees: boolean): void => {
    if (found === undefined) comparison.unstated.push(label);
    else if (!agrees) {
      comparison.differences.push(`${label} ${found}`);
      comparison.stated[label] = found;
    }
  };

  const { types = [] } = shape;
  const type = rules.type ?? types[0];
  if (rules.type !== null) {
    const agrees = types.includes(rules.type) || (rules.type === "number" && types.includes("integer"));
    // TypeScript, and documents made from it, call every integer a number.
    const isWider = (textual && types.includes("string")) || (rules.type === "integer" && types.includes("number"));
    const vague = types.length === 0 || (!agrees && isWider);
    compare("type", vague ? undefined : types.join(" or "), agrees);
    if (comparison.differences.length > 0) return comparison;
  }

  // A plain string may well hold a UUID, so only another format tells against the contract.
  const format = shape.format?.replace(/\d$/, "");
  if (rules.format !== null && format !== undefined)
    compare("format", shape.format, (FORMAT_SPELLINGS[format] ?? format) === rules.format);

  for (const side of ["min", "max"] as const) {
    const promised = rules[side];
    if (promised === null) continue;
    const found = readBound(shape, type, side);
    const whole = type !== "number";
    const agrees = found !== null && describeBound(found, side, whole) === describeBound(promised, side, whole);
    compare(side, found === null ? undefined : describeBound(found, side, whole), agrees);
  }

  if (rules.allowed !== null) {
    const names = shape.enum?.map(String).toSorted().join(", ");
    compare("values", names, names === rules.allowed.toSorted().join(", "));
  }

  if (rules.default !== null) {
    const found = shape.default;
    const same = `${found}` === rules.default || found === Number(rules.default);
    // A default such as "today" is prose, which no value equals.
    const comparable = /^(-?[\d.]+|true|false)$/.test(rules.default) || shape.enum !== undefined;
    compare("default", found === undefined || found === null || (!same && !comparable) ? undefined : `${found}`, same);
  }
  return comparison;
}

/** The point for a field that is there. `promise` is what the contract says of it, in words and as data. */
export function concludeField(
  subject: Subject,
  promise: { text: string; data: Json },
  { differences, stated, unstated }: Comparison,
  shape: FieldShape,
  witness: Witness,
): Point {
  const source = createSource(witness.kind, shape.place ?? witness.place);
  if (differences.length > 0) {
    const found = `${differences.join(", ")} in ${witness.name}`;
    return createPoint(subject, mismatch(promise.text, found, { expected: promise.data, found: stated }), source);
  }
  if (unstated.length === 0) return createPoint(subject, passed(`stated in ${witness.name}`), source);
  const reason = shape.gap ?? `the field is there, but nothing confirms: ${unstated.join(", ")}`;
  return leaveField(subject, reason, witness);
}

export function leaveField(subject: Subject, reason: string, { name }: Witness): Point {
  return createPoint(subject, unchecked(`in ${name}, ${reason}`));
}

export function missField(
  subject: Subject,
  promise: { text: string; name: string },
  { listed, holder }: { listed: string[]; holder: FieldShape },
  witness: Witness,
): Point {
  const found = `no such field (${listed.length === 0 ? "there are none" : `only ${listed.join(", ")}`})`;
  return createPoint(
    subject,
    mismatch(promise.text, `${found} in ${witness.name}`, { expected: promise.name, found: listed }),
    createSource(witness.kind, holder.place ?? witness.place),
  );
}

function readBound(shape: FieldShape, type: JsonType | undefined, side: "min" | "max"): Bound | null {
  const isMin = side === "min";
  const isNumber = type === "integer" || type === "number";
  const size = type === "string" ? shape[`${side}Length`] : type === "array" ? shape[`${side}Items`] : undefined;
  const inclusive = isNumber ? shape[isMin ? "minimum" : "maximum"] : size;
  const exclusive = isNumber ? shape[isMin ? "exclusiveMinimum" : "exclusiveMaximum"] : undefined;
  if (exclusive !== undefined && (inclusive === undefined || (isMin ? exclusive >= inclusive : exclusive <= inclusive)))
    return { value: exclusive, exclusive: true };
  return inclusive === undefined ? null : { value: inclusive, exclusive: false };
}

// Among whole numbers, "above 0" and "at least 1" are the same bound.
function describeBound({ value, exclusive }: Bound, side: "min" | "max", whole: boolean): string {
  if (!exclusive) return `${value}`;
  return whole ? `${value + (side === "min" ? 1 : -1)}` : `${value} (exclusive)`;
}
