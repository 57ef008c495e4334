import { posix } from "node:path";
import type { ProjectSource, Resolution } from "./resolution.js";

export interface GoModule {
  path: string;
  folder: string;
  /** The 22 of `go 1.22`. */
  minor: number;
}

const COMMENT = /("[^"\n]*")|\/\/.*|\/\*[\s\S]*?\*\//g;
const IMPORT = /\bimport\s*(\([^)]*\)|[\w.]*\s*["`][^"`]*["`])/g;

/** The project's Go files by folder, and the `go.mod` files that give the folders their import paths. */
export class GoImports {
  private readonly modules: GoModule[] = [];
  private readonly folders = new Map<string, string[]>();

  constructor(private readonly source: ProjectSource) {
    for (const file of source.files) {
      const folder = posix.dirname(file);
      if (posix.basename(file) === "go.mod") {
        const text = source.read(file);
        const path = /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1] ?? "";
        this.modules.push({ path, folder, minor: Number(/^\s*go\s+1\.(\d+)/m.exec(text)?.[1] ?? 16) });
      } else if (file.endsWith(".go")) {
        const files = this.folders.get(folder) ?? [];
        if (!file.endsWith("_test.go")) files.push(file);
        this.folders.set(folder, files);
      }
    }
    this.modules.sort((one, other) => other.folder.length - one.folder.length);
  }

  /** All that a file imports, and the rest of its own package, which it sees without an import. */
  list(file: string): Resolution[] {
    const files = this.listFiles(posix.dirname(file)).filter((other) => other !== file);
    return [{ kind: "project", files }, ...this.listPaths(file).map((path) => this.resolve(path, file))];
  }

  /** The import paths as they are written. */
  listPaths(file: string): string[] {
    const text = this.source.read(file);
    const end = text.search(/^(func|type|var|const)\b/m);
    const head = text.slice(0, end === -1 ? undefined : end).replace(COMMENT, "$1");
    return [...head.matchAll(IMPORT)].flatMap(([, list = ""]) =>
      [...list.matchAll(/["`]([^"`]+)["`]/g)].map(([, path = ""]) => path),
    );
  }

  resolve(importPath: string, importer: string): Resolution {
    const folder = this.locate(importPath);
    if (folder !== null) return { kind: "project", files: this.listFiles(folder) };
    // Without a `go.mod`, only the standard library can be told from the project's own code.
    const mayBeOwn = this.findModule(importer) === undefined && /^[^/]*\./.test(importPath);
    return { kind: mayBeOwn || this.listOwners(importPath).length > 0 ? "unresolved" : "package" };
  }

  /** The folder of one of the project's packages. */
  locate(importPath: string): string | null {
    const candidates = this.listOwners(importPath).map(({ path, folder }) =>
      posix.join(folder, importPath.slice(path.length)),
    );
    return candidates.find((folder) => this.folders.has(folder)) ?? null;
  }

  /** A package's files, without its tests. */
  listFiles(folder: string): string[] {
    return this.folders.get(folder) ?? [];
  }

  findModule(file: string): GoModule | undefined {
    return this.modules.find(({ folder }) => folder === "." || file.startsWith(`${folder}/`));
  }

  private listOwners(importPath: string): GoModule[] {
    return this.modules.filter(({ path }) => `${importPath}/`.startsWith(`${path}/`));
  }
}
