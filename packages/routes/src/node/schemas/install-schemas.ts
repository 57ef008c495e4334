import type { FieldShape } from "@gatewright/project";
import type { DeclaredRequest } from "../../route.js";
import type { Machine } from "../../script/run/machine.js";
import { extendExternal, readKey } from "../../script/run/members.js";
import {
  DATA,
  type External,
  either,
  type Host,
  is,
  listOptions,
  type Site,
  type Unknown,
  type Value,
} from "../../script/run/value.js";
import { findStatusByName } from "../handlers/answers.js";
import { selectFields } from "./derive.js";
import { createSchemaValue, splitCall } from "./schema-call.js";
import { findLibrary, SchemaReader, TO_JSON_SCHEMA } from "./schema-reader.js";
import { readType } from "./types.js";

export interface Schemas {
  request: SchemaReader;
  response: SchemaReader;
}

export const REQUEST_PARTS: Record<string, keyof DeclaredRequest> = {
  body: "body",
  json: "body",
  form: "body",
  query: "query",
  querystring: "query",
  param: "path",
  params: "path",
  header: "headers",
  headers: "headers",
};

const installed = new WeakMap<Machine, Schemas>();

/** The readers of schemas for a machine. The first call also teaches it the libraries and the types. */
export function useSchemas(machine: Machine): Schemas {
  const known = installed.get(machine);
  if (known !== undefined) return known;
  const shared = new Map<string, Value>();
  const schemas = {
    request: new SchemaReader(machine, "request", shared),
    response: new SchemaReader(machine, "response", shared),
  };
  installed.set(machine, schemas);
  machine.libraries.push((callee, args, site) =>
    findLibrary(callee) === undefined || callee.name.endsWith("Hono") || /\.createRoute$/.test(callee.name)
      ? null
      : { value: callSchema(machine, schemas, callee, args, site) },
  );
  machine.readExternal = (holder, key) => {
    // A status is often named by a constant, also as the key of its schema.
    if (/^[A-Z_]+$/.test(key) && /status/i.test(holder.name)) return findStatusByName(key);
    const [original] = holder.args;
    if (key === "properties" && TO_JSON_SCHEMA.test(holder.name)) return readKey(machine, original, "shape");
    if ((key !== "shape" && key !== "entries" && key !== "properties") || findLibrary(holder)?.fieldsKey !== key)
      return undefined;
    const { properties = {}, hasAllProperties } = schemas.request.read(holder);
    const fields = Object.keys(properties).map((name) => [
      name,
      createSchemaValue(holder.packageName ?? "", (reader) => reader.read(holder).properties?.[name] ?? {}),
    ]);
    return { ...machine.createObject(Object.fromEntries(fields)), rest: hasAllProperties ? undefined : DATA };
  };
  machine.readType = (type, file) => readType(type, { file, reader: schemas.response });
  return schemas;
}

/** Callbacks, such as refinements, are not run. Parsing a part of the request declares that part. */
function callSchema(machine: Machine, schemas: Schemas, callee: External, args: Value[], place: Site): Value {
  const result = extendExternal(callee, "()", args, place);
  const { name = "", receiver } = splitCall(result) ?? {};
  if (!/^(safeP|p)arse(Async)?$/.test(name))
    return Object.assign(result, { isTruthy: !/^(is|[cC]heck|getDefault|getFallback)/.test(name) });
  const [schema, input] = receiver === undefined ? args : [receiver, ...args];
  const isSafe = name.startsWith("safe");
  let isTested = false;
  declare(input, () => schemas.request.read(schema), isSafe ? () => isTested : undefined);
  const source = listOptions(input).find((option) => is(option, "unknown"));
  const parsed = { ...DATA, watcher: source?.watcher, shape: () => schemas.response.read(schema) };
  const output = is(input, "external") && input.name === "process.env" ? addDefaults(machine, parsed) : parsed;
  if (!isSafe) return output;
  const verdict: Host = {
    kind: "host",
    get() {
      isTested = true;
      return DATA;
    },
  };
  return { ...machine.createObject({ [receiver === undefined ? "output" : "data"]: output }), rest: verdict };
}

/** A setting such as a prefix is its default, or whatever the environment says. */
function addDefaults(machine: Machine, settings: Unknown): Value {
  const defaults = Object.entries(settings.shape?.()?.properties ?? {}).flatMap(([key, shape]) =>
    typeof shape.default === "string" ? [[key, either([readKey(machine, settings, key), shape.default])]] : [],
  );
  return { ...machine.createObject(Object.fromEntries(defaults)), rest: settings };
}

function declare(input: Value, read: () => FieldShape, isTested?: () => boolean): void {
  for (const option of listOptions(input)) {
    if (is(option, "unknown") && option.part !== undefined) option.watcher?.onValidate?.(read(), isTested);
    if (is(option, "object") && is(option.rest, "unknown"))
      declare(option.rest, () => selectFields(read(), [...option.props.keys()], false), isTested);
    // A schema for the whole request has one field for each of its parts.
    for (const key of is(option, "object") || is(option, "host") ? ["body", "query", "params"] : []) {
      const part = is(option, "host") ? option.get(key) : is(option, "object") ? option.props.get(key) : undefined;
      const shape = is(part, "unknown") && part.part !== undefined ? read().properties?.[key] : undefined;
      if (shape !== undefined) declare(part, () => shape, isTested);
    }
  }
}
