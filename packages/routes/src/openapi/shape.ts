import type { SpecNode } from "./spec-node.js";

/** The schemas that all hold for one value: those given, what they refer to, and their `allOf`. */
export interface Shape {
  parts: SpecNode[];
  /** Why more may hold than `parts` say. */
  gap: string | null;
  /** Branches of `oneOf` and `anyOf`, of which only some hold. */
  choices: SpecNode[];
}

export type FoundProperty =
  | { state: "found"; shape: Shape; required: boolean; node: SpecNode }
  | { state: "absent"; listed: string[] }
  | { state: "unknown"; reason: string };

export function readShape(schemas: SpecNode[]): Shape {
  const shape: Shape = { parts: [], gap: null, choices: [] };
  const seen = new Set<unknown>();
  const pending = [...schemas];
  for (const node of pending) {
    shape.gap ??= node.gap;
    if (!node.exists || seen.has(node.value)) continue;
    seen.add(node.value);
    shape.parts.push(node);
    const { target } = node;
    pending.push(...(target === null ? [] : [target]), ...node.get("allOf").children);

    const branches = [...node.get("oneOf").children, ...node.get("anyOf").children];
    // "This or null" is how 3.1 spells a nullable value.
    const filled = branches.filter((branch) => branch.get("type").value !== "null");
    (filled.length === 1 ? pending : shape.choices).push(...filled);
  }
  return shape;
}

/** The schema of a body or parameter, preferring JSON where it has several media types. */
export function readContentShape(owner: SpecNode): Shape {
  const content = owner.get("content");
  const type = content.keys.find((key) => key.includes("json")) ?? content.keys[0];
  return readShape([(type === undefined ? owner : content.get(type)).get("schema")]);
}

export function listValues(shape: Shape, keyword: string): unknown[] {
  return shape.parts.map((part) => part.get(keyword).value).filter((value) => value !== undefined);
}

/** The only values that the shape allows, or null when it does not list them. */
export function listAllowed(shape: Shape): unknown[] | null {
  const own = [...listValues(shape, "enum"), ...listValues(shape, "const").map((value) => [value])];
  const lists = own.filter((list) => Array.isArray(list));
  const [first] = lists;
  if (first !== undefined) return first.filter((value) => lists.every((list) => list.includes(value)));
  const constants = shape.choices.map((choice) => choice.resolve().get("const").value);
  return constants.length > 0 && !constants.includes(undefined) ? constants : null;
}

export function listProperties(shape: Shape): string[] {
  return [...new Set(shape.parts.flatMap((part) => part.get("properties").keys))];
}

/** Follows a name such as `owner.id` or `items[].title`. A list stands for its items. */
export function findProperty(start: Shape, name: string): FoundProperty {
  const literal = findOwnProperty(start, name);
  const [first = name, ...rest] = name.split(/\.|\[\d*\]/).filter((step) => step !== "");
  if (literal.state === "found" || first === name) return literal;
  const parent = findOwnProperty(start, first);
  return parent.state === "found" && rest.length > 0 ? findProperty(parent.shape, rest.join(".")) : parent;
}

function findOwnProperty(outer: Shape, name: string): FoundProperty {
  const items = outer.parts.map((part) => part.get("items")).filter(({ exists }) => exists);
  const shape = items.length > 0 ? readShape(items) : outer;
  const schemas = shape.parts.map((part) => part.get("properties").get(name)).filter(({ exists }) => exists);
  const [node] = schemas;
  if (node !== undefined) {
    const own = readShape(schemas);
    const required = listValues(shape, "required").flat().includes(name);
    const gap = own.gap ?? shape.gap ?? (shape.choices.length > 0 ? "the schema has alternatives" : null);
    return { state: "found", shape: { ...own, gap }, required, node };
  }
  if (shape.gap !== null) return { state: "unknown", reason: shape.gap };
  if (shape.choices.length > 0) return { state: "unknown", reason: "the schema has alternatives" };
  const listed = listProperties(shape);
  const others = [...listValues(shape, "additionalProperties"), ...listValues(shape, "patternProperties")];
  if (listed.length === 0) return { state: "unknown", reason: "the document lists no fields here" };
  if (others.some((value) => value !== false)) return { state: "unknown", reason: "the schema allows unlisted fields" };
  return { state: "absent", listed };
}
