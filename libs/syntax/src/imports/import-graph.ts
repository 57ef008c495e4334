import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { isScript, loadScriptParser } from "../babel/parse-script.js";
import { GoImports } from "./go-imports.js";
import { JavaImports } from "./java-imports.js";
import { PythonImports } from "./python-imports.js";
import type { Resolution } from "./resolution.js";
import { ScriptImports } from "./script-imports.js";

export interface ImportGraph {
  /** The project's files that `path` imports, directly or through files for which `follow` holds. */
  reach(path: string, follow: (path: string) => boolean): Set<string>;
  /** It has an import that points into the project, at nothing that could be found. */
  hasUnresolved(path: string): boolean;
}

/** Files are read when first needed. */
export async function loadImportGraph(root: string, files: ReadonlyMap<string, unknown>): Promise<ImportGraph> {
  const source = { files: [...files.keys()], read: (path: string) => readFileSync(join(root, path), "utf8") };
  const scripts = new ScriptImports(source, await loadScriptParser());
  const resolvers: Record<string, { list(path: string): Resolution[] }> = {
    ".vue": scripts,
    ".svelte": scripts,
    ".py": new PythonImports(source),
    ".go": new GoImports(source),
    ".java": new JavaImports(source),
  };
  const known = new Map<string, Resolution[]>();
  const list = (path: string): Resolution[] => {
    const imports = known.get(path) ?? (isScript(path) ? scripts : resolvers[extname(path)])?.list(path) ?? [];
    known.set(path, imports);
    return imports;
  };
  const listFiles = (path: string): string[] => list(path).flatMap((one) => (one.kind === "project" ? one.files : []));

  return {
    reach(path, follow) {
      const reached = new Set(listFiles(path));
      for (const file of reached) {
        if (follow(file)) for (const imported of listFiles(file)) reached.add(imported);
      }
      return reached;
    },
    hasUnresolved: (path) => list(path).some(({ kind }) => kind === "unresolved"),
  };
}
