import type { Bound, FieldRules } from "../../field-rules.js";

export interface Variant {
  /** Such as `days = 15`, to be read after "with". */
  label: string;
  value: unknown;
}

export const UNKNOWN_UUID = "7e57ab1e-0000-4000-8000-000000000404";
export const UNKNOWN_NUMBER = 2_000_000_404;
export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const MAX_LENGTH = 20_000;
const FORMATS: Record<string, string> = {
  uuid: "7e57ab1e-0000-4000-8000-000000000001",
  date: "2099-06-01",
  "date-time": "2099-06-01T12:00:00Z",
  email: "probe@example.com",
};

/** A value that the contract allows, as far as its rules could be read. */
export function createValidValue(name: string, rules: FieldRules): unknown {
  const { type, format, allowed, min, max } = rules;
  if (allowed !== null) return isNumeric(rules) ? Number(allowed[0]) : allowed[0];
  if (format !== null) return FORMATS[format];
  const fit = (size: number): number =>
    Math.min(Math.max(size, min ? inside(min, 1, rules) : size), max ? inside(max, -1, rules) : Infinity);
  if (isNumeric(rules)) return fit(1);
  if (type === "boolean") return true;
  if (type === "object") return {};
  if (type === "array") return Array(Math.min(Math.max(fit(1), 0), MAX_LENGTH)).fill("probe");
  if (/e-?mail/i.test(name)) return FORMATS.email;
  if (/ur[li]$/i.test(name)) return "https://probe.invalid/";
  return "".padEnd(Math.min(fit(5), MAX_LENGTH), "probe");
}

/** Values that the contract forbids. In a path or query everything is text, so fewer of them are wrong there. */
export function listInvalidValues(name: string, rules: FieldRules, valid: unknown, asText: boolean): Variant[] {
  const values: unknown[] = [];
  // Validators commonly turn "5" into 5, 5 into "5" and 5 into [5], so only what nothing converts counts as wrong.
  if (isNumeric(rules)) values.push("not-a-number");
  else if (!asText && (rules.type === "boolean" || rules.type === "object")) values.push("not-this-type");
  else if (!asText && (rules.type !== null || rules.allowed !== null)) values.push({ not: "this-type" });
  if (rules.type === "integer" && typeof valid === "number") values.push(valid + 0.5);
  if (rules.format !== null) values.push(`not-a-${rules.format}`);
  if (rules.allowed !== null && !isNumeric(rules)) values.push("not-on-the-list");
  const sizes = [rules.min && outside(rules.min, -1, rules), rules.max && outside(rules.max, 1, rules)];
  return labelValues(name, [...values, ...resize(sizes, rules, valid, asText)]);
}

/** The smallest and the largest value that the contract allows, or each that it lists. */
export function listEdgeValues(name: string, rules: FieldRules, valid: unknown, asText: boolean): Variant[] {
  if (rules.allowed !== null)
    return labelValues(
      name,
      rules.allowed.map((value) => (isNumeric(rules) ? Number(value) : value)),
    );
  const sizes = [rules.min && inside(rules.min, 1, rules), rules.max && inside(rules.max, -1, rules)];
  return labelValues(name, resize(sizes, rules, valid, asText));
}

/** The default as a value to send. Undefined when it is prose, such as "today". */
export function readDefaultValue(rules: FieldRules): unknown {
  const text = rules.default ?? "";
  if (isNumeric(rules)) return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  if (rules.type === "boolean") return /^(true|false)$/.test(text) ? text === "true" : undefined;
  return rules.allowed?.find((value) => value === text);
}

/** An id of the same form that names nothing. Null when the form is not known. */
export function createUnknownId(known: unknown): string | number | null {
  if (typeof known === "number") return UNKNOWN_NUMBER;
  if (typeof known !== "string") return null;
  if (UUID.test(known)) return UNKNOWN_UUID;
  if (/^\d+$/.test(known)) return String(UNKNOWN_NUMBER);
  return null;
}

function resize(sizes: (number | null)[], rules: FieldRules, valid: unknown, asText: boolean): unknown[] {
  return sizes.flatMap((size): unknown[] => {
    if (size === null) return [];
    if (isNumeric(rules)) return [size];
    // An empty query parameter is widely read as an absent one.
    if (!Number.isInteger(size) || size < (asText ? 1 : 0) || size > MAX_LENGTH) return [];
    if (rules.type === "array" && Array.isArray(valid) && valid.length > 0)
      return asText ? [] : [Array(size).fill(valid[0])];
    if (rules.type !== "string" || rules.format !== null || typeof valid !== "string") return [];
    return [valid.padStart(size, "x").slice(0, size)];
  });
}

function inside({ value, exclusive }: Bound, direction: number, rules: FieldRules): number {
  return exclusive ? move(value, direction, rules) : value;
}

function outside({ value, exclusive }: Bound, direction: number, rules: FieldRules): number {
  return exclusive ? value : move(value, direction, rules);
}

function move(value: number, direction: number, { type }: FieldRules): number {
  return type === "number" ? Number((value + direction * 0.01).toFixed(10)) : value + direction;
}

function isNumeric({ type }: FieldRules): boolean {
  return type === "integer" || type === "number";
}

function labelValues(name: string, values: unknown[]): Variant[] {
  return values.map((value) => {
    if (Array.isArray(value)) return { label: `${name} of ${value.length} items`, value };
    if (typeof value === "string" && value.length > 30)
      return { label: `${name} of ${value.length} characters`, value };
    return { label: `${name} = ${JSON.stringify(value)}`, value };
  });
}
