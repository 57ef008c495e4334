import type { FieldShape } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";
import { is, type Value } from "../../script/run/value.js";
import { bound, createListShape, extendShape, requireFields, selectFields } from "./derive.js";
import { listKeys, readLiteral } from "./literals.js";
import { type SchemaLibrary, splitCall } from "./schema-call.js";
import type { SchemaReader } from "./schema-reader.js";
import { zod } from "./zod.js";

/** What zod has too, with the same arguments. */
const AS_IN_ZOD: Record<string, string> = {
  picklist: "enum",
  variant: "discriminatedUnion",
  objectWithRest: "looseObject",
};
const FORMATS: Record<string, string> = {
  email: "email",
  url: "uri",
  uuid: "uuid",
  isoDate: "date",
  isoTimestamp: "date-time",
};

export const valibot: SchemaLibrary = {
  packages: /^valibot$/,
  fieldsKey: "entries",
  read({ name: called, args }, reader) {
    const [first, second] = args;
    const name = called.replace(/Async$/, "");
    switch (name) {
      case "pipe":
        return args.slice(1).reduce((shape: FieldShape, action) => apply(shape, action, reader), reader.read(first));
      case "optional":
      case "exactOptional":
      case "nullish": {
        const required = second !== undefined && reader.direction === "response";
        return overlay(reader.read(first), {
          required,
          default: readLiteral(second),
          ...(name === "nullish" && { nullable: true }),
        });
      }
      case "array":
        return overlay(
          createListShape(() => reader.read(first)),
          { nullable: false, hasAllRules: true },
        );
      case "intersect":
        return extendShape(reader.readEach(first));
      case "pick":
      case "omit":
        return selectFields(reader.read(first), listKeys(second), name === "pick");
      case "partial":
      case "required":
        return requireFields(
          reader.read(first),
          name === "required",
          second === undefined ? undefined : listKeys(second),
        );
      default:
        return zod.read({ name: AS_IN_ZOD[name] ?? name, args }, reader);
    }
  },
};

function apply(shape: FieldShape, action: Value, reader: SchemaReader): FieldShape {
  const { name = "", args: [limit] = [] } = (is(action, "external") && splitCall(action)) || {};
  const side = /^(min|max)(Length|Value)$/.exec(name)?.[1] as "min" | "max" | undefined;
  if (side !== undefined) return overlay(shape, bound(shape, side, limit));
  if (name === "nonEmpty") return overlay(shape, bound(shape, "min", 1));
  if (name === "integer") return overlay(shape, { types: ["integer"] });
  if (Object.hasOwn(FORMATS, name)) return overlay(shape, { format: FORMATS[name] });
  if (/^(description|title|metadata|examples|brand|readonly|trim)$/.test(name)) return shape;
  return /transform/i.test(name) && reader.direction === "response" ? {} : overlay(shape, { hasAllRules: false });
}
