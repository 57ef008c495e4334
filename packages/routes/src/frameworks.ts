// The one list of web frameworks. It decides which readers are loaded, and the docs' support table is made from it.
import type { RouteFinder } from "./route.js";

export interface Framework {
  /** As its makers write it. It is the `framework` of its routes. */
  name: string;
  language: string;
  /** The project uses it if a file has a name like `file` and a text like `text`. */
  file: RegExp;
  text: RegExp;
  /** In a file named like `file`: the declaration of a route. Where this is left out, `text` is that. */
  route?: RegExp;
  /** Frameworks that share a reader give the same function, which runs once. Without one, the routes are in doubt. */
  load?(): Promise<RouteFinder>;
  /** For the docs: the declarations that request and response fields are read from. */
  fields?: string;
  /**
   * For one that tells `/a` from `/a/`: the spellings that it redirects to, and the texts of the settings that make
   * the two one or turn redirects off. Its reader ends a path in two slashes where both are served.
   */
  slash?: { redirects?: "to either" | "to a slash"; unless?: RegExp; strictIf?: RegExp };
}

type Family = Pick<Framework, "language" | "file" | "route" | "load" | "fields">;

const PARSED = "the zod or Valibot schema that the request is parsed with";

const node: Family = {
  language: "JavaScript, TypeScript",
  file: /\.[cm]?[jt]sx?$/,
  route: /\b(app|\w*[rR]outer|fastify|server)\s*\.(get|post|put|patch|delete|route)\s*[(<]|@Controller\(|createRoute\(/,
  load: async () => (await import("./node/find-routes.js")).findNodeRoutes,
};
const python: Family = {
  language: "Python",
  file: /\.py$/,
  route: /@\w[\w.]*\.(get|post|put|patch|delete|route|api_route)\(/,
  load: async () => (await import("./python/find-routes.js")).findPythonRoutes,
};
const go: Family = {
  language: "Go",
  file: /\.go$/,
  route: /\.(Handle|HandleFunc|GET|POST|PUT|PATCH|DELETE)\(|\.(Get|Post|Put|Patch|Delete)\(\s*"\//,
  load: async () => (await import("./go/find-routes.js")).findGoRoutes,
  fields: "the structs that a handler binds or answers with, and their tags",
};

export const FRAMEWORKS: Framework[] = [
  { name: "Express", ...node, fields: PARSED, text: importing("express|express-promise-router") },
  {
    name: "Fastify",
    ...node,
    fields: "the route's `schema`: JSON Schema, TypeBox or zod",
    text: importing("fastify|fastify-plugin|@fastify"),
    slash: { unless: /\bignoreTrailingSlash: true/ },
  },
  {
    name: "Hono",
    ...node,
    fields: "validators, `createRoute` and `describeRoute`: zod, Valibot or TypeBox",
    text: importing("hono|@hono"),
    slash: { unless: /\bstrict: false|TrailingSlash\(/ },
  },
  { name: "Koa", ...node, fields: PARSED, text: importing("koa|koa-router|@koa/router") },
  {
    name: "NestJS",
    ...node,
    fields: "DTO classes with class-validator or zod, and return types",
    text: importing("@nestjs"),
  },
  {
    name: "Next.js",
    fields: PARSED,
    ...node,
    file: /(^|\/)(app\/(.*\/)?route|pages\/api\/.*)\.[cm]?[jt]sx?$/,
    text: /\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b|export \*|from ["']next|export default.*\(_?req/,
    route: undefined,
  },

  {
    name: "FastAPI",
    ...python,
    fields: "Pydantic models, parameters, `response_model` and return types",
    text: /^\W*(from|import) fastapi\b/m,
    slash: { redirects: "to either", strictIf: /\bredirect_slashes\s*=\s*False/ },
  },
  {
    name: "Flask",
    ...python,
    text: /^\W*(from|import) flask\b/m,
    slash: { redirects: "to a slash", unless: /\.strict_slashes\s*=\s*False/ },
  },
  {
    name: "Django",
    language: "Python",
    file: /(^|\/)urls(\/\w+)?\.py$/,
    text: /\burlpatterns\b/,
    load: async () => (await import("./django/find-routes.js")).findDjangoRoutes,
    fields: "the REST framework's serializers, with their models",
  },

  { name: "net/http", ...go, text: /"net\/http"/, slash: { redirects: "to a slash" } },
  {
    name: "Gin",
    ...go,
    text: /"github\.com\/gin-gonic\/gin"/,
    slash: { redirects: "to either", strictIf: /\.RedirectTrailingSlash = false/ },
  },
  {
    name: "chi",
    ...go,
    text: /"github\.com\/go-chi\/chi(\/v\d+)?"/,
    slash: { unless: /\.(StripSlashes|RedirectSlashes|CleanPath)\b/ },
  },
  {
    name: "Echo",
    ...go,
    text: /"github\.com\/labstack\/echo(\/v\d+)?"/,
    slash: { unless: /\.(Add|Remove)TrailingSlash/ },
  },
  { name: "Fiber", ...go, text: /"github\.com\/gofiber\/fiber(\/v\d+)?"/ },

  {
    name: "Spring",
    fields: "records and classes, with Jackson and Bean Validation",
    language: "Java",
    file: /\.(java|kt)$/,
    text: /org\.springframework/,
    route: /@(Rest)?Controller\b/,
    load: async () => (await import("./spring/find-routes.js")).findSpringRoutes,
  },

  {
    name: "Rails",
    language: "Ruby",
    file: /(^|\/)config\/routes\.rb$/,
    text: /\.draw\b/,
    load: async () => (await import("./rails/find-routes.js")).findRailsRoutes,
    fields: "strong parameters, Jbuilder, serializers and hashes, with their models",
  },

  {
    name: "Laravel",
    language: "PHP",
    file: /(^|\/)routes\/[\w./-]+\.php$/i,
    text: /\bRoute::/,
    load: async () => (await import("./laravel/find-routes.js")).findLaravelRoutes,
    fields: "form requests, `validate()`, API resources and arrays, with their models",
  },

  {
    name: "ASP.NET",
    language: "C#",
    file: /\.[cf]sproj$|(^|\/)(Program|Startup)\.cs$/,
    text: /Microsoft\.NET\.Sdk\.Web|\bMicrosoft\.AspNetCore\.(App|Builder)\b|\bWebApplication\.Create/,
    load: async () => (await import("./aspnet/find-routes.js")).findAspNetRoutes,
    fields: "records and classes, with their attributes",
  },

  // Beside a server that is read, such as a Next.js client's, one of these may be the one that has the endpoint.
  { name: "Phoenix", language: "Elixir", file: /(^|\/)router\.ex$/, text: /:router\b|Phoenix\.Router/ },
  {
    name: "a Python framework",
    language: "Python",
    file: /\.py$/,
    text: /^(from|import) (sanic|litestar|falcon|quart|bottle|connexion|aiohttp import web)\b/m,
  },
  {
    name: "a Rust framework",
    language: "Rust",
    file: /(^|\/)Cargo\.toml$/,
    // One among the development dependencies is a mock.
    text: /^\[[^\n]*(?<!-)dependencies\][^\n]*\n(?:(?!\[)[^\n]*\n)*?(axum|actix-web|rocket|warp|poem)\b/m,
  },
  {
    name: "a JavaScript framework",
    language: "JavaScript, TypeScript",
    file: /(^|\/)package\.json$/,
    text: /"(honox|@hapi\/hapi|@adonisjs\/core|elysia|trpc-(to-)?openapi)"/,
  },
];

function importing(packages: string): RegExp {
  return new RegExp(`(from|require\\(|import\\()\\s*["'](${packages})["'/]`);
}
