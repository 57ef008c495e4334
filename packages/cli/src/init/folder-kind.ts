import type { RepoView } from "./repo-view.js";

export const BROWSER_FILE = /\.([cm]?[jt]sx?|vue|svelte|html)$/;
export const SERVER_LANGUAGE = /\.(py|go|java|kt|rs|rb|php|cs)$/;
export const SERVER_FOLDER = /(^|\/)(server|api|backend|functions|supabase)$/;
/** A file that Next.js, Nuxt, SvelteKit or Astro serves by its path. */
export const ROUTE_FILE = /(^|\/)(app\/(.*\/)?route|pages\/api\/.+|server\/(api|routes)\/.+|\+server)\.[cm]?[jt]sx?$/;

const COMPONENT = /\.(tsx|jsx|vue|svelte)$/;
const BROWSER_LIBRARIES = ["react", "vue", "svelte", "preact", "solid-js", "@angular/core", "nuxt", "next", "astro"];
const SERVER_LIBRARIES = ["express", "fastify", "koa", "@nestjs/core", "@hono/node-server", "@hapi/hapi", "elysia"];
const FULL_STACK = ["next", "nuxt", "@sveltejs/kit", "astro"];

interface Folder {
  folder: string;
  /** Its source files, without those of packages inside it. */
  files: string[];
  isNamedForClient: boolean;
  isBrowserOnly: boolean;
  hasServerFolder: boolean;
}

/** What a folder depends on and holds outweighs its name. A `server` may hold pages too, as in Next.js. */
export function classifyFolder(repo: RepoView, { folder, files, ...signs }: Folder): "client" | "server" {
  const own = repo.packages.get(folder);
  const isPackage = folder !== "" && own !== undefined;
  const dependencies = own?.all ?? repo.dependencies;
  if (!files.some((file) => BROWSER_FILE.test(file)) || SERVER_FOLDER.test(folder)) return "server";
  if (hasAny(dependencies, FULL_STACK) && files.some((file) => ROUTE_FILE.test(file))) return "server";
  // A server among the development dependencies is a mock. A client has Hono for its typed calls.
  if (isPackage && hasAny(own.runtime, SERVER_LIBRARIES)) return "server";
  if (isPackage && own.all.has("hono") && !hasAny(own.all, BROWSER_LIBRARIES)) return "server";
  if (signs.isNamedForClient || signs.isBrowserOnly) return "client";
  const isAngular = dependencies.has("@angular/core") && files.some((file) => file.endsWith(".component.ts"));
  if (isAngular && !files.some((file) => /(\.controller|(^|\/)server)\.ts$/.test(file))) return "client";
  const hasComponents = files.some((file) => COMPONENT.test(file));
  if (isPackage && (own.all.has("@angular/core") || (hasComponents && hasAny(own.all, BROWSER_LIBRARIES)))) {
    return "client";
  }
  return hasComponents && signs.hasServerFolder ? "client" : "server";
}

export function isBrowserOnly({ dependencies }: RepoView, files: string[]): boolean {
  const hasServer = hasAny(dependencies, [...SERVER_LIBRARIES, "hono", "next"]);
  const isServerFile = (file: string): boolean => SERVER_LANGUAGE.test(file) || ROUTE_FILE.test(file);
  return hasAny(dependencies, BROWSER_LIBRARIES) && !hasServer && !files.some(isServerFile);
}

function hasAny(dependencies: Set<string>, names: string[]): boolean {
  return names.some((name) => dependencies.has(name));
}
