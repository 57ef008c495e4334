import { isScript } from "@gatewright/syntax";
import { FRAMEWORKS } from "../frameworks.js";
import { type Doubt, type FoundRoutes, type Place, type Sources, UNKNOWN } from "../route.js";
import { exploreUncalled } from "../script/run/explore.js";
import { extendExternal } from "../script/run/members.js";
import { either } from "../script/run/value.js";
import { startMachine } from "../script/start-machine.js";
import { formatPlace } from "../sources.js";
import type { NodeFramework } from "./framework.js";
import { express } from "./frameworks/express.js";
import { fastify } from "./frameworks/fastify.js";
import { hono } from "./frameworks/hono.js";
import { koa } from "./frameworks/koa.js";
import { nest } from "./frameworks/nest.js";
import { next } from "./frameworks/next.js";
import { callHttpLibrary } from "./handlers/http-libraries.js";
import { doubtDecorators, isLateListener, readLooseRegistration } from "./loose-registrations.js";
import { createRoutingTest, listRegisteredPaths } from "./may-route.js";
import { Registry } from "./registry.js";
import { useSchemas } from "./schemas/install-schemas.js";
import { installRows } from "./schemas/rows.js";
import { loadStartUp } from "./start-up-files.js";

const MODELS: NodeFramework[] = [express, fastify, hono, koa, nest, next];

const MAY_REGISTER = /\.(get|post|put|patch|delete|all|on|route|use|register)\b[^\n]{0,80}\(\s*["'`]\/|\.route\(/;

/** There, `api.post("/loans", loan)` is a request. */
const RUNS_IN_BROWSER =
  /^["']use client["']|\bfrom\s*["'](swr|@tanstack\/\w+-query|@angular\/|pinia|react-redux)|\{[^{}]*\buse(State|Effect|Callback)\b[^{}]*\}\s*from\s*["']react["']/m;

const MAY_MOUNT = /\b(app|\w*router|server|api|fastify)\b/i;

/** The routes of every JavaScript and TypeScript framework that the project uses. */
export async function findNodeRoutes(sources: Sources): Promise<FoundRoutes> {
  const files = sources.files.filter(isScript);
  const used = new Set<string>();
  const routingFiles = new Set<string>();
  for (const file of files) {
    const text = sources.read(file);
    const mentioned = FRAMEWORKS.filter((framework) => framework.file.test(file) && framework.text.test(text));
    for (const { name } of mentioned) used.add(name);
    // Every service of a Nest app imports Nest, and its routes are read from decorators.
    const mayMakeApp =
      mentioned.some(({ name }) => name !== "NestJS" && name !== "Next.js") || text.includes("NestFactory");
    if (mayMakeApp || (MAY_REGISTER.test(text) && !RUNS_IN_BROWSER.test(text))) routingFiles.add(file);
  }
  if (used.size === 0) return { routes: [], doubts: [] };

  const machine = await startMachine(sources);
  const registry = new Registry(machine, sources);
  machine.libraries.push((callee, args, site) => callHttpLibrary(machine, callee, args, site));
  useSchemas(machine);
  installRows(machine, sources);
  const { readExternal } = machine;
  machine.readExternal = (holder, key) => {
    const setting = holder.name === "process.env" ? registry.settings(key) : undefined;
    return setting === undefined ? readExternal(holder, key) : either([setting, extendExternal(holder, `.${key}`)]);
  };
  const collectors = MODELS.filter(({ name }) => used.has(name)).map(({ install }) => install(registry));
  machine.onUnfollowedCall = (call) => {
    registry.loose.push(...readLooseRegistration(call));
    if (isLateListener(call)) registry.lateListeners.add(call.site);
  };
  const doubt = ({ file, line }: Place, reason: string, path = UNKNOWN): void =>
    void registry.loose.push({ methods: null, path, reason, place: { file, line } });
  machine.isWanted = ({ scope }) => routingFiles.has(scope.module.file);
  machine.onGaveUp = (callee, site) => {
    if (!machine.isWanted(callee) || registry.isPastStartUp) return;
    for (const path of listRegisteredPaths(callee.code))
      doubt(site, `${site.label}() takes too many steps to follow`, path);
  };
  loadStartUp(machine, sources, files, routingFiles);
  for (const start of registry.starters) machine.attempt(start);
  registry.isExploring = true;
  const mayRoute = createRoutingTest(machine, routingFiles);
  exploreUncalled(machine, {
    enter: (closure) => !registry.handlers.has(closure.code) && mayRoute(closure),
    onGaveUp: doubt,
  });
  machine.isWanted = () => false;
  machine.onGaveUp = () => {};

  const results = [...collectors.flatMap((collect) => collect?.() ?? []), registry.routers.flatten()];
  // What is imported from any other file that could not be read is unknown where it is used.
  const unread = machine.modules.unread
    .filter(({ place }) => routingFiles.has(place.file) || MAY_MOUNT.test(sources.read(place.file)))
    .map((entry): Doubt => ({ methods: null, path: UNKNOWN, ...entry }));
  const routes = results.flatMap((result) => result.routes);
  // A function that was explored on its own, before its caller, has left a doubt where there is now a route.
  const identify = ({ place, methods }: Pick<Doubt, "place" | "methods">): string => `${formatPlace(place)} ${methods}`;
  const sure = new Set(routes.filter(({ path, unreachable }) => !unreachable && !path.includes(UNKNOWN)).map(identify));
  const loose = registry.loose.filter((doubt) => !sure.has(identify(doubt)));
  const decorated = used.has("NestJS") ? [] : files.flatMap((file) => doubtDecorators(file, sources.read(file)));
  return {
    routes,
    doubts: [...unread, ...results.flatMap(({ doubts }) => doubts), ...loose, ...decorated],
    apps: results.flatMap(({ apps = [] }) => apps),
  };
}
