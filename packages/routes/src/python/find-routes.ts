import { loadTreeParser, PythonImports, type TreeNode } from "@gatewright/syntax";
import { callUnprompted } from "../interpreter/calls.js";
import { Machine } from "../interpreter/machine.js";
import { BUILT_IN } from "../interpreter/members.js";
import { ProjectFiles } from "../interpreter/project-files.js";
import {
  type Call,
  constant,
  type Foreign,
  foreign,
  lastName,
  textsOf,
  unite,
  type Value,
} from "../interpreter/values.js";
import { RunningModules } from "../order.js";
import { type PathSettings, readPathSettings } from "../path-settings.js";
import { type FoundRoutes, type Sources, UNKNOWN } from "../route.js";
import { Routers } from "../router-tree.js";
import { createFastApi } from "./fastapi.js";
import { createFlask } from "./flask.js";
import type { CreateFramework } from "./framework.js";
import { callStandardLibrary, mayRespond } from "./library.js";
import { MAY_REGISTER, Modules } from "./modules.js";

const FRAMEWORKS: CreateFramework[] = [createFastApi, createFlask];

const CREATES_APP = /\b(FastAPI|Flask)\s*\(/;
const MAKES_ROUTER = /\b(FastAPI|APIRouter|Flask|Blueprint)\s*\(/;
const ADDS_ROUTE = /^@[\w.]+\.(get|post|put|patch|delete|route|api_route)\(|^[\w.]+\.include_router\(/m;
const PROPERTY = /^[ \t]+@[\w.]*property\b[\s\S]{0,300}?\bdef (\w+)/gm;
const DECORATORS = /^(get|post|put|patch|delete|route|api_route)$/;
const ADDERS = /^(add_url_rule|add_api_route|add_resource|add_namespace|include_router|register_blueprint)$/;

export async function findPythonRoutes(sources: Sources): Promise<FoundRoutes> {
  const all = sources.projectFiles.filter((file) => file.endsWith(".py"));
  const own = new Set(sources.files);
  const methods = new Set<string>();
  const properties = new Set<string>();
  const bases = new Set<string>();
  const registering: string[] = [];
  for (const file of all) {
    const text = sources.read(file);
    for (const [, name = ""] of text.matchAll(/^[ \t]+(?:async )?def (\w+)/gm)) methods.add(name);
    for (const [, name = ""] of text.matchAll(PROPERTY)) properties.add(name);
    for (const [, list = ""] of text.matchAll(/^[ \t]*class \w+\(([^)]*)/gm))
      for (const name of list.split(/\W+/)) bases.add(name);
    // The app's own imports settle the order of the routes, so it runs first.
    if (CREATES_APP.test(text)) registering.unshift(file);
    else if (own.has(file) && MAY_REGISTER.test(text)) registering.push(file);
  }

  const routers = new Routers();
  const running = new RunningModules(sources);
  const machine = createMachine(routers, running, registering, methods, properties, bases, readPathSettings(sources));
  const files = new ProjectFiles(sources, await loadTreeParser("python"), routers);
  const imports = new PythonImports({ files: all, read: sources.read });
  const { leading, programs } = listImporters(registering, all, imports, sources);
  const eager = new Set([...registering, ...leading]);
  const modules = new Modules(machine, files, imports, eager, running);
  const factories: { file: string; name: string; createsApp: boolean }[] = [];
  modules.onParsed = (file, root) => {
    for (const node of root.parts.map((part) => part.field("definition") ?? part)) {
      if (node.type !== "function_definition" || !MAY_REGISTER.test(node.field("body")?.text ?? "")) continue;
      factories.push({ file, name: node.field("name")?.text ?? "", createsApp: CREATES_APP.test(node.text) });
    }
    files.sites.push(...listSites(root).map((site) => ({ ...site, file })));
  };
  const apps = registering.filter((file) => CREATES_APP.test(sources.read(file)));
  for (const file of [...apps, ...programs.filter((one) => own.has(one)), ...registering]) modules.load(file);

  // A server calls an app factory by name, so nothing in the source need call it.
  for (const { file, name } of [...factories].sort((a, b) => Number(b.createsApp) - Number(a.createsApp))) {
    const factory = modules.scopes.get(file)?.get(name);
    if (factory?.kind !== "closure" || machine.reachedFunctions.has(factory.def)) continue;
    machine.observe(() => callUnprompted(machine, factory), true);
  }
  files.doubtUnreachedSites(machine);
  return routers.flatten(translatePath);
}

/** A file that adds routes to another's router does so when it is imported, and so it matters what imports it. */
function listImporters(
  registering: string[],
  all: string[],
  imports: PythonImports,
  { read }: Sources,
): { leading: Set<string>; programs: string[] } {
  const found = new Set(registering.filter((file) => ADDS_ROUTE.test(read(file)) && !MAKES_ROUTER.test(read(file))));
  const importers = new Map<string, string[]>();
  for (const file of found.size === 0 ? [] : all) {
    for (const target of imports.list(file).flatMap((one) => (one.kind === "project" ? one.files : [])))
      importers.set(target, [...(importers.get(target) ?? []), file]);
  }
  for (const file of found) for (const importer of importers.get(file) ?? []) found.add(importer);
  const importing = new Set([...found].flatMap((file) => importers.get(file) ?? []));
  return { leading: found, programs: [...importing].filter((file) => !importers.has(file)) };
}

function createMachine(
  routers: Routers,
  running: RunningModules,
  registering: string[],
  methods: Set<string>,
  properties: Set<string>,
  bases: Set<string>,
  settings: PathSettings,
): Machine {
  const ask = (question: (framework: (typeof frameworks)[number]) => Value | undefined): Value | undefined =>
    frameworks.reduce((found: Value | undefined, framework) => found ?? question(framework), undefined);
  const machine: Machine = new Machine({
    blockScopes: false,
    implicitThis: false,
    builtins: "builtins.",
    answersByReturning: true,
    // What a library is given at start-up, as by a decorator, seldom makes routes unless its file does.
    weigh: ({ scope }, { open }) =>
      machine.run.startUp && open && !scope.seesNative && !registering.includes(scope.file) ? "minor" : "central",
    callForeign(callee, call) {
      if (machine.run.startUp) doubtStrayRegistration(routers, callee, call);
      if (/^os\.(getenv|environ\.get)$/.test(callee.name)) {
        const setting = settings(textsOf(call.args[0]).join());
        return unite([setting === undefined ? call.args[1] : constant(setting), foreign("os.getenv()")]);
      }
      return ask((framework) => framework.callForeign(callee, call)) ?? callStandardLibrary(machine, callee, call);
    },
    // The value of an enum's member is the constant itself.
    readForeign: (value) =>
      value.name === `${BUILT_IN}.value` ? value.receiver : ask((framework) => framework.readForeign?.(value)),
    standIn: (type) => (machine.run.startUp ? ask((framework) => framework.standIn?.(type)) : undefined),
    mayRespond: (callee) => mayRespond(callee, methods),
    isAccessor: (name) => properties.has(name),
    onCut({ scope }, reason, { place }) {
      if (registering.includes(scope.file)) routers.doubt(UNKNOWN, reason, place);
    },
    isExtended: ({ def }) => bases.has(def.name),
  });
  const frameworks = FRAMEWORKS.map((create) => create(machine, routers, running));
  return machine;
}

/** A registration on something that is not known to be a router, such as an extension's. */
function doubtStrayRegistration(routers: Routers, callee: Foreign, call: Call): void {
  const reason = "the router of this registration could not be followed";
  if (ADDERS.test(lastName(callee))) {
    routers.doubt(UNKNOWN, reason, call.place);
  } else if (call.site?.expr.decorates && DECORATORS.test(lastName(callee).replace("()", ""))) {
    for (const path of textsOf(callee.call?.args[0])) routers.doubt(translatePath(UNKNOWN + path), reason, call.place);
  }
}

function listSites(root: TreeNode): { line: number; path: string }[] {
  return [...root.walk(({ text }) => MAY_REGISTER.test(text) || text.includes("add_namespace"))].flatMap((node) => {
    const call = node.type === "decorator" ? node.parts[0] : node;
    const name = call?.type === "call" ? (call.field("function")?.field("attribute")?.text ?? "") : "";
    if (!(node.type === "decorator" ? DECORATORS : ADDERS).test(name)) return [];
    const path = /^["']([^"']*)["']$/.exec(call?.field("arguments")?.parts[0]?.text ?? "")?.[1] ?? "";
    return [{ line: node.line, path: translatePath(UNKNOWN + path) }];
  });
}

/** Starlette's `{id:int}` and Werkzeug's `<int:id>`. */
function translatePath(path: string): string {
  const patterns = new Map([
    ["int", "[0-9]+"],
    ["float", "[0-9.]+"],
    ["uuid", "[0-9a-fA-F-]{32,36}"],
  ]);
  const translate = (name: string, converter = ""): string =>
    converter === "path" ? "{*}" : patterns.has(converter) ? `{${name}:${patterns.get(converter)}}` : `{${name}}`;
  return path
    .replace(/\{(\w+):(\w+)\}/g, (_, name, converter) => translate(name, converter))
    .replace(/<(?:(\w+)(?:\([^)]*\))?:)?(\w+)>/g, (_, converter, name) => translate(name, converter));
}
