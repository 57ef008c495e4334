import type { Endpoint, RequestField } from "@gatewright/artifacts";
import type { ClientCall } from "@gatewright/routes/internal";
import { isSamePlace } from "@gatewright/routes/internal";
import { aboutCallField } from "../endpoint-subjects.js";
import { readFieldRules } from "../field-rules.js";
import { createPoint, inferred, mismatch, type Point, passed, unchecked } from "../point.js";

const FOR_FRAMEWORK = /csrf|^(_token|_method|authenticity_token)$/i;

export function judgeFields(endpoint: Endpoint, calls: ClientCall[]): Point[] {
  const points = endpoint.request.map((field) => judgeField(endpoint, field, calls));
  // A renamed field is one drift. It is reported as missing if it is required, and otherwise under its wrong name.
  if (endpoint.request.length === 0 || points.some(({ outcome }) => outcome === "mismatch")) return points;
  const promised = new Set(endpoint.request.map(readKeyName));
  const extras = new Map(
    calls.flatMap((call) =>
      [...call.body.keys.keys()]
        .filter((key) => !promised.has(key) && !isInPath(endpoint, key) && !FOR_FRAMEWORK.test(key))
        .map((key) => [key, call.place] as const),
    ),
  );
  const expected = `only the fields ${[...promised].join(", ")}`;
  return [
    ...points,
    ...[...extras].map(([key, place]) =>
      createPoint(
        aboutCallField(endpoint, key),
        mismatch(expected, `the client sends ${key}`, { expected: null, found: key }),
        inferred(place),
      ),
    ),
  ];
}

function judgeField(endpoint: Endpoint, field: RequestField, calls: ClientCall[]): Point {
  const subject = aboutCallField(endpoint, field.name);
  const key = readKeyName(field);
  const [first] = calls as [ClientCall];
  if (isInPath(endpoint, key)) return createPoint(subject, passed("it is part of the path"), inferred(first.place));
  if (
    /\b(header|cookie|authorization)\b|^x-|idempotency-key/i.test(`${field.name} ${field.type} ${field.constraints}`)
  ) {
    return createPoint(subject, unchecked("headers and cookies are not followed"));
  }
  const sends = ({ body, query }: ClientCall): boolean => body.keys.has(key) || query.keys.has(key);
  const isWhole = ({ body, query }: ClientCall): boolean => body.isWhole && (query.isWhole || body.keys.size > 0);
  // One call site gives several calls when its query is conditional.
  const lacking = calls.find(
    (call) => isWhole(call) && !calls.some((other) => isSamePlace(call.place, other.place) && sends(other)),
  );
  if (lacking !== undefined && field.required === true) {
    const keys = [...lacking.body.keys.keys(), ...lacking.query.keys.keys()];
    return createPoint(
      subject,
      mismatch(`the client sends ${key}`, `it sends ${keys.length === 0 ? "no fields" : keys.join(", ")}`, {
        expected: key,
        found: keys,
      }),
      inferred(lacking.place),
    );
  }
  const sender = calls.find(sends);
  if (sender === undefined) {
    if (calls.every(isWhole) && field.required === false)
      return createPoint(subject, passed("it is optional, and the client leaves it out"), inferred(first.place));
    return createPoint(
      subject,
      unchecked(
        calls.every(isWhole)
          ? "it is not sent, and the contract does not say that it must be"
          : "the request's fields are not literal",
      ),
    );
  }
  if (key !== field.name.replace(/\s*\(.*/, ""))
    return createPoint(subject, unchecked(`the client sends ${key}, but what is inside it is not followed`));
  const type = readFieldRules(field.type, "").type?.replace("integer", "number") ?? null;
  const mistyped = calls.find(({ body }) => type !== null && (body.keys.get(key) ?? type) !== type);
  if (mistyped !== undefined)
    return createPoint(
      subject,
      mismatch(`a value of type ${field.type}`, `the client sends a literal ${mistyped.body.keys.get(key)}`, {
        expected: type,
        found: mistyped.body.keys.get(key) ?? null,
      }),
      inferred(mistyped.place),
    );
  return createPoint(subject, passed(`the client sends ${key}`), inferred(sender.place));
}

function isInPath({ path }: Endpoint, key: string): boolean {
  return [...path.matchAll(/[{:<[](\w+)/g)].some(([, name]) => name === key);
}

/** `items` for `items[].id`, and `page` for `page (query)`. */
function readKeyName({ name }: RequestField): string {
  return /[\w$-]+/.exec(name)?.[0] ?? name;
}
