import type { EndpointResponse, ResponseField } from "@gatewright/artifacts";
import type { FieldShape } from "@gatewright/project";
import { STATUSES_WITHOUT_BODY } from "@gatewright/routes/internal";
import { readFieldRules } from "../field-rules.js";
import { createPoint, createSource, mismatch, type Point, type Subject } from "../point.js";
import { isHeader, mayBeAbsent } from "../refine-responses.js";
import { compareField, concludeField, leaveField, missField } from "./compare-field.js";
import { findField } from "./find-field.js";
import { isRenamed } from "./is-renamed.js";
import type { Witness } from "./witness.js";

const ENVELOPES = ["data", "result", "items", "error"];

/** One promised field of a response, against the shape of that response's body. */
export function judgeResponseField(
  subject: Subject,
  response: EndpointResponse,
  field: ResponseField,
  body: FieldShape,
  witness: Witness,
): Point {
  const leave = (reason: string): Point => leaveField(subject, reason, witness);
  const found = findField(body, field.name);
  const text = field.type === "" ? "the field" : field.type;
  if (found.state !== "found" && isHeader(field)) return leave("headers are not described");
  if (found.state === "unknown") return leave(found.reason);
  if (found.state === "found" && STATUSES_WITHOUT_BODY.includes(response.status)) {
    const verdict = mismatch(text, `status ${response.status} has no body`, { expected: field.name, found: [] });
    return createPoint(subject, verdict, createSource(witness.kind, witness.place));
  }
  if (found.state === "absent") {
    if (!/^[\w$@.[\]-]+$/.test(field.name)) return leave("this is not the name of one field");
    // A declaration lists every field that can be sent. Code shows only those of the paths that were followed.
    if (witness.kind !== "declared" && mayBeAbsent(field)) return leave("the body lacks it, which the contract allows");
    if (body.types?.includes("array") && /array|list|\[\]/i.test(field.type)) return leave("the body is itself a list");
    if (isWrapped(body, response)) return leave("the body is an envelope, and the field may be inside it");
    const promised = response.fields.map(({ name }) => name);
    if (witness.rewriter !== undefined && !isRenamed(field.name, promised, (name) => findField(body, name)))
      return leave(`there is no such field, but ${witness.rewriter} may rewrite the body`);
    return missField(subject, { text, name: field.name }, found, witness);
  }
  // JavaScript's `Date` is a time as often as it is a day.
  const type = field.name.endsWith("[]") ? "array" : field.type.replace(/^Date$/, "string");
  // 64 bits do not fit a JSON number, so they often travel as text.
  const comparison = compareField(readFieldRules(type, ""), found.shape, /bigint|long|int64/i.test(type));
  if (found.shape.nullable && /\b(not|never|non)[ -]?null/i.test(`${field.type} ${field.notes}`)) {
    comparison.differences.push("nullable");
    comparison.stated.nullable = true;
  }
  if (found.shape.nullable && type !== "" && !mayBeAbsent(field) && comparison.differences.length === 0)
    return leave("it may be null, and the contract does not say whether that is allowed");
  return concludeField(subject, { text, data: field.type }, comparison, found.shape, witness);
}

function isWrapped(body: FieldShape, { fields }: EndpointResponse): boolean {
  const has = (shape: FieldShape): boolean => fields.some(({ name }) => findField(shape, name).state !== "absent");
  const holdsFields = (inner: FieldShape | undefined): boolean =>
    inner !== undefined && (inner.types?.some((type) => type === "object" || type === "array") ?? true) && has(inner);
  return !has(body) && ENVELOPES.some((key) => holdsFields(body.properties?.[key]));
}
