import type { FieldShape } from "@gatewright/project";
import { extendExternal } from "../../script/run/members.js";
import type { External, Value } from "../../script/run/value.js";
import type { SchemaReader } from "./schema-reader.js";

/** One call in a chain: `.min(1)` on a receiver, or `z.string()` on none. */
export interface SchemaCall {
  name: string;
  args: Value[];
  receiver?: External;
}

export interface SchemaLibrary {
  packages: RegExp;
  /** The property under which an object's schema keeps those of its fields. */
  fieldsKey?: string;
  read(call: SchemaCall, reader: SchemaReader): FieldShape;
}

export const standIns = new WeakMap<External, (reader: SchemaReader) => FieldShape>();

export function splitCall(value: External): SchemaCall | undefined {
  if (value.from?.step !== "()") return undefined;
  const callee = value.from.value;
  const holder = callee.from?.value;
  const isSchema = holder !== undefined && (holder.from?.step === "()" || standIns.has(holder));
  const name = callee.from?.step.replace(".", "") ?? callee.name.replace(/.*\./, "");
  return { name, args: value.args, receiver: isSchema ? holder : undefined };
}

/** A value that stands for a schema of this package, so that the project's code can go on from it. */
export function createSchemaValue(packageName: string, read: (reader: SchemaReader) => FieldShape): External {
  const value = extendExternal({ kind: "external", name: packageName, packageName, args: [] }, ".field");
  standIns.set(value, read);
  return value;
}
