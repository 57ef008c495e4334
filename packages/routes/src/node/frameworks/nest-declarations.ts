import type { FieldShape } from "@gatewright/project";
import { overlay } from "../../merge-shapes.js";
import type { DeclaredRequest, Place } from "../../route.js";
import { type Code, hasCode, listCode } from "../../script/lower/code.js";
import type { Machine } from "../../script/run/machine.js";
import { type ClassValue, flatten, is, isKnownText, type Value } from "../../script/run/value.js";
import { readClass } from "../schemas/classes.js";
import { readProp } from "../schemas/declarations.js";
import { createListShape, extendShape } from "../schemas/derive.js";
import { useSchemas } from "../schemas/install-schemas.js";
import { readType } from "../schemas/types.js";
import type { NestApp } from "./nest-app.js";
import type { Action, Decorator } from "./nest-decorators.js";

const PARTS: Record<string, keyof DeclaredRequest> = { Body: "body", Query: "query", Param: "path" };
const PIPES: Record<string, FieldShape> = {
  ParseIntPipe: { types: ["integer"] },
  ParseBoolPipe: { types: ["boolean"] },
  ParseUUIDPipe: { types: ["string"], format: "uuid" },
};

/** The pipes or the interceptors that apply to a method. */
export function listEnhancers(role: "Pipe" | "Interceptor", app: NestApp, decorators: Decorator[]): Value[] {
  return [
    ...app.globals.filter((one) => one.role.toLowerCase() === role.toLowerCase()).map(({ value }) => value),
    ...decorators.filter(({ name }) => name === `Use${role}s`).flatMap(({ args }) => flatten(args)),
  ];
}

/** From the types of the parameters that `@Body`, `@Query` and `@Param` fill. */
export function readRequest(
  machine: Machine,
  action: Action,
  params: Decorator[][],
  pipes: Value[],
): DeclaredRequest | undefined {
  const reader = useSchemas(machine).request;
  const file = action.owner.scope.module.file;
  const request: DeclaredRequest = {};
  for (const [index, { type, isOptional }] of action.member.params.entries()) {
    const decorator = params[index]?.find(({ name }) => Object.hasOwn(PARTS, name));
    const part = PARTS[decorator?.name ?? ""];
    if (decorator === undefined || part === undefined) continue;
    const [key] = decorator.args;
    const own = decorator.args.slice(typeof key === "string" ? 1 : 0);
    const isValidated = [...pipes, ...own].some(isValidationPipe);
    const schema = [...own, ...(part === "body" ? pipes : [])]
      .flatMap(listPipeArguments)
      .map((arg) => reader.read(arg))
      .find(({ types }) => types !== undefined);
    const typed = schema ?? readType(type, { file, reader, isValidated });
    const parsed = own.flatMap((pipe) =>
      is(pipe, "external") ? (PIPES[/\.(\w+)(\(\))?$/.exec(pipe.name)?.[1] ?? ""] ?? []) : [],
    )[0];
    const isFilled = own.some(
      (pipe) => is(pipe, "external") && (pipe.name.includes("DefaultValuePipe") || pipe.args.length > 0),
    );
    const required = part === "path" || (parsed !== undefined && !isFilled) || (isOptional ? false : undefined);
    const field = overlay(typed, { ...parsed, required, place: decorator.place });
    const shape =
      typeof key !== "string"
        ? typed
        : {
            types: ["object" as const],
            properties: isKnownText(key) ? { [key]: field } : {},
            hasAllProperties: isKnownText(key),
          };
    request[part] = request[part] === undefined ? shape : extendShape([request[part], shape]);
  }
  // Any other decorator may take more from the request, as a file is.
  const takesMore = params.flat().some(({ name }) => /^(Req|Request|UploadedFiles?)$/.test(name));
  for (const part of takesMore ? (["body", "query"] as const) : [])
    request[part] &&= overlay(request[part], { hasAllProperties: false });
  return Object.keys(request).length === 0 ? undefined : request;
}

