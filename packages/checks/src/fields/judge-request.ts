import type { Endpoint, RequestField } from "@gatewright/artifacts";
import type { FieldShape } from "@gatewright/project";
import type { DeclaredRequest } from "@gatewright/routes/internal";
import { aboutRequestField } from "../endpoint-subjects.js";
import { readFieldRules } from "../field-rules.js";
import { createPoint, createSource, mismatch, type Point } from "../point.js";
import { type Comparison, compareField, concludeField, leaveField, missField } from "./compare-field.js";
import { type FoundField, findField } from "./find-field.js";
import { isRenamed } from "./is-renamed.js";
import type { Witness } from "./witness.js";

type Located = FoundField & { isTextual?: boolean };

const WITHOUT_BODY = ["GET", "HEAD", "DELETE"];
const ALLOWS_NULL = /(\||\bor)\s*null\b|(?<!non-?|not )\bnullable\b/i;
const REFUSES_NULL = /^(not[ -]null(able)?|non-?null(able)?|never null)$/i;

/** `path` is the one that the declaration stands under, since parameters match by position. */
export function judgeRequest(endpoint: Endpoint, request: DeclaredRequest, path: string, witness: Witness): Point[] {
  const located = new Map(endpoint.request.map((field) => [field.name, locate(endpoint, field, request, path)]));
  const find = (name: string): Located => located.get(name) as Located;
  const promised = endpoint.request.map((field) => {
    const subject = aboutRequestField(endpoint, field.name);
    const found = find(field.name);
    const demand = field.required === null ? "" : field.required ? "required" : "optional";
    const text = [field.type, demand, field.constraints].filter((part) => part !== "").join(", ");
    if (found.state === "unknown") return leaveField(subject, found.reason, witness);
    if (found.state === "absent" && witness.rewriter !== undefined && !isRenamed(field.name, [...located.keys()], find))
      return leaveField(subject, `there is no such field, but ${witness.rewriter} may rewrite the request`, witness);
    if (found.state === "absent") return missField(subject, { text, name: stripRemark(field.name) }, found, witness);
    const data = { type: field.type, required: field.required, constraints: field.constraints };
    return concludeField(
      subject,
      { text, data },
      compare(field, found.shape, witness, found.isTextual),
      found.shape,
      witness,
    );
  });
  return [...promised, ...findExtraDemands(endpoint, request.body ?? {}, witness)];
}

function compare(field: RequestField, shape: FieldShape, witness: Witness, isTextual = false): Comparison {
  const rules = readFieldRules(field.name.endsWith("[]") ? "array" : field.type, field.constraints);
  const wantsNull = ALLOWS_NULL.test(`${field.type} ${field.constraints}`);
  const nullable = wantsNull || (rules.unread.some((clause) => REFUSES_NULL.test(clause)) ? false : null);
  const unread = rules.unread.filter((clause) => !/^nullable$/i.test(clause) && !REFUSES_NULL.test(clause));
  const comparison = compareField({ ...rules, unread }, shape, isTextual);
  const isLacking = (label: string): boolean =>
    /^(min|max|values)$/.test(label) && shape.hasAllRules === true && witness.isOnlyValidator?.() === true;
  for (const label of comparison.unstated.filter(isLacking)) {
    comparison.differences.push(label === "values" ? "no list of values" : `no ${label}`);
    comparison.stated[label] = false;
  }
  const flags = [
    ["nullable", isTextual ? null : nullable, "not nullable"],
    ["required", field.required, "optional"],
  ] as const;
  for (const [key, promised, opposite] of flags) {
    const found = shape[key];
    // What nothing demands is optional.
    if (promised === null || found === promised || (found === undefined && key === "required" && !promised)) continue;
    if (found === undefined) comparison.unstated.push(key);
    else {
      comparison.differences.push(found ? key : opposite);
      comparison.stated[key] = found;
    }
  }
  return comparison;
}

