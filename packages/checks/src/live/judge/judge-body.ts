import type { EndpointResponse, ResponseField } from "@gatewright/artifacts";
import { type FieldRules, readFieldRules } from "../../field-rules.js";
import { type Json, passed, type Result, unchecked } from "../../point.js";
import { isHeader, mayBeAbsent } from "../../refine-responses.js";
import { UUID } from "../probes/field-values.js";
import type { Trial } from "../probes/trial.js";
import { blame } from "./answers.js";

const EMPTY_LIST = Symbol("empty list");
const FORMATS: Record<string, RegExp> = {
  uuid: UUID,
  date: /^\d{4}-\d\d-\d\d$/,
  "date-time": /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/,
  email: /@/,
};

export function judgeBodyField(field: ResponseField, response: EndpointResponse, trial: Trial): Result {
  const { json } = trial.answer;
  if (!/^[\w$@-]*(\[\])?(\.[\w$@-]+(\[\])?)*$/.test(field.name) || isHeader(field)) {
    return unchecked("it does not name a field of a JSON body");
  }
  const expected = `${field.name}${field.type === "" ? "" : ` (${field.type})`}`;
  const value = readPath(json, field.name);
  const isOptional = mayBeAbsent(field);
  if (value === EMPTY_LIST) return unchecked("the list was empty; api.seed can add rows");
  if (value === undefined) {
    if (isOptional) return unchecked("it was absent from the answer, which the contract allows");
    if (json === undefined && response.fields.length === 1) return unchecked("the body is not JSON");
    if (Array.isArray(json) && /array|list|\[\]/i.test(field.type)) return unchecked("the body is itself a list");
    if (isWrapped(json, response)) return unchecked("the fields lie inside a wrapper that the contract does not show");
    return blame(trial, expected, json === undefined ? "a body that is not JSON" : "no such field", {
      expected: field.name,
      found: json === undefined ? { json: false } : null,
    });
  }
  if (value === null)
    return isOptional ? passed("present, and null") : unchecked("it was null, so its type is not known");
  const fixed = /^always [`"']([^`"']+)[`"']\.?$/i.exec(field.notes)?.[1];
  if (fixed !== undefined && String(value) !== fixed)
    return blame(trial, `${field.name} = ${fixed}`, describeWord(value), {
      expected: { value: fixed },
      found: identifyValue(value),
    });
  const flaw = findFlaw(value, field.type, readFieldRules(field.name.endsWith("[]") ? "array" : field.type, ""));
  return flaw === null
    ? passed(`present as ${nameType(value)}`)
    : blame(trial, expected, flaw, { expected: field.type, found: identifyValue(value) });
}

function findFlaw(value: unknown, written: string, { type, format, allowed }: FieldRules): string | null {
  const actual = nameType(value);
  // 64 bits do not fit a JSON number, so they often travel as text.
  const isWide = /bigint|long|int64/i.test(written) && /^-?\d+$/.test(String(value));
  if (type !== null && type !== actual && !(type === "number" && actual === "integer") && !isWide) return actual;
  // JavaScript's `Date` is a time as often as it is a day.
  if (/^Date\b/.test(written) && FORMATS["date-time"]?.test(String(value))) return null;
  if (format !== null && FORMATS[format]?.test(String(value)) === false) return `a string that is no ${format}`;
  return allowed === null || allowed.includes(String(value)) ? null : describeWord(value);
}

/** Of a list, the first item stands for all. */
export function readPath(json: unknown, name: string): unknown {
  let value = json;
  for (const step of name.replaceAll("[]", "").split(".").filter(Boolean)) {
    if (Array.isArray(value) && value.length === 0) return EMPTY_LIST;
    const parent = Array.isArray(value) ? value[0] : value;
    if (parent === null) return value === json ? undefined : null;
    if (typeof parent !== "object" || !Object.hasOwn(parent, step)) return undefined;
    value = parent[step];
  }
  return value;
}

/** None of the fields is at the top, and all are one level down, as under `data`. */
function isWrapped(json: unknown, { fields }: EndpointResponse): boolean {
  if (typeof json !== "object" || json === null || Array.isArray(json)) return false;
  if (fields.some(({ name }) => readPath(json, name) !== undefined)) return false;
  const isWholeList = fields.length === 1 && /array|list|\[\]/i.test(fields[0]?.type ?? "");
  return Object.values(json).some(
    (inner) =>
      !(isWholeList && Array.isArray(inner)) && fields.every(({ name }) => readPath(inner, name) !== undefined),
  );
}

function nameType(value: unknown): string {
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) ? "integer" : typeof value;
}

/** Ids and times differ from run to run, and a word does not. */
function isWord(value: unknown): boolean {
  return /^[a-z_ -]{1,40}$/i.test(String(value));
}

function describeWord(value: unknown): string {
  return isWord(value) ? JSON.stringify(value) : "another value";
}

function identifyValue(value: unknown): Json {
  return { type: nameType(value), value: isWord(value) ? String(value) : null };
}
