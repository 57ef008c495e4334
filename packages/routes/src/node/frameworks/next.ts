import type { PathSettings } from "../../path-settings.js";
import { type Doubt, type FoundRoutes, type Middleware, type Route, UNKNOWN } from "../../route.js";
import { call } from "../../script/run/call.js";
import type { Machine } from "../../script/run/machine.js";
import { readKey } from "../../script/run/members.js";
import { either, flatten, is, listPresent, listTexts, OPAQUE, type Value } from "../../script/run/value.js";
import { type Convention, HTTP_METHODS, type NodeFramework } from "../framework.js";
import { createResponseValue, findAnswers } from "../handlers/answers.js";
import { readHandlerChain } from "../handlers/read-handler.js";
import type { Registry } from "../registry.js";
import { readPage } from "./next-pages.js";

const ROUTE_FILE = /^(.*?)(?:src\/)?(?<![^/])app\/(.*\/)?route\.[jt]sx?$/;
const PAGES_FILE = /^(.*?)(?:src\/)?(?<![^/])pages\/(api(?:\/.*?)??)(?:\/index)?\.[jt]sx?$/;
const NAVIGATION: Record<string, number> = {
  notFound: 404,
  redirect: 307,
  permanentRedirect: 308,
  forbidden: 403,
  unauthorized: 401,
};

export const next: NodeFramework = {
  name: "Next.js",
  install(registry) {
    const { machine } = registry;
    machine.libraries.push(({ name }, _args, site) => {
      const status = name.startsWith("next/navigation.")
        ? NAVIGATION[name.slice("next/navigation.".length)]
        : undefined;
      if (status === undefined) return null;
      machine.raise(createResponseValue(status, undefined, site), site);
      return { value: either([]) };
    });
    return () => collectRoutes(registry);
  },
};

const convention: Convention = {
  framework: "Next.js",
  callHandler(exchange, handler, site) {
    exchange.answerWith(call(exchange.machine, handler, [exchange.createRequest(), exchange.input], site));
  },
  answerError(exchange, error, site) {
    if (findAnswers(error) === undefined) exchange.answer(500, undefined, site);
    else exchange.answerWith(error);
  },
  unknownError: null,
};

function collectRoutes(registry: Registry): FoundRoutes {
  const { machine, sources } = registry;
  const apps = new Map<string, ReturnType<typeof readApp>>();
  const packages = sources.projectFiles.flatMap(
    (file) => /^(.*\/)(package\.json|next\.config\.\w+)$/.exec(file)?.[1] ?? [],
  );
  const routes = sources.files.flatMap((file): Route[] => {
    const { root, folders = "" } = splitRouteFile(file, packages) ?? {};
    // A folder that starts with an underscore is private.
    if (root === undefined || /(^|\/)_/.test(folders)) return [];
    const app = apps.get(root) ?? readApp(registry, root);
    apps.set(root, app);
    const exports = machine.modules.toObject(machine.modules.readExport(file, "*"));
    return HTTP_METHODS.map((name) => name.toUpperCase()).flatMap((method) => {
      if (!is(exports, "object") || !exports.props.has(method)) return [];
      const handler = exports.props.get(method);
      // The routes of an app that takes over are listed as its own.
      const inner =
        is(handler, "external") && handler.name === "hono/vercel.handle()" && registry.findRouter(handler.args[0]);
      if (inner) {
        inner.methods = [...(inner.methods ?? []), method, ...(method === "GET" ? ["HEAD"] : [])];
        return [];
      }
      const isHere = is(handler, "function") && handler.scope.module.file === file;
      const place = { file, line: isHere ? handler.code.line : findMention(sources.read(file), method) };
      const readHandler: Route["readHandler"] = () =>
        readHandlerChain(machine, convention, { handlers: [handler], place, middleware: app.middleware }, []);
      return putBelow(app.basePaths, translateFolders(folders)).map((path) => ({
        methods: [method],
        path,
        place,
        order: null,
        framework: "Next.js",
        readHandler,
      }));
    });
  });
  const doubts: Doubt[] = [];
  for (const file of sources.files) {
    const [, root, folders] = PAGES_FILE.exec(file) ?? [];
    if (root === undefined || folders === undefined) continue;
    const paths = translateFolders(folders);
    const doubt = (methods: string[] | null, bases: string[], reason: string, line = 1): void =>
      void doubts.push(
        ...putBelow(bases, paths).map((path) => ({
          methods,
          path: path.replace("{*}", UNKNOWN),
          reason,
          place: { file, line },
        })),
      );
    // Other frameworks have such a folder too.
    if (!registry.dependencies.findRange("next", file) || (root !== "" && !packages.includes(root))) {
      doubt(null, [UNKNOWN], "API routes under pages/ are read only in a package that depends on Next.js");
      continue;
    }
    const app = apps.get(root) ?? readApp(registry, root);
    apps.set(root, app);
    const { place, served, unsure } = readPage(machine, file, sources.read(file), app.middleware);
    for (const [method, handler] of served) {
      const route = { methods: [method], place, order: null, framework: "Next.js", readHandler: () => handler };
      routes.push(...putBelow(app.basePaths, paths).map((path) => ({ ...route, path })));
    }
    if (unsure.length > 0)
      doubt(served.size === 0 ? null : unsure, app.basePaths, "its handler may serve this method", place.line);
  }
  const firstFile = sources.files.find((file) => ROUTE_FILE.test(file));
  const rewrites = [...apps.values()].flatMap((app) => app.rewrites);
  return {
    routes,
    doubts: [...doubts, ...rewrites],
    apps: firstFile === undefined ? [] : [{ file: firstFile, line: 1 }],
  };
}