function locate(endpoint: Endpoint, field: RequestField, request: DeclaredRequest, path: string): Located {
  const name = stripRemark(field.name);
  const marked = /^(body|query)\.|\((?:in )?(body|query)\b[^()]*\)$/i.exec(field.name)?.slice(1).join("").toLowerCase();
  const inBody = findField(request.body ?? {}, name);
  const inQuery = findField(request.query ?? {}, name);
  if (inBody.state === "found" && marked !== "query") return inBody;
  const parameter = findPathParameter(endpoint, name, request, path) ?? findHeader(name, request);
  if (parameter !== undefined) return { state: "found", shape: parameter, isTextual: true };
  if (inQuery.state === "found" && marked !== "body") return { ...inQuery, isTextual: true };
  if (isOutsideSchemas(endpoint, field))
    return { state: "unknown", reason: "this header or path parameter is not described" };
  if (marked !== undefined) return marked === "body" ? inBody : inQuery;
  if (WITHOUT_BODY.includes(endpoint.method) && request.body === undefined) return inQuery;
  if (inBody.state !== "absent") return inBody;
  if (inQuery.state === "absent") return inBody.listed.length === 0 ? inQuery : inBody;
  // The field may be read from the query, unless the body has one that it has been renamed to.
  const hasStray = inBody.listed.some((listed) => !listPromised(endpoint).has(listed));
  return hasStray && !WITHOUT_BODY.includes(endpoint.method)
    ? inBody
    : { state: "unknown", reason: "the body has no such field, and the query is not declared" };
}

function findPathParameter(
  endpoint: Endpoint,
  name: string,
  request: DeclaredRequest,
  path: string,
): FieldShape | undefined {
  const promised = listPathParameters(endpoint.path);
  if (!promised.includes(name)) return undefined;
  // From the end, because a base path may have parameters of its own.
  const found = findField(
    request.path ?? {},
    listPathParameters(path).at(promised.indexOf(name) - promised.length) ?? "",
  );
  return found.state === "found" ? found.shape : undefined;
}

function findHeader(name: string, { headers }: DeclaredRequest): FieldShape | undefined {
  return Object.entries(headers?.properties ?? {}).find(([own]) => own.toLowerCase() === name.toLowerCase())?.[1];
}

function listPathParameters(path: string): string[] {
  return path.match(/(?<=(^|[/.-])[{:<[])[\w-]+/g) ?? [];
}

// Credentials are stated elsewhere, and headers that middleware reads are often left out.
function isOutsideSchemas(endpoint: Endpoint, { name, type, constraints }: RequestField): boolean {
  const header = /\b(header|cookie)|^authorization\b|^[A-Z]\w*-/i.test(`${name} ${type} ${constraints}`);
  return header || listPathParameters(endpoint.path).includes(stripRemark(name));
}

/** A request that keeps to the contract would be turned away for lack of these. */
function findExtraDemands(endpoint: Endpoint, body: FieldShape, witness: Witness): Point[] {
  const fold = (name = ""): string => (body.ignoresCase ? name.toLowerCase() : name);
  const promised = new Set([...listPromised(endpoint)].map(fold));
  const fields = Object.entries(body.properties ?? {});
  // A contract that names no field of the body does not describe the body.
  if (endpoint.unchanged || endpoint.change === "modified" || !fields.some(([name]) => promised.has(fold(name))))
    return [];
  return fields
    .filter(([name, { required }]) => required && !promised.has(fold(name.split(/[.[]/)[0])))
    .map(([name, { place }]) =>
      witness.rewriter !== undefined
        ? leaveField(
            aboutRequestField(endpoint, name),
            `it is required, and the contract lacks it, but ${witness.rewriter} may fill it in`,
            witness,
          )
        : createPoint(
            aboutRequestField(endpoint, name),
            mismatch("no such field", `a required field in ${witness.name}`, {
              expected: null,
              found: { required: true },
            }),
            createSource(witness.kind, place ?? witness.place),
          ),
    );
}

function listPromised({ request }: Endpoint): Set<string | undefined> {
  return new Set(request.map(({ name }) => stripRemark(name).split(/[.[]/)[0]));
}

/** `limit (query)` and `body.days` name the fields `limit` and `days`. */
function stripRemark(name: string): string {
  return name.replace(/\s*\([^()]*\)$/, "").replace(/^(body|query|path|headers?)\.|^[?:]/, "");
}
