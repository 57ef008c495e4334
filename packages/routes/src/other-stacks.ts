import { type FoundRoutes, type Sources, UNKNOWN } from "./route.js";

/** Frameworks whose routes are not read, by a file's name and what it says. */
const STACKS: [name: string, file: RegExp, text: RegExp][] = [
  ["Django", /(^|\/)urls\.py$/, /\burlpatterns\b/],
  [
    "a Python framework",
    /\.py$/,
    /^(from|import) (sanic|litestar|falcon|quart|bottle|connexion|aiohttp import web)\b/m,
  ],
  ["Rails", /(^|\/)config\/routes\.rb$/, /\.draw\b/],
  ["Laravel", /(^|\/)routes\/\w+\.php$/, /\bRoute::/],
  ["ASP.NET", /\.[cf]sproj$/, /Microsoft\.NET\.Sdk\.Web/],
  ["Phoenix", /(^|\/)router\.ex$/, /:router\b|Phoenix\.Router/],
  ["a Rust framework", /(^|\/)Cargo\.toml$/, /^(axum|actix-web|rocket|warp|poem)\b/m],
  ["a JavaScript framework", /(^|\/)package\.json$/, /"(honox|@hapi\/hapi|@adonisjs\/core|elysia|trpc-(to-)?openapi)"/],
];

/** Beside a server that is read, such as a Next.js client's, another may be the one that has the endpoint. */
export function findOtherStacks({ files, read }: Sources): FoundRoutes {
  const unfollowed = STACKS.flatMap(([name, pattern, text]) => {
    const file = files.find((path) => pattern.test(path) && text.test(read(path)));
    const reason = `${name} may serve it, and its routes are not read; set api.openapi or api.start`;
    return file === undefined ? [] : [{ methods: null, path: UNKNOWN, reason, place: { file, line: 1 } }];
  });
  return { routes: [], unfollowed };
}
