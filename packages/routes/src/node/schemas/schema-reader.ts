// A schema is a chain of calls into a library. It is read from that chain when a route needs it, and never run.
import type { FieldShape } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";
import type { Direction } from "../../openapi/schema.js";
import { call } from "../../script/run/call.js";
import type { Machine } from "../../script/run/machine.js";
import { readKey } from "../../script/run/members.js";
import { type External, is, type Value } from "../../script/run/value.js";
import { createObjectShape } from "./derive.js";
import { drizzleSchemas } from "./drizzle.js";
import { readJsonSchema } from "./json-schema.js";
import { type SchemaLibrary, splitCall, standIns } from "./schema-call.js";
import { typebox } from "./typebox.js";
import { valibot } from "./valibot.js";
import { zod } from "./zod.js";

const LIBRARIES: SchemaLibrary[] = [zod, valibot, typebox, drizzleSchemas];

export const TO_JSON_SCHEMA = /^(zod-to-json-schema(\.\w+)?|zod\b[\w/.]*\.toJSONSchema)\(\)$/;

export class SchemaReader {
  private readonly known = new WeakMap<object, FieldShape>();

  constructor(
    readonly machine: Machine,
    readonly direction: Direction,
    /** JSON schemas by their `$id`. */
    readonly shared: Map<string, Value>,
  ) {}

  /** Empty for what is no schema that is known. */
  read(value: Value): FieldShape {
    if (is(value, "object")) return readJsonSchema(value, this);
    if (!is(value, "external")) return {};
    if (TO_JSON_SCHEMA.test(value.name)) return this.read(value.args[0]);
    const known = this.known.get(value);
    if (known !== undefined) return known;
    // A schema may be one of its own alternatives.
    this.known.set(value, {});
    const last = splitCall(value);
    const shape = standIns.get(value)?.(this) ?? (last && findLibrary(value)?.read(last, this)) ?? {};
    const placed = overlay(shape, value.place ? { place: { file: value.place.file, line: value.place.line } } : {});
    this.known.set(value, placed);
    return placed;
  }

  /** An object of schemas. A field is required unless its own says otherwise. */
  readFields(fields: Value): FieldShape {
    if (!is(fields, "object")) return { types: ["object"] };
    const readField = (name: string): FieldShape => {
      const shape = this.read(this.attempt(() => readKey(this.machine, fields, name)));
      return "required" in shape || shape.types === undefined ? shape : overlay(shape, { required: true });
    };
    const read = (): Record<string, FieldShape> =>
      Object.fromEntries([...fields.props.keys()].map((name) => [name, readField(name)]));
    return createObjectShape(read, fields.rest === undefined);
  }

  readEach(list: Value): FieldShape[] {
    return is(list, "array") ? list.items.map((item) => this.read(item)) : [{}];
  }

  /** What a callback of the project's gives. */
  call(callback: Value, args: Value[] = []): Value {
    return this.attempt(() => call(this.machine, callback, args, { ...this.machine.place, label: "the schema" }));
  }

  attempt(action: () => Value): Value {
    let result: Value;
    this.machine.attempt(() => {
      result = action();
    });
    return result;
  }
}

export function findLibrary({ packageName }: External): SchemaLibrary | undefined {
  return LIBRARIES.find(({ packages }) => packages.test(packageName ?? ""));
}
