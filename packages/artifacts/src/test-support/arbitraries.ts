import fc from "fast-check";
import { artifactJsonSchema, artifactSchema } from "../document/schema.js";

const TRICKY = [
  ...["|", "\\", "\\|", "`", "``", "```", "\n", "\r\n", "\r", " ", "\t", "\u00a0", "\u2028", "<br>", "<b>", "</b>"],
  ...["<!--", "-->", "&", "&#10;", "&amp;", "*", "**", "_", "-", "—", "---", ":", "#", "(", ")", "[", "{", "$&"],
  ...["a", "none", "é", "🌱", "List<T>", "src/**/*.ts", "__init__.py", "<<<<<<< "],
];

/** Text made of what Markdown gives a meaning to, and any other text. */
export const anyText = fc.oneof(
  { weight: 4, arbitrary: fc.array(fc.constantFrom(...TRICKY), { maxLength: 8 }).map((pieces) => pieces.join("")) },
  { weight: 1, arbitrary: fc.string({ unit: "grapheme", maxLength: 12 }) },
);

const PATTERNS = ["AC-1", "AC-22", "/things/{id}", "/a", "accept", "mitigate", "duplicate of F2"];
const IDS = ["R", "D", "A", "O", "F", "FACT", "DECISION"].flatMap((prefix) => [`${prefix}1`, `${prefix}20`]);
const plainText = fc.constantFrom("plum", "pear_tree", "Quince", "élan");

/** Where a kind's schema says only "text" or "number", and its format asks for more. */
const VALUES = [
  [/responses\.status$/, [200, 201, 404, 409]],
  [/interfaces\.signature$/, ["", "(plum, pear)", "(a: number): void"]],
  [/indexes\.columns$/, [["plum"], ["élan", "pear_tree"]]],
  [/\.(?:cites|bearsOn)$/, [[], ["R1"], ["R2", "D1"]]],
  [/\.(?:base|head)$/, [null, "ab".repeat(20), "0c".repeat(20)]],
  [/^manifest:(?:spec|facts|output|priorResult)$/, [null, "/a/b.md", "/a b/c.md"]],
  [/^manifest:firstFindingId$/, [null, "F1", "F12"]],
  [/\.areas$|:areas$/, [[], ["analysis", "review"], ["analysis", "development", "review", "delivery"]]],
  [/^pipeline:title$/, [""]],
  [
    /^progress:records$/,
    [
      [],
      [{ label: "Implement", target: "dispatch/a.md" }],
      [{ label: "Review", target: "dispatch/b.md" }, { label: "Complete" }],
    ],
  ],
];

/** Whole data of a kind, made from its own schema, so that a new key is covered without a change here. */
export function anyData(kind) {
  const choose = (path) => {
    const [, values] = VALUES.find(([pattern]) => pattern.test(`${kind}:${path}`)) ?? [];
    return values && fc.constantFrom(...values);
  };
  return fromJsonSchema(artifactJsonSchema(kind), choose).map((input) =>
    settleMarks(dropSuccessErrors(artifactSchema(kind).parse(input))),
  );
}

/** Only a status from 400 up has an error code. */
function dropSuccessErrors(data) {
  for (const response of data.endpoints?.flatMap(({ responses }) => responses) ?? []) {
    if (response.status < 400) response.error = null;
    if (response.isRange) response.status = Math.floor(response.status / 100) * 100;
  }
  for (const item of data.interfaces ?? []) if (item.kind === "command") item.signature = "";
  return data;
}

/** An item has one mark, only a renamed one has an old name, and one with a changed row is not unchanged. */
function settleMarks(data) {
  const settle = (item, isTop) => {
    const rows = Object.values(item)
      .filter(Array.isArray)
      .flat()
      .filter((row) => typeof row === "object");
    const hasChanges = rows.map((row) => settle(row, false)).includes(true);
    if (item.change !== "renamed") delete item.renamedFrom;
    if (item.change !== undefined || (isTop && hasChanges)) delete item.unchanged;
    if (isTop) item.unchanged ??= false;
    return hasChanges || item.change !== undefined;
  };
  for (const key of ["endpoints", "interfaces", "tables", "enums"])
    for (const item of data[key] ?? []) settle(item, true);
  return data;
}

/** Data that fits a JSON Schema. `choose` may give the values for a path such as `rows.id`. */
function fromJsonSchema(schema, choose, path = []) {
  const inner = (each, key) => fromJsonSchema(each, choose, key === undefined ? path : [...path, key]);
  const chosen = choose(path.join("."));
  if (chosen !== undefined) return chosen;
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if ("const" in schema) return fc.constant(schema.const);
  if (schema.anyOf ?? schema.oneOf) return fc.oneof(...(schema.anyOf ?? schema.oneOf).map((each) => inner(each)));
  if (Array.isArray(schema.type)) return fc.oneof(...schema.type.map((type) => inner({ ...schema, type })));
  switch (schema.type) {
    case "object": {
      const entries = Object.entries(schema.properties ?? {}).filter(([key]) => key !== "extra");
      const members = Object.fromEntries(entries.map(([key, each]) => [key, inner(each, key)]));
      const [first] = Object.keys(members);
      if (first === undefined) return fc.constant({});
      // A row or a map with nothing in it reads as none at all.
      if (path.length > 0) members[first] = members[first].filter((value) => value !== null);
      const requiredKeys = [...new Set([...(schema.required ?? []), ...(path.length > 0 ? [first] : [])])];
      return fc.record(members, { requiredKeys, noNullPrototype: true });
    }
    case "array":
      return fc.uniqueArray(inner(schema.items), { minLength: schema.minItems ?? 0, maxLength: 2 });
    case "string": {
      if (schema.pattern === undefined) return plainText;
      const fitting = [...PATTERNS, ...IDS].filter((each) => new RegExp(schema.pattern).test(each));
      return fitting.length > 0 ? fc.constantFrom(...fitting) : fc.stringMatching(new RegExp(schema.pattern));
    }
    case "integer":
    case "number":
      return fc.integer({ min: Math.max(schema.minimum ?? 0, 0), max: Math.min(schema.maximum ?? 99, 99) });
    case "boolean":
      return fc.boolean();
    default:
      return fc.constant(null);
  }
}
