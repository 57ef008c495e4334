import type { HandlerResponse, Place } from "../../route.js";
import { createError } from "../../script/run/builtin-globals.js";
import type { Machine, UnfollowedCall } from "../../script/run/machine.js";
import { copyProps, readKey } from "../../script/run/members.js";
import { createNative, type External, either, is, listOptions, type Site, type Value } from "../../script/run/value.js";
import { createResponseValue, findStatusByName, readStatus } from "./answers.js";

const WRAPPERS =
  /^(express-async-handler|express-async-wrap|hono\/factory\.(createMiddleware|createFactory\(\)\.createMiddleware))$/;

/** Middleware from packages, and the statuses that each can refuse a request with. Their bodies hold no code of the project's. */
const MIDDLEWARE: [name: RegExp, statuses: number[]][] = [
  [
    /^(express\.(json|urlencoded|text|raw)|body-parser|hono\/body-limit|@fastify\/(formbody|multipart)|multer|express-fileupload)/,
    [400, 413, 415],
  ],
  [/^(express-rate-limit|hono-rate-limiter|@fastify\/rate-limit)/, [429]],
  [
    /^(express\.static|serve-static|serve-favicon|cors|helmet|morgan|compression|cookie-parser|cookie-session|express-session|pino-http|hpp|response-time|swagger-ui-express|passport\.(initialize|session)|express-validator)\b/,
    [],
  ],
  [
    /^(hono\/(cors|logger|pretty-json|secure-headers|etag|compress|timing|request-id|powered-by|trailing-slash)|@hono\/(swagger-ui|node-server))\b/,
    [],
  ],
  [/^@fastify\/(cors|helmet|cookie|compress|swagger|static|sensible|env|etag|postgres|mysql|mongodb|redis|jwt)/, []],
];

/** Packages that store, validate or log. They throw, but not errors that name an HTTP response. */
const PLAIN_PACKAGES =
  /^(pg|postgres|mysql2?|better-sqlite3|sqlite3?|knex|kysely|sequelize|typeorm|drizzle-orm|mongoose|mongodb|redis|ioredis|@prisma\/.+|@electric-sql\/.+|@libsql\/.+|zod|joi|yup|valibot|ajv|express-validator|class-transformer|uuid|nanoid|lodash(-es)?|date-fns|dayjs|luxon|bcrypt(js)?|argon2|jsonwebtoken|pino|winston|debug|crypto|fs|path|url|util|events|os|timers|@nestjs\/(common|config|jwt)|next\/(headers|cache))(\/|$)/;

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
  if (WRAPPERS.test(name)) return { value: first };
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
  const read = (option: Value): Value => (readStatus(option) === null ? readKey(machine, option, "status") : option);
  return either(listOptions(init).flatMap((option) => listOptions(read(option)).map((status) => status ?? fallback)));
}

/** Null if the middleware is not one that is known. */
export function listKnownAnswers({ name, args }: External, place: Place): HandlerResponse[] | null {
  const statuses = MIDDLEWARE.find(([pattern]) => pattern.test(name))?.[1];
  // Options may give it a body of the project's own.
  const open = args.some(
    (arg) => is(arg, "object") && [...arg.props.keys()].some((key) => /message|handler|error/i.test(key)),
  );
  return statuses?.map((status) => ({ status, texts: [], open, place })) ?? null;
}

/** Whether a call may throw an error that chooses its own response. */
export function mayThrowHttpError({ methodNames }: Machine, { callee, method }: UnfollowedCall): boolean {
  // A query may give one of the project's own models.
  if (method !== null && methodNames.has(method) && !EVERYDAY_METHODS.test(method)) return true;
  if (is(callee, "unknown")) return callee.opaque;
  if (!is(callee, "external")) return callee === undefined;
  if (callee.packageName !== null) return !PLAIN_PACKAGES.test(callee.packageName);
  return !((/^\w+/.exec(callee.name)?.[0] ?? "") in globalThis);
}
