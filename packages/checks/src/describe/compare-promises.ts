// Compares two statements of one field or column with each other, as the judges read them.
import type { Column, RequestField } from "@gatewright/artifacts";
import { readClaims } from "../database/compare/read-claims.js";
import { type FieldRules, readFieldRules } from "../field-rules.js";

const TYPE_SPELLINGS: [RegExp, string][] = [
  [/^(int4?|serial)$/, "integer"],
  [/^(int8|bigserial)$/, "bigint"],
  [/^bool$/, "boolean"],
  [/^character varying/, "varchar"],
  [/^decimal/, "numeric"],
  [/^timestamp(\(\d\))? with time zone$/, "timestamptz$1"],
  [/ without time zone$/, ""],
];

/** What they state differently, such as `type`. Null when both can hold. */
export function findFieldConflict(one: RequestField, other: RequestField): string | null {
  const [first, second] = [readRules(one), readRules(other)];
  const facts = {
    type: [first, second].map(({ type }) => (type === "integer" ? "number" : type)),
    format: [first.format, second.format],
    "being required": [one.required, other.required],
    minimum: [first.min?.value, second.min?.value],
    maximum: [first.max?.value, second.max?.value],
    values: [first, second].map(({ allowed }) => allowed?.toSorted().join()),
    default: [first.default, second.default],
  };
  return findDifferent(facts);
}

export function findColumnConflict(one: Column, other: Column): string | null {
  const read = ({ type, constraints, fk }: Column): Record<string, unknown> => {
    const claims = readClaims(constraints);
    const has = (...kinds: string[]): boolean => claims.some(({ kind }) => kinds.includes(kind));
    const written = type
      .toLowerCase()
      .replaceAll(/\s*([(,)])\s*(?=\S)(?!with)/g, "$1")
      .trim();
    return {
      type: TYPE_SPELLINGS.reduce((text, [pattern, name]) => text.replace(pattern, name), written) || null,
      nullability: has("notNull", "primaryKey") ? false : has("nullable") ? true : null,
      default: claims.flatMap((claim) => (claim.kind === "default" ? claim.text.toLowerCase() : []))[0],
      "foreign key": /^\w+/.exec(fk.toLowerCase())?.[0],
    };
  };
  const [first, second] = [read(one), read(other)];
  return findDifferent(Object.fromEntries(Object.keys(first).map((key) => [key, [first[key], second[key]]])));
}

/** How `after` refuses a value that `before` allowed. Null when it refuses none. */
export function findNarrowing(before: RequestField, after: RequestField): string | null {
  const [old, now] = [readRules(before), readRules(after)];
  const isWider = old.type === "integer" && now.type === "number";
  if (old.type !== null && now.type !== null && old.type !== now.type && !isWider)
    return `its type went from ${old.type} to ${now.type}`;
  if (now.min !== null && now.min.value > (old.min?.value ?? Number.NEGATIVE_INFINITY))
    return `its minimum rose to ${now.min.value}`;
  if (now.max !== null && now.max.value < (old.max?.value ?? Number.POSITIVE_INFINITY))
    return `its maximum fell to ${now.max.value}`;
  const isListed = (value: string): boolean => now.allowed?.includes(value) ?? true;
  return now.allowed !== null && !old.allowed?.every(isListed) ? `it takes only ${now.allowed.join(", ")}` : null;
}

function readRules({ type, constraints }: RequestField): FieldRules {
  return readFieldRules(type, constraints);
}

function findDifferent(facts: Record<string, unknown[]>): string | null {
  const differs = ([one, other]: unknown[]): boolean => one != null && other != null && one !== other;
  return Object.entries(facts).find(([, values]) => differs(values))?.[0] ?? null;
}
