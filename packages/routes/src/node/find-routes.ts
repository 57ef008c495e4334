import { isScript } from "@gatewright/syntax";
import { type FoundRoutes, type Sources, UNKNOWN, type Unfollowed } from "../route.js";
import { exploreUncalled } from "../script/run/explore.js";
import { startMachine } from "../script/start-machine.js";
import { flattenRouters } from "./flatten-routers.js";
import type { Framework } from "./framework.js";
import { express } from "./frameworks/express.js";
import { fastify } from "./frameworks/fastify.js";
import { hono } from "./frameworks/hono.js";
import { nest } from "./frameworks/nest.js";
import { next } from "./frameworks/next.js";
import { callHttpLibrary } from "./handlers/http-libraries.js";
import { readLooseRegistration } from "./loose-registrations.js";
import { Registry } from "./registry.js";

const FRAMEWORKS: Framework[] = [express, fastify, hono, nest, next];

const MAY_REGISTER = /\.(get|post|put|patch|delete|all|on|route|use|register)\b[^\n]{0,80}\(\s*["'`]\/|\.route\(/;

const MAY_MOUNT = /\b(app|\w*router|server|api|fastify)\b/i;

/** The routes of every JavaScript and TypeScript framework that the project uses. */
export async function findNodeRoutes(sources: Sources): Promise<FoundRoutes> {
  const files = sources.files.filter(isScript);
  const used = new Set<Framework>();
  const routingFiles = new Set<string>();
  for (const file of files) {
    const text = sources.read(file);
    const mentioned = FRAMEWORKS.filter((framework) => framework.isUsedBy(file, text));
    for (const framework of mentioned) used.add(framework);
    if (mentioned.length > 0 || MAY_REGISTER.test(text)) routingFiles.add(file);
  }
  if (used.size === 0) return { routes: [], unfollowed: [] };

  const machine = await startMachine(sources);
  const registry = new Registry(machine, sources);
  machine.libraries.push((callee, args, site) => callHttpLibrary(machine, callee, args, site));
  const collectors = FRAMEWORKS.filter((framework) => used.has(framework)).map(({ install }) => install(registry));
  machine.onUnfollowedCall = (call) => registry.loose.push(...readLooseRegistration(call));
  for (const file of files) machine.modules.load(file);
  for (const start of registry.starters) machine.attempt(start);
  exploreUncalled(machine, {
    enter: ({ code, scope }) => routingFiles.has(scope.module.file) && !registry.handlers.has(code),
    onGaveUp: (place) =>
      registry.loose.push({ methods: null, path: UNKNOWN, reason: "the function is too involved to follow", place }),
  });

  const results = [...collectors.flatMap((collect) => collect?.() ?? []), flattenRouters(registry)];
  // What is imported from any other file that could not be read is unknown where it is used.
  const unread = machine.modules.unread
    .filter(({ place }) => routingFiles.has(place.file) || MAY_MOUNT.test(sources.read(place.file)))
    .map((entry): Unfollowed => ({ methods: null, path: UNKNOWN, ...entry }));
  return {
    routes: results.flatMap(({ routes }) => routes),
    unfollowed: [...unread, ...results.flatMap(({ unfollowed }) => unfollowed)],
    apps: results.flatMap(({ apps = [] }) => apps),
  };
}