/** The router's folder is looked for from the nearest package on, since that may itself be named `app`. */
function splitRouteFile(file: string, packages: string[]): { root: string; folders?: string } | undefined {
  const home = packages.filter((folder) => file.startsWith(folder)).sort((a, b) => b.length - a.length)[0] ?? "";
  const [, root, folders] = ROUTE_FILE.exec(file.slice(home.length)) ?? [];
  return root === undefined ? undefined : { root: home + root, folders };
}

function readApp(
  { machine, sources, settings }: Registry,
  root: string,
): { basePaths: string[]; rewrites: Doubt[]; middleware: Middleware[] } {
  const find = (pattern: RegExp): string | undefined =>
    sources.projectFiles.find((file) => file.startsWith(root) && pattern.test(file.slice(root.length)));
  const guard = find(/^(src\/)?(middleware|proxy)\.[jt]s$/);
  const middleware = guard === undefined ? [] : [{ name: guard, responses: null }];
  const file = find(/^next\.config\.[cm]?[jt]s$/);
  if (file === undefined) return { basePaths: [""], rewrites: [], middleware };
  const text = sources.read(file);
  const config = unwrapConfig(machine, machine.modules.readExport(file, "default"), file);
  const basePaths = text.includes("basePath") ? listBasePaths(readKey(machine, config, "basePath"), settings) : [""];
  const place = { file, line: findMention(text, "rewrites") };
  const lists = text.includes("rewrites")
    ? unwrapConfig(machine, readKey(machine, config, "rewrites"), file)
    : undefined;
  // They may be grouped by when they apply.
  const rules = flatten(
    listPresent(lists).flatMap((one) => (is(one, "object") ? [...one.props.values(), one.rest] : [one])),
  );
  const rewrites = rules
    .flatMap((rule) => listTexts(readKey(machine, rule, "source")))
    .flatMap((source) => putBelow(basePaths, [source.replace(/:\w+(?=\/|$)/g, "{any}").replace(/[:(].*/, UNKNOWN)]))
    .map((path) => ({ methods: null, path, reason: "a rewrite may serve it", place }));
  return { basePaths, rewrites, middleware };
}

/** A variable of the environment that the repository does not set leaves the app at the root, until someone sets it. */
function listBasePaths(value: Value, settings: PathSettings): string[] {
  const last = listPresent(value).at(-1) ?? "";
  const variable = is(last, "external") ? /env(?:\(\))?\.([A-Z_\d]+)$/i.exec(last.name)?.[1] : undefined;
  return variable === undefined ? listTexts(last) : [settings(variable) ?? "", UNKNOWN];
}

function putBelow(bases: string[], paths: string[]): string[] {
  return bases.flatMap((base) => paths.map((path) => `${base}/${path}`));
}

/** A setting may be a function, or be wrapped by a plugin. */
function unwrapConfig(machine: Machine, value: Value, file: string): Value {
  if (is(value, "either")) return either(value.options.map((option) => unwrapConfig(machine, option, file)));
  if (is(value, "external")) return value.args[0] === undefined ? OPAQUE : unwrapConfig(machine, value.args[0], file);
  let result: Value = is(value, "function") ? OPAQUE : value;
  if (is(value, "function")) {
    machine.attempt(() => {
      result = call(machine, value, [OPAQUE, OPAQUE], { file, line: 1, label: "the configuration" });
    });
  }
  return result;
}

/** Groups and slots are no part of the path, and `[[...rest]]` also matches without its segment. */
function translateFolders(folders: string): string[] {
  const path = folders
    .split("/")
    .filter((name) => !/^\(.*\)$|^@/.test(name))
    .map((name) => (name.includes("[...") ? "{*}" : name.replace(/^\[(.*)\]$/, "{$1}")))
    .join("/");
  return folders.includes("[[...") ? [path, path.replace("{*}", "")] : [path];
}

function findMention(text: string, word: string): number {
  return (
    Math.max(
      text.split("\n").findIndex((line) => line.includes(word)),
      0,
    ) + 1
  );
}
