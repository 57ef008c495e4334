import type { EndpointResponse, ResponseField } from "@gatewright/artifacts";
import { type FieldShape, MASK } from "@gatewright/project";
import type { Exchange } from "@gatewright/traffic";
import { readFieldRules } from "../field-rules.js";
import { findField } from "../fields/find-field.js";
import { mismatch, passed, type Result, unchecked } from "../point.js";
import { isHeader, mayBeAbsent } from "../refine-responses.js";
import { nameSender } from "./drawn.js";

const NO_BODY: FieldShape = { properties: {}, hasAllProperties: true };
const NEVER_NULL = /\b(not|never|non)[ -]?null/i;

/** One promised field, against every response of its kind. It is missing only if none of them had it. */
export function judgeReceivedField(field: ResponseField, response: EndpointResponse, drawn: Exchange[]): Result | null {
  if (isHeader(field) || !/^[\w$@.[\]-]+$/.test(field.name)) return null;
  const looks = listDistinct(drawn, "response").map((exchange) => ({
    exchange,
    ...findField(exchange.response ?? NO_BODY, field.name),
  }));
  const found = looks.filter((look) => look.state === "found");
  if (found.length === 0) {
    const absent = looks.find((look) => look.state === "absent");
    const gap = looks.find(({ exchange }) => exchange.response?.gap)?.exchange.response?.gap;
    if (absent === undefined || gap !== undefined)
      return unchecked(gap ?? "in the tests, what holds it was empty or null");
    return judgeAbsence(field, response, absent.exchange, absent.listed);
  }

  const expected = field.type || "the field";
  const allowsNull = field.type === "" || (mayBeAbsent(field) && !NEVER_NULL.test(`${field.type} ${field.notes}`));
  for (const { shape, exchange } of found) {
    const flaw = shape.nullable && !allowsNull ? "null" : findFlaw(field, shape);
    if (flaw !== null)
      return mismatch(expected, `${flaw}, for ${nameSender(exchange)}`, { expected: field.type, found: flaw });
  }
  const filled = found.find(({ shape }) => shape.types?.length);
  if (filled === undefined) return unchecked("in the tests it was always null, so its type is not known");
  const { format, allowed } = readFieldRules(field.type, "");
  if (allowed !== null || /^always\b/i.test(field.notes))
    return unchecked("the field is there, but values are not recorded");
  // A test's made-up id need not be well formed.
  if (format !== null && !found.some(({ shape }) => shape.format))
    return unchecked(`in the tests it was a string that is no ${format}`);
  return passed(`${filled.shape.types?.join(" or ")}, for ${nameSender(filled.exchange)}`);
}

/** One exchange for each shape of this body. Equal shapes are one object. */
export function listDistinct(exchanges: Exchange[], body: "request" | "response"): Exchange[] {
  return [...new Map(exchanges.toReversed().map((exchange) => [exchange[body], exchange])).values()].reverse();
}

function findFlaw({ name, type: written }: ResponseField, { types = [], format }: FieldShape): string | null {
  const rules = readFieldRules(name.endsWith("[]") ? "array" : written, "");
  // 64 bits do not fit a JSON number, so they often travel as text.
  const others = [rules.type === "number" && "integer", /bigint|long|int64/i.test(written) && "string"];
  const wrong = types.find((type) => rules.type !== null && type !== rules.type && !others.includes(type));
  if (wrong !== undefined) return wrong;
  // JavaScript's `Date` is a time as often as it is a day.
  const isOtherFormat =
    rules.format !== null && format !== undefined && format !== rules.format && !/^Date\b/.test(written);
  return isOtherFormat ? `a ${format}` : null;
}

function judgeAbsence(
  field: ResponseField,
  { fields }: EndpointResponse,
  exchange: Exchange,
  listed: string[],
): Result {
  const body = exchange.response ?? NO_BODY;
  const isList = /array|list|\[\]/i.test(field.type);
  if (mayBeAbsent(field)) return unchecked("no response had it, which the contract allows");
  if (listed.includes(MASK)) return unchecked("a key of the body looks like a token, and is not recorded");
  if (body.types?.includes("array") && isList) return unchecked("the body is itself a list");
  const has = (shape: FieldShape, name: string): boolean => findField(shape, name).state === "found";
  const isWrapped =
    !fields.some(({ name }) => has(body, name)) &&
    Object.values(body.properties ?? {}).some(
      (inner) => !(isList && inner.items) && fields.every(({ name }) => has(inner, name)),
    );
  if (isWrapped) return unchecked("the fields lie inside a wrapper that the contract does not show");
  const others = listed.length === 0 ? "there are none" : `only ${listed.slice(0, 20).join(", ")}`;
  return mismatch(field.type || "the field", `no such field (${others}), for ${nameSender(exchange)}`, {
    expected: field.name,
    found: listed,
  });
}
