import { posix } from "node:path";
import type { GoImports } from "@gatewright/syntax";
import { callUnprompted } from "../interpreter/calls.js";
import type { Machine } from "../interpreter/machine.js";
import type { ProjectFiles } from "../interpreter/project-files.js";
import type { Closure } from "../interpreter/values.js";
import type { CallGraph, Declaration } from "./call-graph.js";
import type { Packages } from "./packages.js";
import type { Registry } from "./registry.js";
import { MAY_REGISTER } from "./sites.js";
import { connectSubtrees } from "./subtrees.js";

export interface Program {
  /** Every Go file that is built. */
  all: string[];
  files: ProjectFiles;
  imports: GoImports;
  packages: Packages;
  graph: CallGraph;
  /** The functions that start-up came to, and could not follow to their end. */
  cut: Set<Closure>;
}

const MAX_CALLERS = 20;

/** Follows the program from each `main`, and then whatever leads to routes and was missed on the way. */
export function followStartUp(program: Program, registry: Registry): void {
  const { all, files, imports, packages, graph } = program;
  const { machine } = registry;
  const folders = listLeadingFolders(program);
  const below = new Map<string, Set<string>>();
  const listBelow = (folder: string): Set<string> => {
    if (!below.has(folder)) below.set(folder, listImported(folder, folders));
    return below.get(folder) as Set<string>;
  };
  const hasMain = (folder: string): boolean =>
    imports.listFiles(folder).some((file) => /^func main\(/m.test(files.sources.read(file)));
  const entries = [...folders.keys()].filter(hasMain);
  const isResolved = entries.length > 0 && all.every((file) => imports.findModule(file));
  // A package that no program imports is not built.
  const built = new Set((isResolved ? entries : [...folders.keys()]).flatMap((folder) => [...listBelow(folder)]));

  packages.onParsed = (file, root, imported) => graph.add(file, root, imported);
  const loaded = [...built].map((folder) => packages.load(folder));
  packages.onParsed = () => {};
  graph.link((folder, other) => listBelow(folder).has(other));
  for (const folder of built) packages.initialize(folder);
  for (const main of loaded.flatMap(({ mains }) => mains)) follow(machine, main);

  // In a program that is wholly read, a function that nothing names registers nothing.
  const isWhole = isResolved && packages.brokenFiles.length === 0;
  const isLive = (one: Declaration): boolean =>
    !isWhole || one.isEntry || graph.isNamed(one) || isCalledElsewhere(one, program, built);
  const routing = graph.declarations.filter((one) => one.isRouting && isLive(one));
  registry.isAdrift = true;
  for (const closure of program.cut) if (!machine.reachedFunctions.has(closure.def)) follow(machine, closure);
  // Routers are made before they are filled.
  for (const missed of routing.toSorted((one, other) => Number(other.makesRouter) - Number(one.makesRouter)))
    catchUp(missed, program, machine, isLive);
  connectSubtrees(registry);
  files.sites.push(...routing.flatMap(({ sites }) => sites));
  files.doubtUnreachedSites(machine);
}

/** Comes to a function that start-up has missed, from as far up its callers as they were missed too. */
function catchUp(
  target: Declaration,
  { packages, graph }: Program,
  machine: Machine,
  isLive: (one: Declaration) => boolean,
): void {
  const findMissed = ({ file, line }: Declaration): Closure | undefined => {
    const closure = packages.findFunction(file, line);
    return closure && !machine.reachedFunctions.has(closure.def) ? closure : undefined;
  };
  const chain = new Set([target]);
  for (const one of chain) {
    if (findMissed(one) === undefined || chain.size > MAX_CALLERS) continue;
    for (const caller of one.callers ?? []) if (isLive(caller)) chain.add(caller);
  }
  for (const one of [...chain].toReversed()) {
    const closure = findMissed(target) && findMissed(one);
    if (closure === undefined || closure.def.name === "ServeHTTP") continue;
    // A function that is only ever called by its name was passed over for a reason, such as a false condition.
    if (graph.isIndirect(one) || !graph.isNamed(one)) follow(machine, closure);
  }
}

/** A folder and those that it imports, in the order in which Go initializes them. */
function listImported(start: string, folders: Map<string, Set<string>>): Set<string> {
  const seen = new Set<string>();
  const ordered = new Set<string>();
  const visit = (folder: string): void => {
    if (seen.has(folder) || !folders.has(folder)) return;
    seen.add(folder);
    for (const imported of folders.get(folder) ?? []) visit(imported);
    ordered.add(folder);
  };
  visit(start);
  return ordered;
}

function follow(machine: Machine, start: Closure): void {
  machine.observe(() => callUnprompted(machine, start), true);
}

/** The packages that may register routes and all that import them, each with the project's packages that it imports. */
function listLeadingFolders({ all, files: { sources }, imports }: Program): Map<string, Set<string>> {
  const own = new Set(sources.files);
  const imported = new Map<string, Set<string>>();
  const importers = new Map<string, Set<string>>();
  const leading = new Set<string>();
  for (const file of all) {
    const folder = posix.dirname(file);
    if (own.has(file) && MAY_REGISTER.test(sources.read(file))) leading.add(folder);
    for (const target of imports.listPaths(file).flatMap((path) => imports.locate(path) ?? [])) {
      imported.set(folder, (imported.get(folder) ?? new Set()).add(target));
      importers.set(target, (importers.get(target) ?? new Set()).add(folder));
    }
  }
  for (const folder of leading) for (const importer of importers.get(folder) ?? []) leading.add(importer);
  return new Map([...leading].map((folder) => [folder, imported.get(folder) ?? new Set()]));
}

/** A package can call a method through an interface, without importing the package that has it. */
function isCalledElsewhere({ keys: [key = ""] }: Declaration, { all, files }: Program, folders: Set<string>): boolean {
  return (
    /^\.\p{Lu}/u.test(key) &&
    all.some((file) => !folders.has(posix.dirname(file)) && files.sources.read(file).includes(key))
  );
}