/** From the class that an interceptor turns the result into, the method's return type, or else from the class that its Swagger decorator names for a success. */
export function readBody(
  machine: Machine,
  action: Action,
  interceptors: Value[],
): { shape: FieldShape; place: Place } | undefined {
  const scope = { file: action.owner.scope.module.file, reader: useSchemas(machine).response };
  const { value, line } = action.member;
  const serialized = interceptors.map(findSerializedClass).find((type) => type !== undefined);
  if (serialized !== undefined) return { shape: readClass(serialized, scope), place: { file: scope.file, line } };
  const returned = value.op === "function" && value.returns !== undefined ? readType(value.returns, scope) : {};
  if (returned.types !== undefined) return { shape: returned, place: { file: scope.file, line } };
  for (const { origin, args, place } of action.decorators) {
    const status = readProp(args[0], "status");
    const isSuccess =
      /^@nestjs\/swagger\.Api(Ok|Created|Accepted)Response$/.test(origin) ||
      (typeof status === "number" && status < 300);
    const named = readProp(args[0], "type");
    const [type] = flatten([named]);
    if (!isSuccess || !is(type, "class")) continue;
    const shape = readClass(type, scope);
    return { shape: is(named, "array") || readProp(args[0], "isArray") ? createListShape(() => shape) : shape, place };
  }
  return undefined;
}

/** An interceptor changes the result by RxJS's `map`, as one that adds an envelope does. */
export function mayChangeBody(interceptor: Value): boolean {
  const type = is(interceptor, "object") ? interceptor.madeBy : interceptor;
  if (is(type, "class")) return hasCode(type.code, mapsResult);
  return !is(type, "external") || !/^(@nestjs\/|nestjs-(zod|pino|cls|otel)|@sentry\/)/.test(type.name);
}

/** `switchMap(() => next.handle())` only waits for something before the handler runs. */
function mapsResult(code: Code): boolean {
  if (code.op !== "call" || code.callee.op !== "name" || !/^(map|\w+Map)$/.test(code.callee.name)) return false;
  return !listCode(code.args, "function").some(({ body }) => {
    const last = body.at(-1);
    return last?.op === "return" && startsWithHandler(last.value);
  });
}

function startsWithHandler(code: Code): boolean {
  if (code.op !== "call" || code.callee.op !== "member") return false;
  const { key, object } = code.callee;
  return key.op === "constant" && (key.value === "handle" || (key.value === "pipe" && startsWithHandler(object)));
}

/** The class that an interceptor is given, if all that it does is to turn the result into one. */
export function findSerializedClass(interceptor: Value): ClassValue | undefined {
  if (!is(interceptor, "object")) return undefined;
  const code = interceptor.madeBy?.code;
  const converts = hasCode(code, (one) => one.op === "name" && /^plainTo(Instance|Class)$/.test(one.name));
  // Its only objects are the options of that conversion.
  const wraps = hasCode(code, (one) => one.op === "object" && one.entries.some(({ value }) => value.op !== "constant"));
  return converts && !wraps ? [...interceptor.props.values()].find((value) => is(value, "class")) : undefined;
}

function isValidationPipe(pipe: Value): boolean {
  if (is(pipe, "class")) return isValidationPipe(pipe.parent);
  if (is(pipe, "object")) return isValidationPipe(pipe.madeBy);
  const skips =
    is(pipe, "external") &&
    pipe.args.some(
      (arg) =>
        is(arg, "object") && [...arg.props].some(([key, value]) => /^(skip\w+Properties|groups)$/.test(key) && value),
    );
  return is(pipe, "external") && pipe.name.startsWith("@nestjs/common.ValidationPipe") && !skips;
}

/** A pipe that is made from a schema keeps it. */
function listPipeArguments(pipe: Value): Value[] {
  const values = is(pipe, "external") ? pipe.args : is(pipe, "object") ? [...pipe.props.values()] : [];
  return values.filter((value) => is(value, "external"));
}
