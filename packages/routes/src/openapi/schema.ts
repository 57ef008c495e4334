// JSON Schema, as OpenAPI 3.0, 3.1 and Fastify write it, to the shape that all fields have.
import { type FieldShape, JSON_TYPES } from "@gatewright/project";
import { mergeAlternatives, overlay } from "../merge-shapes.js";
import type { SpecNode } from "./spec-node.js";

/** A request has no `readOnly` field, and a response no `writeOnly` one. */
export type Direction = "request" | "response";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"] as const;
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"] as const;
const MAX_ALTERNATIVES = 200;

/** The schema of a body or parameter, preferring JSON where it has several media types. */
export function findContentSchema(owner: SpecNode): SpecNode {
  const content = owner.get("content");
  const type = content.keys.find((key) => key.includes("json")) ?? content.keys[0];
  return (type === undefined ? owner : content.get(type)).get("schema");
}

/** What all these schemas say of one value. Its `properties` and `items` are read when they are asked for. */
export function readSchema(schemas: SpecNode[], direction: Direction): FieldShape {
  const budget = { left: MAX_ALTERNATIVES };
  const read = (nodes: SpecNode[], opened: Set<unknown>): FieldShape => {
    const parts = listParts(nodes);
    const lists = parts.flatMap((part) => [part.get("oneOf"), part.get("anyOf")]);
    const choice = lists.find((list) => list.keys.length > 0 && !opened.has(list.value));
    if (choice === undefined) return readParts(parts, direction);
    budget.left -= choice.keys.length;
    if (budget.left < 0) return { gap: "the schema has too many alternatives" };
    const inner = new Set([...opened, choice.value]);
    const merged = mergeAlternatives(choice.children.map((branch) => read([...nodes, branch], inner)));
    return overlay(merged, { place: nodes[0]?.place });
  };
  return read(schemas, new Set());
}

/** The schemas that all hold: those given, what they refer to, and their `allOf`. */
export function listParts(schemas: SpecNode[]): SpecNode[] {
  const parts = new Map<unknown, SpecNode>();
  const pending = [...schemas];
  for (const node of pending) {
    const key = node.gap ?? node.value;
    if (key === undefined || parts.has(key)) continue;
    parts.set(key, node);
    const { target } = node;
    pending.push(...(target === null ? [] : [target]), ...node.get("allOf").children);
  }
  return [...parts.values()];
}

function readParts(parts: SpecNode[], direction: Direction): FieldShape {
  const list = (keyword: string): unknown[] => listValues(parts, keyword);
  const gap = parts.find((part) => part.gap !== null)?.gap ?? undefined;
  const allowed = intersect([...list("enum"), ...list("const").map((value) => [value])]);
  const stated = list("type").map((type) => [type].flat());
  const named = stated.some((types) => types.join() === "null") ? ["null"] : narrowTypes(stated);
  const hasProperties = parts.some((part) => part.get("properties").keys.length > 0);
  const types = named ?? allowed?.map(nameType) ?? (hasProperties ? ["object"] : undefined);
  const isNullable = [...list("nullable"), ...list("x-nullable")].includes(true) || types?.includes("null");
  const isOpen = [...list("additionalProperties"), ...list("patternProperties")].some((value) => value !== false);
  const [format] = list("format");
  return {
    types: types && JSON_TYPES.filter((type) => types.includes(type)),
    nullable: isNullable,
    format: typeof format === "string" ? format : undefined,
    enum: allowed?.filter(isLiteral),
    default: list("default").find(isLiteral),
    ...readBounds(parts),
    hasAllProperties: hasProperties && !isOpen && gap === undefined,
    gap,
    place: parts[0]?.place,
    get properties() {
      return hasProperties ? readProperties(parts, direction, gap) : undefined;
    },
    get items() {
      const items = parts.map((part) => part.get("items")).filter(({ exists }) => exists);
      return items.length === 0 ? undefined : readSchema(items, direction);
    },
  };
}

function readProperties(parts: SpecNode[], direction: Direction, gap?: string): Record<string, FieldShape> {
  const lists = listValues(parts, "required").filter((value) => Array.isArray(value));
  const names = new Set(parts.flatMap((part) => part.get("properties").keys));
  const entries = [...names].flatMap((name) => {
    const schemas = parts.map((part) => part.get("properties").get(name)).filter(({ exists }) => exists);
    if (listValues(listParts(schemas), direction === "request" ? "readOnly" : "writeOnly").includes(true)) return [];
    // Generators leave `required` out altogether where validation is not declared on the model.
    const required = lists.flat().includes(name) || (lists.length > 0 && gap === undefined ? false : undefined);
    return [[name, overlay(readSchema(schemas, direction), { required })]];
  });
  return Object.fromEntries(entries);
}

/** The tightest of each. An exclusive bound is a flag in OpenAPI 3.0 and a number in 3.1. */
function readBounds(parts: SpecNode[]): FieldShape {
  const bounds: FieldShape = {};
  for (const part of parts) {
    for (const [keywords, tighten] of [
      [LOWER_BOUNDS, Math.max],
      [UPPER_BOUNDS, Math.min],
    ] as const) {
      for (const keyword of keywords) {
        const { value } = part.get(keyword);
        const key = keyword === keywords[0] && part.get(keywords[1]).value === true ? keywords[1] : keyword;
        if (typeof value === "number") bounds[key] = tighten(value, bounds[key] ?? value);
      }
    }
  }
  return bounds;
}

function listValues(parts: SpecNode[], keyword: string): unknown[] {
  return parts.map((part) => part.get(keyword).value).filter((value) => value !== undefined);
}

function narrowTypes(lists: unknown[][]): unknown[] | undefined {
  const common = intersect(lists);
  return common?.length === 0 ||
    common?.some((type) => !/^(null|string|integer|number|boolean|array|object)$/.test(`${type}`))
    ? undefined
    : common;
}

function intersect(values: unknown[]): unknown[] | undefined {
  const lists = values.filter((list) => Array.isArray(list));
  return lists[0]?.filter((value) => lists.every((list) => list.includes(value)));
}

function nameType(value: unknown): string {
  return value === null ? "null" : Number.isInteger(value) ? "integer" : typeof value;
}

function isLiteral(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}
