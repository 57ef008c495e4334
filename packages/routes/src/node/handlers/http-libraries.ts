import type { HandlerResponse, Place } from "../../route.js";
import { createError } from "../../script/run/builtin-globals.js";
import type { Machine, UnfollowedCall } from "../../script/run/machine.js";
import { copyProps, readKey } from "../../script/run/members.js";
import {
  createNative,
  DATA,
  type External,
  either,
  is,
  listOptions,
  type Site,
  type Value,
} from "../../script/run/value.js";
import { findKnownPackage } from "../known-packages.js";
import { createResponseValue, findStatusByName, hideGuess, readStatus } from "./answers.js";

const WRAPPERS =
  /^(express-async-handler|express-async-wrap|hono\/factory\.(createMiddleware|createFactory\(\)\.createMiddleware))$/;

/** Set on a handler that a package has wrapped, so that its rejections reach the error handlers. */
export const CATCHES = "catches rejections";

/** Packages that store, validate or log. They throw, but not errors that name an HTTP response. */
const PLAIN_PACKAGES =
  /^(pg|postgres|mysql2?|better-sqlite3|sqlite3?|knex|kysely|sequelize|typeorm|drizzle-orm|mongoose|mongodb|redis|ioredis|@prisma\/.+|@electric-sql\/.+|@libsql\/.+|zod|joi|yup|valibot|ajv|express-validator|class-transformer|uuid|nanoid|lodash(-es)?|date-fns|dayjs|luxon|bcrypt(js)?|argon2|jsonwebtoken|@sentry\/.+|@opentelemetry\/.+|@sinclair\/typebox|async_hooks|(@supercharge\/)?request-ip|ms|slugify|semver|pino|winston|debug|crypto|fs|path|url|util|events|os|timers|@nestjs\/(common|config|jwt)|next\/(headers|cache))(\/|$)/;

/** So common on a library's objects that a method of this name in the project says nothing. */
const EVERYDAY_METHODS =
  /^((find|create|update|delete)(One|Many|All|Unique|First|AndCount|ById|ByPk)?(By)?|[gs]et|has|add|remove|save|insert|upsert|count|exists?|query|execute|all|run|parse|log|error|sign|verify|hash|compare|toJSON|toString)$/;

/** Stand-ins for what any framework's handlers may use: web responses, `http-errors` and async wrappers. */
export function callHttpLibrary(
  machine: Machine,
  { name, packageName }: External,
  args: Value[],
  site: Site,
): { value: Value } | null {
  const [first, second] = args;
  if (WRAPPERS.test(name))
    return { value: is(first, "function") ? { ...first, props: new Map([[CATCHES, true]]) } : first };
  if (/^(next\/server\.Next)?Response(\.json)?$/.test(name)) {
    return { value: createResponseValue(readInitStatus(machine, second), first, site) };
  }
  if (/^(next\/server\.Next)?Response\.redirect$/.test(name)) {
    return {
      value: createResponseValue(readInitStatus(machine, second, packageName === null ? 302 : 307), undefined, site),
    };
  }
  if (name === "@fastify/error" || name === "@fastify/error.createError") {
    const props = { code: first, message: second, statusCode: args[2] ?? 500 };
    return { value: createNative((_, place) => createError(machine, props, [], place)) };
  }
  if (packageName !== "http-errors") return null;
  const named = findStatusByName(name.split(".").at(-1) ?? "");
  if (named === undefined && name !== packageName) return null;
  return { value: createHttpError(machine, named ?? first, named === undefined ? args.slice(1) : args, site) };
}

export function createHttpError(machine: Machine, status: Value, args: Value[], site: Site): Value {
  const error = createError(
    machine,
    { status, statusCode: status, message: args.find((arg) => !is(arg, "object")) },
    ["HttpError"],
    site,
  );
  for (const props of args) if (is(props, "object")) copyProps(machine, error, props);
  return error;
}

/** The status in `{ status: 201 }`, or in a bare number. */
export function readInitStatus(machine: Machine, init: Value, fallback: Value = 200): Value {
  const read = (option: Value): Value => {
    const statuses = listOptions(readStatus(option) === null ? readKey(machine, option, "status") : option);
    // A status that is only sometimes missing mostly comes from a result that a test has already ruled out.
    return either(statuses.map((status) => status ?? (statuses.length === 1 ? fallback : DATA)));
  };
  return hideGuess(machine, either(listOptions(init).map(read)));
}

/** Null if the middleware is not one that is known. */
export function listKnownAnswers({ name, args }: External, place: Place): HandlerResponse[] | null {
  const options = args.flatMap((arg) => (is(arg, "object") ? [...arg.props.keys()] : []));
  const statuses = findKnownPackage(name, args)?.statuses;
  // Options or a hook may give it a body, or even a status, of the project's own.
  if (/validator/.test(name) && args.some((arg) => is(arg, "function"))) return null;
  const open = /jwt|celebrate|csurf/.test(name) || options.some((key) => /message|handler|error/i.test(key));
  return statuses?.map((status) => ({ status, texts: [], open, place })) ?? null;
}

/** Whether a call may throw an error that chooses its own response. */
export function mayThrowHttpError({ methodNames }: Machine, { callee, method }: UnfollowedCall): boolean {
  if (is(callee, "unknown") && callee.watcher !== undefined) return false;
  // A query may give one of the project's own models.
  if (method !== null && methodNames.has(method) && !EVERYDAY_METHODS.test(method)) return true;
  if (is(callee, "unknown")) return callee.opaque;
  if (!is(callee, "external")) return callee === undefined;
  if (callee.packageName !== null) return !PLAIN_PACKAGES.test(callee.packageName);
  return !((/^\w+/.exec(callee.name)?.[0] ?? "") in globalThis);
}
