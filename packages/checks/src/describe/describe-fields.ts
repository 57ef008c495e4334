// The other way from `field-rules.ts`: a shape in a contract's words. What the shape does not know is left unsaid.
import type { RequestField, ResponseField } from "@gatewright/artifacts";
import type { FieldShape } from "@gatewright/project";

const FORMAT_TYPES = ["uuid", "date", "date-time", "email"];
/** What a cell can hold as one value, and read back. */
const PLAIN_VALUE = /^[\w.:+@-]+$/;
const PLAIN_NAME = /^[\w$@-]+$/;

/** `depth` 1 is the top fields alone. */
export function describeRequestFields(shape: FieldShape | undefined, depth: number): RequestField[] {
  return listFields(shape ?? {}, depth).map(([name, field]) => ({
    name,
    type: describeType(field),
    required: field.required ?? null,
    constraints: describeRules(field).join(", "),
  }));
}

export function describeResponseFields(shape: FieldShape | undefined, depth: number): ResponseField[] {
  return listFields(shape ?? {}, depth).map(([name, field]) => ({
    name,
    type: describeType(field),
    notes: field.required === true ? "" : "optional",
  }));
}

function listFields(outer: FieldShape, depth: number, prefix = ""): [string, FieldShape][] {
  const { properties = {} } = (outer.properties === undefined && outer.items) || outer;
  return Object.entries(properties)
    .filter(([name]) => PLAIN_NAME.test(name))
    .flatMap(([name, field]): [string, FieldShape][] => {
      const inner = `${prefix}${name}${field.types?.includes("array") ? "[]" : ""}.`;
      return [[prefix + name, field], ...(depth > 1 ? listFields(field, depth - 1, inner) : [])];
    });
}

function describeType({ types = [], format = "", nullable }: FieldShape): string {
  const [type] = types;
  if (type === undefined || types.length > 1) return "";
  return `${type === "string" && FORMAT_TYPES.includes(format) ? format : type}${nullable ? " or null" : ""}`;
}

function describeRules(field: FieldShape): string[] {
  if (field.types?.length !== 1) return [];
  const bounds = [
    ["min", field.minimum],
    [">", field.exclusiveMinimum],
    ["max", field.maximum],
    ["<", field.exclusiveMaximum],
    ["min length", field.minLength],
    ["max length", field.maxLength],
    ["min items", field.minItems],
    ["max items", field.maxItems],
  ] as const;
  const values = field.enum?.map(String) ?? [];
  const isListed = values.length > 1 && values.every((value) => PLAIN_VALUE.test(value));
  const hasDefault = ["number", "boolean"].includes(typeof field.default) || values.includes(String(field.default));
  return [
    ...bounds.flatMap(([word, value]) => (/^-?[\d.]+$/.test(String(value)) ? `${word} ${value}` : [])),
    ...(hasDefault && PLAIN_VALUE.test(String(field.default)) ? [`default ${field.default}`] : []),
    ...(isListed ? [`one of (${values.join(", ")})`] : []),
  ];
}
