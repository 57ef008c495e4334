import type { Endpoint, RequestField } from "@gatewright/artifacts";
import { type FieldShape, MASK } from "@gatewright/project";
import type { Exchange } from "@gatewright/traffic";
import { compareField } from "../fields/compare-field.js";
import { findField } from "../fields/find-field.js";
import { listInputs } from "../live/probes/request.js";
import { mismatch, passed, type Result, unchecked } from "../point.js";
import { chooseWitness, nameSender } from "./drawn.js";
import { listDistinct } from "./judge-received-field.js";

/** One request field, against the requests that the app accepted. Null where they show nothing of it. */
export function judgeSentField(endpoint: Endpoint, field: RequestField, accepted: Exchange[]): Result | null {
  const [input] = listInputs({ ...endpoint, request: [field] }, { headers: {}, params: {}, data: {} }, []);
  // An app may well ignore a field that it no longer knows.
  if (input === undefined || input.place === "header" || field.change === "removed") return null;
  const { key, place, rules } = input;
  const isInQuery = ({ query }: Exchange): boolean => query.some((name) => name === key || name.startsWith(`${key}[`));
  const bodies = listDistinct(
    accepted.filter((exchange) => place !== "path" && !isInQuery(exchange)),
    "request",
  );

  const without = field.required ? bodies.find(({ request }) => lacks(request, key)) : undefined;
  if (without !== undefined) {
    const found = `${without.status} for a request without it, from ${nameSender(without)}`;
    return mismatch("required", found, { expected: { required: true }, found: { required: false } });
  }

  const asText = chooseWitness(accepted.filter((exchange) => place === "path" || isInQuery(exchange)));
  const sent = [
    ...bodies.flatMap((exchange) => {
      const found = findField(exchange.request ?? {}, key);
      return found.state === "found" ? [{ exchange, shape: found.shape }] : [];
    }),
    ...(asText === undefined ? [] : [{ exchange: asText, shape: {} as FieldShape }]),
  ];
  for (const { exchange, shape } of sent) {
    // In a path, a query or a form, every type travels as text.
    const type = shape.types === undefined ? null : rules.type;
    const { differences, unstated } = compareField({ ...rules, type }, shape, false);
    // Validators convert types, so a value of another one shows nothing.
    if (differences.length > 0 || unstated.includes("type")) continue;
    if (unstated.length === 0) return passed(`accepted from ${nameSender(exchange)}`);
    return unchecked(`the app accepted it from ${nameSender(exchange)}, but nothing confirms: ${unstated.join(", ")}`);
  }
  return null;
}

/** A body that is wrapped, or whose holder of a nested field is left out, shows nothing. */
function lacks(body: FieldShape | null, key: string): boolean {
  if (!/^[\w$@-]+$/.test(key)) return false;
  if (body === null) return true;
  const inner = Object.values(body.properties ?? {});
  return (
    findField(body, key).state === "absent" &&
    !inner.some((shape) => findField(shape, key).state === "found") &&
    !Object.keys(body.properties ?? {}).some((name) => name.includes(key) || name === MASK)
  );
}
