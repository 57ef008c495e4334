// Most of a server's files neither make routes nor lead to any. Those are parsed only if a handler comes to use them.
import type { Machine } from "../script/run/machine.js";
import type { Sources } from "../sources.js";

const IMPORT = /\b(?:from|require\(|import\(?)\s*["']([^"'\n]+)["']/g;
/** Nest's classes and what is put on the global object are found without an import that leads to them. */
const IS_FOUND_UNNAMED = /["']@nestjs\/|\bglobal(This)?\.\w+\s*=[^=]/;
const MAY_USE_ROUTER =
  /\.(use|route|register|mount|listen)\(|(app|router|routes|server|api|fastify)[([]|\b(app|\w*router|fastify)\b/i;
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
  const leading = new Set(routingFiles);
  for (const file of leading) for (const importer of importers.get(file) ?? []) leading.add(importer);
  const isEager = (file: string): boolean =>
    routingFiles.has(file) ||
    IS_FOUND_UNNAMED.test(read(file)) ||
    (leading.has(file) && (!importers.has(file) || MAY_USE_ROUTER.test(read(file))));
  const eager = new Set(files.filter(isEager));
  for (const file of files) if (!eager.has(file)) noteNames(machine, read(file));
  for (const file of eager) machine.modules.load(file);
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
