// Most of a server's files neither make routes nor lead to any. Those are parsed only if a handler comes to use them.
import type { Machine } from "../script/run/machine.js";
import type { Sources } from "../sources.js";

const IMPORT = /\b(?:from|require\(|import\(?)\s*["']([^"'\n]+)["']/g;
/** Nest's classes and what is put on the global object are found without an import that leads to them. */
const IS_FOUND_UNNAMED = /["']@nestjs\/|\bglobal(This)?\.\w+\s*=[^=]/;
const MAY_USE_ROUTER =
  /\.(use|route|register|mount|listen)\(|(app|router|routes|server|api|fastify)[([]|\b(app|\w*router|fastify)\b/i;
const BINDING =
  /\b(?:import|const|let|var)\s([^;=()"']{1,500}?)(?:\sfrom|=\s*require\()\s*["']([^"'\n]+)["'](?!\)[.(])/g;
const TOP_CALL = /^(?:require\(["']([^"'\n]+)["']\)|([\w$]+))\s*[.(]/gm;
/** A route that is handed to a list of the project's own, by a decorator or as an object. */
const DECLARES_ROUTE = /^[ \t]*@\w+\(\s*["'`]\/|\b(path|url)\s*:\s*["'`]\/[^;]{0,500}\bhandler\b/m;
const METHOD =
  /^[ \t]+(?:(?:static|async|public|private|protected|override) )*(get )?([\w$]+)(?:<.*>)?\((?:.*\{.*)?\r?$/gm;
const ASSIGNMENT = /(?<!\bthis)\.([\w$]+)\s*(?:[-+|&?]{0,2}=(?![=>])\s*((?:async )?function)?|\+\+|--)/g;

/** Runs the routing files, and the programs and modules that may use them. It takes note of what the others may do out of sight. */
export function loadStartUp(machine: Machine, { read }: Sources, files: string[], routingFiles: Set<string>): void {
  const importers = new Map<string, string[]>();
  for (const file of files) {
    for (const [, specifier = ""] of read(file).matchAll(IMPORT)) {
      const target = machine.modules.imports.resolve(specifier, file);
      for (const imported of target.kind === "project" ? target.files : [])
        if (importers.get(imported)?.push(file) === undefined) importers.set(imported, [file]);
    }
  }
  const addImporters = (start: Iterable<string>): Set<string> => {
    const found = new Set(start);
    for (const file of found) for (const importer of importers.get(file) ?? []) found.add(importer);
    return found;
  };
  const leading = addImporters(routingFiles);
  // These add to what another file has made, so it matters when they run.
  const adding = files.filter(
    (file) =>
      !IS_FOUND_UNNAMED.test(read(file)) &&
      ((leading.has(file) && callsImport(machine, file, read(file))) ||
        (!routingFiles.has(file) && DECLARES_ROUTE.test(read(file)))),
  );
  machine.modules.runOnImport = addImporters(adding.filter((file) => importers.has(file)));
  const isEager = (file: string): boolean =>
    routingFiles.has(file) ||
    IS_FOUND_UNNAMED.test(read(file)) ||
    (leading.has(file) && (!importers.has(file) || MAY_USE_ROUTER.test(read(file))));
  const eager = new Set(files.filter(isEager));
  for (const file of files) if (!eager.has(file)) noteNames(machine, read(file));
  // A declaration that nothing imports is loaded by a computed name, before its list is read.
  const first = [...adding.filter((file) => !leading.has(file)), ...machine.modules.runOnImport];
  for (const file of [...first.filter((one) => !importers.has(one)), ...eager, ...adding]) machine.modules.load(file);
}

/** Whether a statement at a file's top level is a call on something from another of the project's files. */
function callsImport({ modules }: Machine, file: string, text: string): boolean {
  const isOwn = (specifier: string): boolean => modules.imports.resolve(specifier, file).kind === "project";
  const names = new Set(
    [...text.matchAll(BINDING)].flatMap(([, bound = "", source = ""]) => (isOwn(source) ? bound.split(/[^\w$]+/) : [])),
  );
  return [...text.matchAll(TOP_CALL)].some(([, source, name = ""]) => (source ? isOwn(source) : names.has(name)));
}

function noteNames({ methodNames, getterNames, modules }: Machine, text: string): void {
  for (const [, getter, name = ""] of /\bclass\b/.test(text) ? text.matchAll(METHOD) : []) {
    methodNames.add(name);
    if (getter !== undefined && text.includes(" extends ")) getterNames.add(name);
  }
  for (const [, key = "", method] of text.matchAll(ASSIGNMENT)) {
    modules.changedKeys.add(key);
    if (method !== undefined) methodNames.add(key);
  }
}
