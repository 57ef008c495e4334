import type { FieldShape } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";
import { readKey } from "../../script/run/members.js";
import { type External, is, type Value } from "../../script/run/value.js";
import { createEnumShape, createListShape, createObjectShape } from "./derive.js";
import { listLiterals } from "./literals.js";
import { createSchemaValue, type SchemaCall, type SchemaLibrary, splitCall } from "./schema-call.js";
import type { SchemaReader } from "./schema-reader.js";
import { zod } from "./zod.js";

interface Column {
  shape: FieldShape;
  isNotNull: boolean;
  hasDefault: boolean;
  isGenerated: boolean;
}

const TYPES: [RegExp, FieldShape][] = [
  [/^uuid$/, { types: ["string"], format: "uuid" }],
  [
    /^((tiny|medium|long)?text|(var)?char|numeric|decimal|date|datetime|time|timestamp|interval|inet)$/,
    { types: ["string"] },
  ],
  [/^((tiny|small|medium|big)?int(eger)?|(small|big)?serial)$/, { types: ["integer"] }],
  [/^(real|float|double|doublePrecision)$/, { types: ["number"] }],
  [/^boolean$/, { types: ["boolean"] }],
];

/** The schemas that drizzle-zod makes from a table. */
export const drizzleSchemas: SchemaLibrary = {
  packages: /^(drizzle-zod|drizzle-orm\/zod)$/,
  fieldsKey: "shape",
  read(call, reader) {
    const kind = /^create(Select|Insert|Update)Schema$/.exec(call.name)?.[1];
    if (kind !== undefined) return readTable(kind, call.args, reader);
    return zod.read(call, reader);
  },
};

export function readTable(kind: string, [table, overrides]: Value[], reader: SchemaReader): FieldShape {
  const [definition] = is(table, "external") ? listCalls(table).filter(({ args }) => args.length > 1) : [];
  const columns = definition?.args[1];
  if (!is(columns, "object")) return { types: ["object"] };
  const read = (): Record<string, FieldShape> => {
    const entries = [...columns.props].flatMap(([name, value]) => {
      const { shape, isNotNull, hasDefault, isGenerated } = readColumn(value);
      if (isGenerated && kind !== "Select") return [];
      const required = kind === "Select" || (kind === "Insert" && isNotNull && !hasDefault);
      const flags = is(value, "external") ? { required, nullable: !isNotNull } : {};
      const override = readKey(reader.machine, overrides, name);
      if (override === undefined) return [[name, overlay(shape, flags)]];
      if (is(override, "function")) {
        const refined = reader.read(reader.call(override, [createSchemaValue("zod", () => shape)]));
        return [
          [
            name,
            overlay(refined.types === undefined ? { types: shape.types } : refined, {
              ...flags,
              ...(refined.required === false && { required: false }),
            }),
          ],
        ];
      }
      // Whether the column's own optionality is put around a whole schema depends on the version.
      const given = reader.read(override);
      return [
        [
          name,
          overlay(given, {
            required: given.required ?? (required || undefined),
            nullable: given.nullable || (isNotNull ? false : undefined),
          }),
        ],
      ];
    });
    return Object.fromEntries(entries);
  };
  return createObjectShape(read, columns.rest === undefined);
}

function readColumn(value: Value): Column {
  const calls = is(value, "external") ? listCalls(value) : [];
  const has = (pattern: RegExp): boolean => calls.some(({ name }) => pattern.test(name));
  const [{ name = "", args = [] } = {}] = calls;
  const readOption = (key: string): Value => args.flatMap((arg) => (is(arg, "object") ? [arg.props.get(key)] : []))[0];
  const values = listLiterals(name.endsWith("Enum") ? args.at(-1) : readOption("enum"));
  const mode = readOption("mode");
  const typeName =
    mode === "boolean"
      ? mode
      : /^timestamp/.test(String(mode))
        ? "timestamp"
        : mode === "json"
          ? ""
          : mode === "number" && /^(numeric|decimal)$/.test(name)
            ? "real"
            : name;
  const length = readOption("length");
  const own: FieldShape = {
    ...(values === null ? TYPES.find(([pattern]) => pattern.test(typeName))?.[1] : createEnumShape(values)),
    maxLength: typeof length === "number" ? length : undefined,
    place: is(value, "external") && value.place ? { file: value.place.file, line: value.place.line } : undefined,
  };
  return {
    shape: has(/^array$/) ? createListShape(() => own) : own,
    isNotNull: has(/^(notNull|primaryKey|(small|big)?serial|generated\w+Identity)$/),
    // An integer key of SQLite counts up by itself.
    hasDefault:
      has(/^(\$?default|\$onUpdate|autoincrement|generated|(small|big)?serial)/) ||
      (is(value, "external") && /sqlite/.test(value.packageName ?? "") && /^int/.test(name) && has(/^primaryKey$/)),
    isGenerated: has(/^generatedAlways/),
  };
}

/** From the first to the last. */
function listCalls(value: External): SchemaCall[] {
  const own = splitCall(value);
  return [...(value.from === undefined ? [] : listCalls(value.from.value)), ...(own === undefined ? [] : [own])];
}
