// The field classes that models and serializers share, and the keywords that they take.
import type { FieldShape, JsonType } from "@gatewright/project";
import { type Located, lookUp } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { readString } from "./python.js";
import type { PythonProject } from "./python-project.js";

export interface Field {
  shape: FieldShape;
  isReadOnly?: boolean;
  isWriteOnly?: boolean;
}

export type Options = Map<string, Located>;

const TYPES: [RegExp, JsonType, format?: string][] = [
  [/^Email$/, "string", "email"],
  [/^(URL|Hyperlinked(Related|Identity))$/, "string", "uri"],
  [/^UUID$/, "string", "uuid"],
  [/^DateTime$/, "string", "date-time"],
  [/^Date$/, "string", "date"],
  [/^(Char|Text|Slug|Regex|Time|Duration|File|Image|FilePath|(Generic)?IPAddress|StringRelated)$/, "string"],
  [/(Integer|Auto)$/, "integer"],
  [/^Float$/, "number"],
  [/Boolean$/, "boolean"],
  [/^(List|Array|MultipleChoice)$/, "array"],
  [/^(Dict|HStore)$/, "object"],
];
const ANNOTATIONS: Record<string, JsonType> = {
  str: "string",
  int: "integer",
  float: "number",
  bool: "boolean",
  list: "array",
  dict: "object",
};

export function describeType(className: string, isResponse: boolean, project: PythonProject): FieldShape {
  const name = className.replace(/Field$/, "");
  // A decimal is read from a number or a string, and sent as a string unless a setting says otherwise.
  if (name === "Decimal")
    return {
      types:
        isResponse && project.files.search(/coerce_(decimal_)?to_string/i).length === 0
          ? ["string"]
          : ["string", "number"],
    };
  const [, type, format] = TYPES.find(([pattern]) => pattern.test(name)) ?? [];
  return { types: type && [type], format };
}

export function describeAnnotation(text = ""): FieldShape {
  const plain = text.replace(/^Optional\[(.*)\]$|^(.*?)\s*\|\s*None$/s, "$1$2");
  const type = lookUp(ANNOTATIONS, /^(\w+)(\[.*\])?$/s.exec(plain)?.[1]?.toLowerCase());
  return { types: type && [type], nullable: plain !== text || undefined };
}

/** Adds what the keywords of a serializer's field say. */
export function readOptions(field: Field, options: Options, project: PythonProject): Field {
  const shape = { ...field.shape };
  const readFlag = (name: string): boolean | undefined =>
    lookUp({ True: true, False: false }, options.get(name)?.node.text);
  const isList = shape.types?.[0] === "array";
  const bounds = {
    min_length: isList ? "minItems" : "minLength",
    max_length: isList ? "maxItems" : "maxLength",
    min_value: "minimum",
    max_value: "maximum",
  } as const;
  for (const [keyword, key] of Object.entries(bounds)) {
    const value = options.get(keyword);
    const number = value && Number(project.readText(value.file, value.node));
    if (number !== undefined) shape[key] = Number.isNaN(number) ? undefined : number;
  }
  const fallback = options.get("default");
  if (fallback !== undefined)
    Object.assign(shape, { required: false, default: readFlag("default") ?? readConstant(fallback, project) });
  if (options.has("required")) shape.required = readFlag("required");
  if (options.has("allow_null")) shape.nullable = readFlag("allow_null");
  if (options.has("format")) shape.format = undefined;
  const choices = options.get("choices");
  const values = choices && !isList ? listChoices(choices, project) : undefined;
  if (values?.length)
    Object.assign(shape, { enum: values, types: [typeof values[0] === "string" ? "string" : "integer"] });
  if (options.has("read_only") && readFlag("read_only") === undefined) shape.required = undefined;
  return {
    shape,
    isReadOnly: readFlag("read_only") ?? field.isReadOnly,
    isWriteOnly: readFlag("write_only") ?? field.isWriteOnly,
  };
}

/** A list of values or of pairs, or a `TextChoices` or `IntegerChoices` class. */
function listChoices({ file, node }: Located, project: PythonProject): (string | number)[] | undefined {
  const type = project.resolve(file, node.field("attribute")?.text === "choices" ? node.field("object") : node);
  const isChoices = type.kind === "class" && project.readLineage(type).outside.some((name) => name.endsWith("Choices"));
  const members = isChoices ? project.listOwnNames(type).map((name) => project.getOwnMember(type, name)) : undefined;
  const items = members?.filter((member) => member.kind === "variable") ?? project.listItems(file, node);
  const values = items.map((item) =>
    readConstant(
      { ...item, node: (/^(tuple|list|expression_list)$/.test(item.node.type) && item.node.parts[0]) || item.node },
      project,
    ),
  );
  const isGrouped = items.some((item) => /^(tuple|list)$/.test(item.node.parts[1]?.type ?? ""));
  return !isGrouped && values.every((value) => value !== undefined) ? values : undefined;
}

function readConstant(value: Located, project: PythonProject): string | number | undefined {
  const { file, node } = project.follow(value.file, value.node);
  const text = project.readText(file, node);
  return (
    readString(node) ?? (text === "" || text.includes(UNKNOWN) || Number.isNaN(Number(text)) ? undefined : Number(text))
  );
}
