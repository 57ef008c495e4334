// What Pydantic makes of a type annotation, and of the arguments of `Field`, `Query` and their like.
import type { FieldShape } from "@gatewright/project";
import { boundSize, ofType } from "../interpreter/shapes.js";
import { type Call, type Foreign, isNothing, itemsOf, lastName, optionsOf, type Value } from "../interpreter/values.js";
import { mergeAlternatives, overlay } from "../merge-shapes.js";

const INTEGER = ofType("integer");
const SCALARS = new Map<string, FieldShape>([
  ...["str", "bytes", "StrictStr", "SecretStr", "constr", "time", "Path"].map(
    (name) => [name, ofType("string")] as const,
  ),
  ...["int", "StrictInt", "conint"].map((name) => [name, INTEGER] as const),
  ...["float", "StrictFloat", "confloat"].map((name) => [name, ofType("number")] as const),
  ...["bool", "StrictBool"].map((name) => [name, ofType("boolean")] as const),
  ...["datetime", "AwareDatetime", "NaiveDatetime"].map((name) => [name, ofType("string", "date-time")] as const),
  ...["UUID", "UUID4"].map((name) => [name, ofType("string", "uuid")] as const),
  ...["AnyUrl", "AnyHttpUrl", "HttpUrl"].map((name) => [name, ofType("string", "uri")] as const),
  ...["dict", "Dict", "Mapping"].map((name) => [name, ofType("object")] as const),
  ["date", ofType("string", "date")],
  ["EmailStr", ofType("string", "email")],
  ["PositiveInt", { ...INTEGER, exclusiveMinimum: 0 }],
  ["NonNegativeInt", { ...INTEGER, minimum: 0 }],
  ["PositiveFloat", { ...ofType("number"), exclusiveMinimum: 0 }],
]);
const KNOWN_MODULES = /^(builtins|typing|typing_extensions|collections|datetime|uuid|pathlib|pydantic)\./;
const BOUNDS = { ge: "minimum", gt: "exclusiveMinimum", le: "maximum", lt: "exclusiveMaximum" } as const;
const FIELD =
  /^(pydantic|sqlmodel|fastapi|dataclasses)\.(\w+\.)*(Field|field|StringConstraints|Query|Path|Header|Cookie|Body|Form|File)\(\)$/;

/** Describes the project's classes, names in quotes and a library's generic models. */
export type DescribeOther = (type: Value, depth: number) => FieldShape;

/** `Annotated[T, a, b]` as `[T, a, b]`, and any other type alone. */
export function unwrapAnnotated(type: Value): [Value, ...Value[]] {
  if (type.kind !== "foreign" || !type.name.endsWith(".Annotated[]")) return [type];
  const [inner = type, ...marks] = itemsOf(type.call?.args[0]);
  return inner === type ? [type] : [...unwrapAnnotated(inner), ...marks];
}

export function isField(value: Value): value is Foreign & { call: Call } {
  return value.kind === "foreign" && value.call !== undefined && FIELD.test(value.name);
}

export function describeAnnotation(annotation: Value, describeOther: DescribeOther, depth: number): FieldShape {
  const options = optionsOf(annotation).filter((one) => !isNothing(one));
  const shapes = options.map((option) => {
    const [type, ...marks] = unwrapAnnotated(option);
    if (marks.length > 0) return applyMarks(describeAnnotation(type, describeOther, depth), marks);
    if (type.kind !== "foreign" || !KNOWN_MODULES.test(type.name)) return describeOther(type, depth);
    return describeLibraryType(type, describeOther, depth);
  });
  const shape = shapes.length === 0 ? {} : mergeAlternatives(shapes);
  return options.length < optionsOf(annotation).length ? { ...shape, nullable: true } : shape;
}

/** The bounds of `Field(…)`. Any other mark may be a validator or a serializer. */
export function applyMarks(shape: FieldShape, marks: Value[]): FieldShape {
  let result = shape;
  for (const mark of marks.filter(({ kind }) => kind !== "constant")) {
    if (mark.kind !== "foreign" || /Serializer|PlainValidator|WithJsonSchema|^\?/.test(mark.name)) return {};
    result = isField(mark) ? readBounds(result, mark.call) : overlay(result, { hasAllRules: false });
  }
  return result;
}

function describeLibraryType(type: Foreign, describeOther: DescribeOther, depth: number): FieldShape {
  const name = lastName(type).replace(/\[\]$|\(\)$/, "");
  const [first] = type.call?.args ?? [];
  const parameters = first?.kind === "list" ? first.items : optionsOf(first);
  const known = { nullable: false, hasAllRules: true };
  const describe = (inner: Value[], level: number): FieldShape =>
    describeAnnotation({ kind: "union", options: inner.flatMap(optionsOf) }, describeOther, level);
  if (/^(Union|Required|NotRequired)$/.test(name)) return describe(parameters, depth);
  if (name === "NewType") return describe(type.call?.args.slice(1) ?? [], depth);
  if (name === "Literal") return describeValues(parameters);
  if (/^([lL]ist|[sS]et|frozenset|Sequence|conlist|[tT]uple)$/.test(name)) {
    const items = first === undefined || /uple/.test(name) ? undefined : describe(parameters, depth + 1);
    const shape: FieldShape = { types: ["array"], ...known, ...(items && { items }) };
    return type.call ? readBounds(shape, type.call) : shape;
  }
  const scalar = SCALARS.get(name);
  if (scalar === undefined) return {};
  return type.call ? readBounds({ ...scalar, ...known }, type.call) : { ...scalar, ...known };
}

/** The values of a `Literal` or an enum. */
export function describeValues(values: Value[]): FieldShape {
  const listed = values.flatMap((one) => (one.kind === "constant" && one.value !== null ? [one.value] : []));
  if (listed.length === 0 || values.some(({ kind }) => kind !== "constant")) return {};
  const types = listed.map((one) =>
    typeof one === "string" ? "string" : typeof one === "boolean" ? "boolean" : "integer",
  );
  return { types: [...new Set(types)], enum: listed, nullable: listed.length < values.length, hasAllRules: true };
}

function readBounds(shape: FieldShape, { keywords, open }: Call): FieldShape {
  const bounded = { ...shape, ...(open && { hasAllRules: false }) };
  for (const [keyword, value] of keywords) {
    const size = /^(min|max)_(length|items)$/.exec(keyword)?.[1] as "min" | "max" | undefined;
    const isBound = size !== undefined || Object.hasOwn(BOUNDS, keyword);
    const number = value.kind === "constant" && typeof value.value === "number" ? value.value : undefined;
    if (/^(pattern|regex)$/.test(keyword) || (isBound && number === undefined)) bounded.hasAllRules = false;
    else if (isBound && number !== undefined)
      Object.assign(
        bounded,
        size ? boundSize(shape, size, number) : { [BOUNDS[keyword as keyof typeof BOUNDS]]: number },
      );
  }
  return bounded;
}
