// What validators, route options and route descriptions attach to a route.
import type { FieldShape } from "@gatewright/project";
import type { DeclaredRequest, DeclaredResponse, Handler, Place } from "../../route.js";
import type { Machine } from "../../script/run/machine.js";
import { type External, is, type Value } from "../../script/run/value.js";
import { REQUEST_PARTS, useSchemas } from "./install-schemas.js";
import type { SchemaReader } from "./schema-reader.js";

export type Declarations = Pick<Handler, "request" | "declared">;

const VALIDATOR = /^(@hono\/(zod|valibot|typebox|standard)-validator\.\w+|hono-openapi(\/\w+)?\.validator)\(\)$/;
const WRAPS_SCHEMA = /^hono-openapi(\/\w+)?\.resolver\(\)$/;

export function readMiddlewareDeclarations(machine: Machine, { name, args }: External, place: Place): Declarations {
  const [first, second] = args;
  if (name === "hono-openapi.describeRoute()")
    return { declared: readResponses(machine, readProp(first, "responses"), place) };
  const part = VALIDATOR.test(name) && typeof first === "string" ? REQUEST_PARTS[first] : undefined;
  return part === undefined ? {} : { request: { [part]: useSchemas(machine).request.read(second) } };
}

/** An object with a schema for each part, as Fastify's `schema` and the `request` of `createRoute` are. */
export function readRequestParts(machine: Machine, parts: Value): DeclaredRequest | undefined {
  const { request } = useSchemas(machine);
  const entries = (is(parts, "object") ? [...parts.props] : [])
    .filter(([key, value]) => Object.hasOwn(REQUEST_PARTS, key) && value !== undefined)
    .map(([key, value]) => [REQUEST_PARTS[key], readContent(value, request) ?? {}]);
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}

/** An object of responses by status. One that has other keys too, such as `default`, does not say which is given. */
export function readResponses(machine: Machine, responses: Value, place: Place): DeclaredResponse[] {
  if (!is(responses, "object") || responses.rest !== undefined) return [];
  return [...responses.props].flatMap(([key, value]): DeclaredResponse[] => {
    const status = /^\d{3}$/.test(key) ? Number(key) : /^2xx$/i.test(key) ? null : undefined;
    return status === undefined ? [] : [{ status, shape: readContent(value, useSchemas(machine).response), place }];
  });
}

export function readProp(holder: Value, key: string): Value {
  return is(holder, "object") ? holder.props.get(key) : undefined;
}

/** A schema, or OpenAPI's `content` around one. Undefined where that says nothing. */
function readContent(value: Value, reader: SchemaReader): FieldShape | undefined {
  if (is(value, "external") && WRAPS_SCHEMA.test(value.name)) return readContent(value.args[0], reader);
  const content = readProp(value, "content");
  if (is(content, "object")) {
    const [, media] = [...content.props].find(([type]) => /json|form/.test(type)) ?? [];
    return readContent(readProp(media, "schema"), reader);
  }
  const shape = reader.read(value);
  return shape.types === undefined && shape.gap === undefined ? undefined : shape;
}
