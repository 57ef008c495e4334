import { posix } from "node:path";
import type { Sources } from "../route.js";

interface GoModule {
  path: string;
  folder: string;
  /** The 22 of `go 1.22`. */
  minor: number;
}

/** The project's Go files by folder, and the `go.mod` files that give the folders their import paths. */
export class GoModules {
  private readonly modules: GoModule[];
  private readonly folders = new Map<string, string[]>();
  private readonly names = new Map<string, string>();

  constructor(sources: Sources, files: string[]) {
    this.modules = sources.projectFiles
      .filter((file) => posix.basename(file) === "go.mod")
      .map((file) => {
        const text = sources.read(file);
        const path = /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1] ?? "";
        return { path, folder: posix.dirname(file), minor: Number(/^\s*go\s+1\.(\d+)/m.exec(text)?.[1] ?? 16) };
      })
      .sort((one, other) => other.folder.length - one.folder.length);
    for (const file of files) {
      const folder = posix.dirname(file);
      this.folders.set(folder, [...this.listFiles(folder), file]);
      if (!this.names.has(folder))
        this.names.set(
          folder,
          /^\s*package\s+(\w+)\s*(\/\/.*)?$/m.exec(sources.read(file))?.[1] ?? posix.basename(folder),
        );
    }
  }

  listFiles(folder: string): string[] {
    return this.folders.get(folder) ?? [];
  }

  namePackage(folder: string): string {
    return this.names.get(folder) ?? "";
  }

  /** Null for a library. */
  resolve(importPath: string): string | null {
    const candidates = this.modules
      .filter(({ path }) => `${importPath}/`.startsWith(`${path}/`))
      .map(({ path, folder }) => posix.join(folder, importPath.slice(path.length)));
    return candidates.find((folder) => this.folders.has(folder)) ?? null;
  }

  /** Without a `go.mod` above it, imports of a file cannot be followed. */
  covers(file: string): boolean {
    return this.findModule(file) !== undefined;
  }

  /** Before Go 1.22, a `ServeMux` reads methods and wildcards as plain text. */
  hasOldMux(file: string): boolean {
    return (this.findModule(file)?.minor ?? 22) < 22;
  }

  private findModule(file: string): GoModule | undefined {
    return this.modules.find(({ folder }) => folder === "." || file.startsWith(`${folder}/`));
  }
}
