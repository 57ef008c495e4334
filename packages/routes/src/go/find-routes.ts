import { posix } from "node:path";
import { loadTreeParser } from "@gatewright/syntax";
import { callUnprompted } from "../interpreter/calls.js";
import { Machine } from "../interpreter/machine.js";
import { ProjectFiles } from "../interpreter/project-files.js";
import { type Call, type Foreign, lastName, textsOf, type Value } from "../interpreter/values.js";
import { type FoundRoutes, type Sources, UNKNOWN } from "../route.js";
import { Routers } from "../router-tree.js";
import { createChi } from "./chi.js";
import { DECLARES_HOOK, Errors } from "./errors.js";
import type { GoFramework } from "./framework.js";
import { createGin } from "./gin.js";
import { callHttpLibrary } from "./handlers.js";
import { callStandardLibrary } from "./library.js";
import { GoModules } from "./modules.js";
import { Packages } from "./packages.js";
import { Registry } from "./registry.js";
import { createServeMux } from "./serve-mux.js";
import { describeRegistration, MAY_REGISTER, REGISTERS, Sites } from "./sites.js";
import { connectSubtrees } from "./subtrees.js";

const IMPORTS_FRAMEWORK = /"(net\/http|github\.com\/(gin-gonic\/gin|go-chi\/chi(\/v\d+)?))"/;

export async function findGoRoutes(sources: Sources): Promise<FoundRoutes> {
  const own = new Set(sources.files);
  const all: string[] = [];
  const folders = new Set<string>();
  let used = false;
  let hasHooks = false;
  for (const file of sources.projectFiles.filter((one) => one.endsWith(".go"))) {
    const text = sources.read(file);
    if (/^\s*\/\/go:build ignore\b/m.test(text)) continue;
    all.push(file);
    used ||= own.has(file) && IMPORTS_FRAMEWORK.test(text);
    hasHooks ||= DECLARES_HOOK.test(text);
    if ((own.has(file) && MAY_REGISTER.test(text)) || /^func main\(/m.test(text)) folders.add(posix.dirname(file));
  }
  if (!used) return { routes: [], doubts: [] };

  const routers = new Routers();
  const modules = new GoModules(sources, all);
  const registry = createRegistry(routers, modules, hasHooks);
  const { machine } = registry;
  const files = new ProjectFiles(sources, await loadTreeParser("go"), routers);
  const packages = new Packages(machine, files, modules);
  const sites = new Sites();
  packages.onParsed = (file, root, imported) => sites.collect(file, root, imported);

  const loaded = [...folders].map((folder) => packages.load(folder));
  const mains = loaded.flatMap((one) => one.mains);
  for (const start of [...loaded.flatMap(({ initializers }) => initializers), ...mains]) {
    machine.observe(() => callUnprompted(machine, start), true);
  }
  connectSubtrees(registry);

  const missed = sites.all.filter(({ file, line }) => !machine.reachedLines.has(`${file}:${line}`));
  if (missed.some(({ owner }) => owner !== null && !sites.isMentioned(owner)))
    for (const file of all) packages.load(posix.dirname(file));
  // In a program that is wholly read, a function that nothing names registers nothing.
  const isWhole = mains.length > 0 && packages.brokenFiles.length === 0 && all.every((file) => modules.covers(file));
  files.sites.push(
    ...missed.filter(({ owner }) => !isWhole || owner === null || owner === "init" || sites.isMentioned(owner)),
  );
  files.doubtUnreachedSites(machine);
  return routers.flatten();
}

function createRegistry(routers: Routers, modules: GoModules, hasHooks: boolean): Registry {
  const ask = (question: (framework: GoFramework) => Value | undefined): Value | undefined =>
    frameworks.reduce((found: Value | undefined, framework) => found ?? question(framework), undefined);
  const machine: Machine = new Machine({
    blockScopes: true,
    implicitThis: false,
    builtins: "builtin.",
    callForeign: (callee, call) =>
      ask((framework) => framework.callForeign(callee, call)) ??
      callHttpLibrary(machine, callee, call) ??
      callStandardLibrary(machine, errors, callee, call) ??
      (machine.run.startUp ? doubtStrayRegistration(routers, callee, call) : undefined),
    readForeign: (value) => ask((framework) => framework.readForeign?.(value)),
    standIn: (type) => (machine.run.startUp ? ask((framework) => framework.standIn(type)) : undefined),
    // Only code that is handed the writer can answer, and the writer reports that itself.
    mayAnswer: () => false,
    listImplementations: () => [],
  });
  const errors = new Errors(machine, hasHooks);
  const registry = new Registry(machine, routers);
  const frameworks = [
    createGin(registry),
    createChi(registry),
    createServeMux(registry, (file) => modules.hasOldMux(file)),
  ];
  return registry;
}

/** A registration on something that is not known to be a router, such as another framework's. */
function doubtStrayRegistration(routers: Routers, callee: Foreign, { args, place }: Call): undefined {
  const method = lastName(callee);
  if (!REGISTERS.test(method) || args.length < 2 || callee.name.startsWith("net/http.")) return undefined;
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
