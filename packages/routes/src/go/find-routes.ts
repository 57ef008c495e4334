import { GoImports, loadTreeParser } from "@gatewright/syntax";
import type { Expr } from "../interpreter/code.js";
import { Machine } from "../interpreter/machine.js";
import { ProjectFiles } from "../interpreter/project-files.js";
import {
  type Call,
  type Closure,
  type Foreign,
  holdsNative,
  isUnknown,
  itemsOf,
  lastName,
  optionsOf,
  textsOf,
  type Value,
} from "../interpreter/values.js";
import { type PathSettings, readPathSettings } from "../path-settings.js";
import { type FoundRoutes, type Sources, UNKNOWN } from "../route.js";
import { Routers } from "../router-tree.js";
import { CallGraph } from "./call-graph.js";
import { createChi } from "./chi.js";
import { createEcho } from "./echo.js";
import { DECLARES_HOOK, Errors } from "./errors.js";
import { createFiber } from "./fiber.js";
import type { GoFramework } from "./framework.js";
import { createGin } from "./gin.js";
import { callHttpLibrary } from "./http-library.js";
import { callInterface, callStandardLibrary } from "./library.js";
import { assertType, typeFunction } from "./own-types.js";
import { Packages } from "./packages.js";
import { Registry } from "./registry.js";
import { createServeMux } from "./serve-mux.js";
import { callSetting, readFieldSetting } from "./settings.js";
import { describeRegistration, REGISTERS } from "./sites.js";
import { followStartUp, type Program } from "./start-up.js";

const STANDARD_LIBRARY = /^(net\/http|net\/url|path|path\/filepath|regexp|sync)\./;

export async function findGoRoutes(sources: Sources): Promise<FoundRoutes> {
  const all: string[] = [];
  let hasHooks = false;
  let hasEcho5 = false;
  for (const file of sources.projectFiles.filter((one) => one.endsWith(".go"))) {
    const text = sources.read(file);
    if (/^\s*\/\/go:build (ignore|wireinject)\b/m.test(text)) continue;
    all.push(file);
    hasHooks ||= DECLARES_HOOK.test(text);
    hasEcho5 ||= text.includes('labstack/echo/v5"');
  }
  const manifests = sources.projectFiles.filter((file) => file.endsWith("go.mod"));
  const imports = new GoImports({ files: [...all, ...manifests], read: sources.read });
  const routers = new Routers();
  const known = { imports, graph: new CallGraph(), cut: new Set<Closure>() };
  const registry = createRegistry(routers, known, { hasHooks, hasEcho5, settings: readPathSettings(sources) });
  const files = new ProjectFiles(sources, await loadTreeParser("go"), routers);
  followStartUp({ ...known, all, files, packages: new Packages(registry.machine, files, imports) }, registry);
  return routers.flatten();
}

function createRegistry(
  routers: Routers,
  { imports, graph, cut }: Pick<Program, "imports" | "graph" | "cut">,
  { hasHooks, hasEcho5, settings }: { hasHooks: boolean; hasEcho5: boolean; settings: PathSettings },
): Registry {
  const ask = ({ name }: Foreign, question: (framework: GoFramework) => Value | undefined): Value | undefined => {
    const framework = frameworks.find(({ library }) => name.startsWith(library));
    return framework && question(framework);
  };
  const isCentral = (value: Value): boolean => {
    if (!machine.run.startUp) return holdsNative(value);
    if (value.kind === "closure") return graph.leadsToRoutes(value);
    // A router may travel in an `http.Server`.
    const inner = value.kind === "instance" && value.type === null ? value.fields.get("Handler") : value;
    return optionsOf(inner).some(({ kind }) => kind === "native");
  };
  const doubted = new Set<Closure["def"]>();
  const machine: Machine = new Machine({
    blockScopes: true,
    implicitThis: false,
    spreadsIntoRest: true,
    builtins: "builtin.",
    callForeign: (callee, call) =>
      ask(callee, (framework) => framework.callForeign(callee, call)) ??
      callSetting(settings, callee, call) ??
      callHttpLibrary(machine, callee, call) ??
      callStandardLibrary(machine, errors, callee, call) ??
      (machine.run.startUp ? doubtStrayRegistration(routers, callee, call) : undefined) ??
      callInterface(machine, callee, call),
    readForeign: (value) => ask(value, (framework) => framework.readForeign?.(value)),
    standIn: (type) => (machine.run.startUp ? ask(type, (framework) => framework.standIn(type)) : undefined),
    // An app from a library has no prefix, so its routes are plain, but it may have more of them.
    retype(value, type) {
      const app =
        machine.run.startUp && !isUnknown(value) ? ask(type, (framework) => framework.standIn(type)) : undefined;
      if (app === undefined || registry.byValue.get(app)?.role !== "app") return undefined;
      routers.doubt(UNKNOWN, `the app comes from ${lastName(value)}, which cannot be followed`, machine.place);
      return app;
    },
    typeFunction,
    assertType: (value, type) => assertType(machine, value, type),
    readSetting: (field) => readFieldSetting(settings, field),
    // Only code that is handed the writer can answer, and the writer reports that itself.
    mayRespond: () => false,
    weigh(closure, { args }) {
      const { startUp } = machine.run;
      if (isCentral(closure) || args.some(isCentral) || (!startUp && takesError(closure))) return "central";
      const { returns } = closure.def;
      return returns === undefined || (startUp && isError(returns)) ? "minor" : "aside";
    },
    onCut(closure, reason, { args, place }) {
      if (!graph.leadsToRoutes(closure)) return;
      cut.add(closure);
      // It is followed by itself later, but then without the paths and handlers that it was given.
      const isLost = (one: Value): boolean =>
        one.kind === "closure" || textsOf(one).some((text) => text.startsWith("/"));
      if (!doubted.has(closure.def) && args.flatMap(itemsOf).some(isLost)) {
        doubted.add(closure.def);
        routers.doubt(UNKNOWN, reason, place);
      }
    },
    assume: (test, truth, scope) => {
      for (const framework of frameworks) framework.assume?.(test, truth, scope);
    },
  });
  const errors = new Errors(machine, hasHooks);
  const registry = new Registry(machine, routers, errors);
  const frameworks = [
    createGin(registry),
    createChi(registry),
    createEcho(registry, hasEcho5),
    createFiber(registry),
    createServeMux(registry, (file) => (imports.findModule(file)?.minor ?? 22) < 22),
  ];
  return registry;
}

/** Such a function may choose the status. */
function takesError({ def }: Closure): boolean {
  return def.parameters.some(({ type }) => isError(type));
}

function isError(type: Expr | undefined): boolean {
  return type?.kind === "name" && type.name === "error";
}

/** A registration on something that is not known to be a router, such as another framework's. */
function doubtStrayRegistration(routers: Routers, callee: Foreign, { args, place }: Call): undefined {
  const method = lastName(callee);
  if (!REGISTERS.test(method) || args.length < 2 || STANDARD_LIBRARY.test(callee.name)) return undefined;
  const hasHandler = args.some(({ kind }) => kind === "closure" || kind === "native");
  for (const pattern of textsOf(args[0])) {
    const isPath = /^([A-Z]+\s+)?\//.test(pattern);
    if (isPath || hasHandler) {
      routers.doubt(
        isPath ? describeRegistration(method, pattern) : UNKNOWN,
        "the router of this registration could not be followed",
        place,
      );
    }
  }
  return undefined;
}
