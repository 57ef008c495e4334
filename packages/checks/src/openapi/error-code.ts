import type { FieldShape } from "@gatewright/project";
import { findContentSchema, listParts, type SpecNode } from "@gatewright/routes/internal";
import { createPoint, declared, type Point, type Subject } from "../point.js";
import { notStated, STATED, statedOtherwise } from "./results.js";

const CODE_FIELD = /^(error|code|error_?code)$/i;
/** Deep enough for `{ errors: [{ extensions: { code } }] }`. */
const MAX_DEPTH = 4;
const MAX_FIELDS = 1000;

export function checkErrorCode(subject: Subject, code: string, response: SpecNode, body: FieldShape): Point {
  if (response.gap !== null) return createPoint(subject, notStated(response.gap));
  const fields = listFields(body);
  const isListed = fields.some(({ shape }) => shape.enum?.some((value) => `${value}` === code));
  if (isListed) return createPoint(subject, STATED, declared(response.place));

  const holders = fields.filter(({ name, shape }) => CODE_FIELD.test(name) && !shape.properties && !shape.items);
  const codes = [...new Set(holders.flatMap(({ shape }) => shape.enum ?? []))].filter((one) => typeof one === "string");
  const isOpen = holders.some(({ shape }) => shape.enum === undefined) || fields.some(({ shape }) => shape.gap);
  if (codes.length > 0 && !isOpen) {
    const difference = { expected: code, found: { errors: codes } };
    const result = statedOtherwise(`error code ${code}`, `only ${codes.join(", ")}`, difference);
    return createPoint(subject, result, declared(response.place));
  }
  const words: string[] = response.get("description").text?.match(/\w+(?:[.-]\w+)*/g) ?? [];
  // A plain word such as "conflict" turns up in prose without being a code.
  const described = words.includes(code) && /[_.-]|[a-z][A-Z]|^[A-Z\d]+$/.test(code);
  if (described || holds(listExamples(response), code)) return createPoint(subject, STATED, declared(response.place));
  return createPoint(subject, notStated(body.gap ?? "the status is listed, but not its error code"));
}

function listFields(body: FieldShape): { name: string; shape: FieldShape }[] {
  const fields = [{ name: "", shape: body, depth: 0 }];
  for (const { name, shape, depth } of fields) {
    if (depth === MAX_DEPTH || fields.length > MAX_FIELDS) break;
    const { items, properties = {} } = shape;
    const inner = [...Object.entries(properties), ...(items === undefined ? [] : [[name, items] as const])];
    fields.push(...inner.map(([key, one]) => ({ name: key, shape: one, depth: depth + 1 })));
  }
  return fields;
}

function listExamples(response: SpecNode): unknown[] {
  const examples = response.get("content").children.flatMap((media) => {
    const named = media.get("examples").children.map((example) => example.resolve().get("value").value);
    return [media.get("example").value, ...named];
  });
  const schemas = new Map(listParts([findContentSchema(response)]).map((part) => [part.value, part]));
  for (const schema of schemas.values()) {
    if (schemas.size > MAX_FIELDS) break;
    examples.push(schema.get("example").value, schema.get("examples").value);
    const inner = ["properties", "oneOf", "anyOf"].flatMap((key) => schema.get(key).children);
    for (const part of listParts([...inner, schema.get("items")])) schemas.set(part.value, part);
  }
  return examples;
}

function holds(example: unknown, code: string): boolean {
  // A set visits what is added while it is read, and visits a shared YAML anchor once.
  const values = new Set([example]);
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    for (const inner of Object.values(value)) values.add(inner);
  }
  return values.has(code);
}
