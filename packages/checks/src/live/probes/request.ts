import type { Endpoint, RequestField, Table } from "@gatewright/artifacts";
import { type FieldRules, readFieldRules } from "../../field-rules.js";
import type { SeedValues } from "../app/seed.js";
import { createValidValue } from "./field-values.js";

export interface Input {
  /** As the contract's table has it. */
  name: string;
  /** As it is sent. */
  key: string;
  place: "path" | "query" | "header" | "body";
  required: boolean | null;
  rules: FieldRules;
  valid: unknown;
  isSeeded: boolean;
  /** A path parameter need not be in the contract's table. */
  isListed: boolean;
}

export interface HttpRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: Record<string, string>;
  body: string | null;
}

const PARAMETER = /\{(\w+)[^}]*\}|(?<=\/):(\w+)|<(?:\w+:)?(\w+)>|\[(\w+)\]/g;
const WITHOUT_BODY = ["GET", "HEAD", "DELETE", "OPTIONS"];

/** Everything that a request to this endpoint carries, each with a valid value. */
export function listInputs(endpoint: Endpoint, seed: SeedValues, tables: Table[]): Input[] {
  const [path = "", query = ""] = endpoint.path.split("?");
  const parameters = [...path.matchAll(PARAMETER)].map(nameParameter);
  const listed = endpoint.request.map((field): Input => {
    const key = field.name.replace(/\s*\(.*\)$|^(body|query|path|headers?)[.:]\s*/gi, "");
    const isInQuery = new URLSearchParams(query).has(key);
    const place = parameters.includes(key) ? "path" : isInQuery ? "query" : findPlace(field, endpoint);
    const rules = readRules(field);
    const seeded = { path: seed.params, header: seed.headers, query: seed.data, body: seed.data }[place][key];
    const valid = seeded ?? createValidValue(key, rules);
    const required = place === "path" ? true : field.required;
    return { name: field.name, key, place, required, rules, valid, isSeeded: seeded !== undefined, isListed: true };
  });
  const unlisted = parameters.filter((key) => !listed.some((input) => input.key === key));
  return [
    ...listed,
    ...unlisted.map((key): Input => {
      const rules = readFieldRules(findIdType(key, endpoint, tables), "");
      const valid = seed.params[key] ?? createValidValue(key, rules);
      return {
        name: key,
        key,
        place: "path",
        required: true,
        rules,
        valid,
        isSeeded: key in seed.params,
        isListed: false,
      };
    }),
  ];
}

/** The seed's data for fields that the contract leaves out, as that of a changed endpoint does. It is never varied. */
export function listExtraInputs({ method }: Endpoint, { data }: SeedValues, inputs: Input[]): Input[] {
  const place = WITHOUT_BODY.includes(method) ? "query" : "body";
  const rules = readFieldRules("", "");
  return Object.entries(data)
    .filter(([key]) => !inputs.some((input) => input.key === key || input.key.split(/[.[]/)[0] === key))
    .map(([key, valid]) => ({ name: key, key, place, required: null, rules, valid, isSeeded: true, isListed: false }));
}

/** An input that `values` lacks is left out. */
export function buildRequest(
  { method, path: template }: Endpoint,
  inputs: Input[],
  values: Map<Input, unknown>,
  seedHeaders: Record<string, string>,
): HttpRequest {
  const inPlace = (wanted: Input["place"]): [string, unknown][] =>
    [...values].filter(([{ place }]) => place === wanted).map(([{ key }, value]) => [key, value]);
  const parameters = new Map(inPlace("path"));
  const path = (template.split("?")[0] ?? "")
    .replace(PARAMETER, (...match) => encodeURIComponent(String(parameters.get(nameParameter(match.slice(0, 5))))))
    .replaceAll(/[^!-~]/gu, encodeURIComponent);
  const query = new URLSearchParams(
    inPlace("query").flatMap(([key, value]) => [value].flat().map((item): [string, string] => [key, String(item)])),
  );
  const hasBody = [...inputs, ...values.keys()].some(({ place }) => place === "body");
  const isProbed = (name: string): boolean =>
    inputs.some(({ place, key }) => place === "header" && key.toLowerCase() === name.toLowerCase());
  const headers = [
    ...(hasBody ? [["content-type", "application/json"]] : []),
    ["accept", "application/json"],
    ...Object.entries(seedHeaders).filter(([name]) => !isProbed(name)),
    ...inPlace("header").map(([key, value]) => [key, String(value)]),
  ];
  return {
    method,
    path: `${path.startsWith("/") ? "" : "/"}${path}${query.size > 0 ? `?${query}` : ""}`,
    headers: Object.fromEntries(headers),
    body: hasBody ? JSON.stringify(nestBody(inPlace("body"))) : null,
  };
}

function nameParameter(match: (string | undefined)[]): string {
  return match.slice(1).find((name) => name !== undefined) ?? "";
}

function findPlace({ name, type, constraints }: RequestField, { method }: Endpoint): Input["place"] {
  const marked = /(?:^|[(,;]\s*)(?:in (?:the )?)?(query|header|body)(?:[ .:),;]|$)/i;
  const place = [name.replace(/^\w+$/, ""), type, constraints].map((cell) => marked.exec(cell)?.[1]).find(Boolean);
  if (place !== undefined) return place.toLowerCase() as Input["place"];
  if (/^(x-[\w-]+|authorization|idempotency-key|if-[\w-]+)$/i.test(name)) return "header";
  return WITHOUT_BODY.includes(method) ? "query" : "body";
}

function readRules({ type, constraints }: RequestField): FieldRules {
  const rules = readFieldRules(type.replace(/\s*\((query|path|header|body)\)/i, ""), constraints);
  const unread = rules.unread.filter((clause) => !/^(in )?(query|path|header|body)( param(eter)?)?$/i.test(clause));
  // A decimal travels as a number or as a string. A number is what nearly every server accepts.
  return { ...rules, unread, type: rules.type ?? (/^`?(decimal|numeric)\b/i.test(type) ? "number" : null) };
}

/** `/loans/{id}` has the type of `loans.id`, if the contract has that table. */
function findIdType(key: string, { path }: Endpoint, tables: Table[]): string {
  const segments = path.split("/");
  const collection = segments[segments.findIndex((segment) => segment.replaceAll(/\W/g, "") === key) - 1];
  const table = tables.find(({ name }) => name.toLowerCase() === collection?.replaceAll("-", "_"));
  const type = /id$/i.test(key) ? table?.columns.find(({ name }) => name === "id")?.type : undefined;
  return type?.replace(/^(big|small)?serial$/i, "integer") ?? "";
}

/** `address.city` goes into an object, and `lines[].sku` into a list of one. */
function nestBody(entries: [string, unknown][]): unknown {
  const body: Record<string, unknown> = Object.create(null);
  for (const [key, value] of entries.toSorted(([a], [b]) => a.length - b.length)) {
    const steps = key.replace(/\[\]$/, "").replaceAll("[]", ".0").split(".");
    let parent = body;
    for (const [index, step] of steps.entries()) {
      const next = steps[index + 1];
      if (next === undefined) parent[step] = structuredClone(value);
      else if (!Object.hasOwn(parent, step) || typeof parent[step] !== "object") parent[step] = next === "0" ? [] : {};
      parent = parent[step] as Record<string, unknown>;
    }
  }
  return body;
}
