// What well-known packages do to a server. Any other may serve any path that it is mounted on, and give any error.
import { is, listTexts, type Value } from "../script/run/value.js";

interface KnownPackage {
  /** Matches the start of a name such as `express.json()`. */
  name: RegExp;
  /** What it can refuse a request with. Left out where that may be anything. */
  statuses?: number[];
  /** The paths that it serves by itself, below where it is mounted. */
  paths?: string[];
}

const KNOWN_PACKAGES: KnownPackage[] = [
  {
    name: /^(express\.(json|urlencoded|text|raw)|body-parser|hono\/body-limit|@fastify\/(formbody|multipart)|multer|express-fileupload|koa-body|@koa\/(bodyparser|multer))/,
    statuses: [400, 413, 415],
  },
  {
    name: /^(express-rate-limit|express-slow-down|hono-rate-limiter|@fastify\/rate-limit|koa2?-ratelimit)/,
    statuses: [429],
  },
  {
    name: /^(express\.static|serve-static|serve-favicon|cors|helmet|morgan|compression|cookie-parser|cookie-session|express-session|pino-http|hpp|nocache|response-time|swagger-ui-express|redoc-express|@scalar\/|passport\.(initialize|session)|express-validator|express-(winston|mongo-sanitize|useragent|request-id|http-context)|xss-clean|connect-flash|request-ip|i18next-http-middleware|@sentry\/|@opentelemetry\/)\b/,
    statuses: [],
  },
  {
    name: /^(hono\/(cors|logger|pretty-json|secure-headers|etag|compress|timing|request-id|powered-by|trailing-slash|context-storage|language|cache)|@hono\/(swagger-ui|node-server|otel|sentry|prometheus)|hono-pino|hono-openapi\.(describeRoute|openAPIRouteHandler|openAPISpecs|generateSpecs)|stoker\/middlewares\.serveEmojiFavicon)\b/,
    statuses: [],
  },
  {
    name: /^@fastify\/(cors|helmet|cookie|compress|swagger|static|sensible|env|etag|postgres|mysql|mongodb|redis|jwt|view|session|secure-session|websocket|request-context|accepts|caching|type-provider)/,
    statuses: [],
  },
  {
    name: /^(@koa\/cors|kcors|koa2?-(cors|helmet|logger|pino-logger|morgan|compress|static|json|etag|conditional-get|session|favicon|response-time|useragent|(x-)?request-?id|swagger-ui|views))\b/,
    statuses: [],
  },
  { name: /^(fastify-metrics|express-prom-bundle|express-prometheus-middleware)\b/, statuses: [], paths: ["/metrics"] },
  { name: /^express-status-monitor\b/, statuses: [], paths: ["/status"] },
  { name: /^(express-sslify|express-force-ssl|express-http-to-https|koa-sslify)\b/, statuses: [403] },
  { name: /^(csurf|csrf-csrf|lusca|hono\/csrf|@fastify\/csrf-protection)\b/, statuses: [403] },
  { name: /^(express-jwt|express-basic-auth|hono\/(basic-auth|jwt|jwk)|koa-jwt)\b/, statuses: [401] },
  { name: /^(@hono\/[\w-]+-validator|hono-openapi(\/\w+)?\.validator|celebrate)\b/, statuses: [400] },
  { name: /^(express-openapi-validator|openapi-validator-middleware|express-validation|@fastify\/under-pressure)\b/ },
];

/** Packages that take an app to serve it, watch it or describe it, and add no endpoint of the project's. */
export const TAKES_APP =
  /^(https?|http2|spdy|supertest|serverless-http|socket\.io|express-list-(endpoints|routes)|express-(oas-generator|jsdoc-swagger|swagger-generator)|swagger-(autogen|stats)|hono-openapi|koa-(onerror|qs|(x-)?request-?id)|@godaddy\/terminus|http-terminator|stoppable|@sentry\/|@scalar\/|@hono\/|hono\/|@vendia\/|@codegenie\/|@fastify\/aws|firebase-functions|@nestjs\/|close-with-grace)/;

/** Packages that a handler may give its response to, and that send nothing but the answer to a preflight. */
export const ONLY_SETS_HEADERS =
  /^(cors|nextjs-cors|helmet|cookies(-next)?|nookies|iron-session|on-finished|on-headers|next-auth(\/next)?\.(unstable_)?getServerSession)\b/;

/** Undefined also where its options make it serve more, as a validator's `operationHandlers` do. */
export function findKnownPackage(name: string, args: Value[]): KnownPackage | undefined {
  const options = new Map(args.flatMap((arg) => (is(arg, "object") ? [...arg.props] : [])));
  const known = options.has("operationHandlers") ? undefined : KNOWN_PACKAGES.find((one) => one.name.test(name));
  const moved = known?.paths && (options.get("endpoint") ?? options.get("metricsPath") ?? options.get("path"));
  return known !== undefined && moved ? { ...known, paths: listTexts(moved) } : known;
}
