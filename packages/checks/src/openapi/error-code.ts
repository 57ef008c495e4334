import type { SpecNode } from "@gatewright/routes/internal";
import {
  findProperty,
  listAllowed,
  listProperties,
  listValues,
  readShape,
  type Shape,
} from "@gatewright/routes/internal";
import { createPoint, declared, type Point, type Subject } from "../point.js";
import { notStated, STATED, statedOtherwise } from "./results.js";

const CODE_FIELD = /^(error|code|error_?code)$/i;
/** Deep enough for `{ errors: [{ extensions: { code } }] }`. */
const MAX_DEPTH = 4;

interface Clues {
  /** Values that some field is limited to. */
  allowed: unknown[];
  /** Those of the fields that are named like an error code. */
  codes: string[];
  examples: unknown[];
  /** Some field that may hold the code is not limited to a list. */
  open: boolean;
}

export function checkErrorCode(subject: Subject, code: string, response: SpecNode, body: Shape): Point {
  if (response.gap !== null) return createPoint(subject, notStated(response.gap));
  const clues: Clues = { allowed: [], codes: [], examples: listExamples(response), open: false };
  collectClues(body, "", 0, clues, new Set());

  if (clues.allowed.some((value) => `${value}` === code)) return createPoint(subject, STATED, declared(response.place));
  if (clues.codes.length > 0 && !clues.open) {
    return createPoint(
      subject,
      statedOtherwise(`error code ${code}`, `only ${[...new Set(clues.codes)].join(", ")}`, {
        expected: code,
        found: { errors: [...new Set(clues.codes)] },
      }),
      declared(response.place),
    );
  }
  const words: string[] = response.get("description").text?.match(/\w+(?:[.-]\w+)*/g) ?? [];
  // A plain word such as "conflict" turns up in prose without being a code.
  const described = words.includes(code) && /[_.-]|[a-z][A-Z]|^[A-Z\d]+$/.test(code);
  if (described || holds(clues.examples, code)) return createPoint(subject, STATED, declared(response.place));
  return createPoint(subject, notStated(body.gap ?? "the status is listed, but not its error code"));
}

function listExamples(response: SpecNode): unknown[] {
  return response.get("content").children.flatMap((media) => {
    const named = media.get("examples").children.map((example) => example.resolve().get("value").value);
    return [media.get("example").value, ...named];
  });
}

function collectClues(shape: Shape, name: string, depth: number, clues: Clues, seen: Set<unknown>): void {
  const identity = shape.parts[0]?.value;
  if (depth > MAX_DEPTH || seen.has(identity)) return;
  seen.add(identity);

  const allowed = listAllowed(shape);
  const properties = listProperties(shape);
  clues.allowed.push(...(allowed ?? []));
  clues.examples.push(...listValues(shape, "example"), ...listValues(shape, "examples"));
  clues.open ||= shape.gap !== null;
  if (CODE_FIELD.test(name) && properties.length === 0) {
    if (allowed === null) clues.open = true;
    else clues.codes.push(...allowed.filter((value) => typeof value === "string"));
  }

  for (const choice of allowed === null ? shape.choices : []) {
    collectClues(readShape([choice]), name, depth + 1, clues, seen);
  }
  for (const items of shape.parts.map((part) => part.get("items")).filter(({ exists }) => exists)) {
    collectClues(readShape([items]), name, depth + 1, clues, seen);
  }
  for (const property of properties) {
    const found = findProperty(shape, property);
    if (found.state === "found") collectClues(found.shape, property, depth + 1, clues, seen);
  }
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
