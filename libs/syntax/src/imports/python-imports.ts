import { posix } from "node:path";
import type { ProjectSource, Resolution } from "./resolution.js";

const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]*)?\bimport\b[ \t]*(\([^)]*\)|[^;\n]+)/gm;
const DYNAMIC_IMPORT = /\b(?:import_module|__import__)\(\s*(?:["']([\w.]+)["']\s*\))?/g;
const COMMENT_OR_DOCSTRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;
/** Projects often have a module of the same name inside a package, where it does not hide the library. */
const LIBRARIES =
  /^(abc|asyncio|calendar|collections|csv|datetime|email|enum|http|io|json|logging|queue|random|secrets|string|time|token|types|typing|uuid|celery|jwt|redis|requests|sqlalchemy|pydantic)(\.|$)/;
const FRAMEWORKS = /^(django|fastapi|flask|starlette|werkzeug)(\.|$)/;

/** A module's path has no extension, and stands for `path.py` or the folder `path`. */
export class PythonImports {
  private readonly files: Set<string>;
  /** Each module's file, or undefined for a folder without an `__init__.py`. */
  private readonly paths = new Map<string, string | undefined>();
  private readonly located = new Map<string, string | null>();
  private readonly byDottedName = new Map<string, string[]>();

  constructor(private readonly source: ProjectSource) {
    this.files = new Set([...source.files].filter((file) => file.endsWith(".py")));
    for (const file of this.files) {
      const steps = file.replace(/(\/__init__)?\.py$/, "").split("/");
      for (let end = 1; end <= steps.length; end++) this.index(steps.slice(0, end));
    }
  }

  /** All that a file imports. */
  list(file: string): Resolution[] {
    const text = this.source
      .read(file)
      .replace(/^\uFEFF|\\\r?\n/g, "")
      .replace(COMMENT_OR_DOCSTRING, "$1");
    const stated = [...text.matchAll(IMPORT)].flatMap(([, from, list = ""]) => {
      const names = list.split(",").flatMap((entry) => /[\w.]+/.exec(entry)?.[0] ?? []);
      if (from === undefined) return names.map((name) => this.resolve(name, file));
      const submodules = names.map((name) => this.resolve(from.endsWith(".") ? from + name : `${from}.${name}`, file));
      return [this.resolve(from, file), ...submodules.filter(({ kind }) => kind === "project")];
    });
    const dynamic = [...text.matchAll(DYNAMIC_IMPORT)].map(
      ([, name]): Resolution => (name === undefined ? { kind: "unresolved" } : this.resolve(name, file)),
    );
    return [...stated, ...dynamic];
  }

  /** The files that run: the module's own, then the `__init__.py` of each package around it. */
  resolve(module: string, importer: string): Resolution {
    const path = this.locate(module, importer);
    if (path === null) {
      const isOwn = module.startsWith(".") || this.locate(module.split(".")[0] ?? "", importer) !== null;
      return { kind: isOwn ? "unresolved" : "package" };
    }
    const steps = path.split("/");
    const packages = steps.map((_, end) => [...steps.slice(0, end), "__init__.py"].join("/")).toReversed();
    return { kind: "project", files: [this.findFile(path) ?? "", ...packages].filter((file) => this.files.has(file)) };
  }

  /** The path of one of the project's modules. */
  locate(module: string, importer: string): string | null {
    const key = `${importer} ${module}`;
    if (!this.located.has(key)) this.located.set(key, this.search(module, importer));
    return this.located.get(key) ?? null;
  }

  private search(module: string, importer: string): string | null {
    const dots = /^\.*/.exec(module)?.[0].length ?? 0;
    if (dots > 0) {
      const path = posix.join(importer, "../".repeat(dots), ...module.slice(dots).split(".")).replace(/\/$/, "");
      return this.paths.has(path) || path === "." ? path : null;
    }
    if (FRAMEWORKS.test(module)) return null;
    // The import path is not known. It is a folder above the importer, or else one that is no package.
    const homes = (this.byDottedName.get(module) ?? [])
      .map((path) => ({ path, home: path.slice(0, -module.length) }))
      .sort((one, other) => other.home.length - one.home.length);
    const outside = homes.filter(({ home }) => !this.files.has(`${home}__init__.py`));
    const isLibrary = LIBRARIES.test(module);
    const above = (isLibrary ? outside.filter(({ home }) => home === "") : [...outside, ...homes]).find(
      ({ path, home }) => importer.startsWith(home) && this.findFile(path) !== importer,
    );
    const elsewhere = outside.findLast(({ path }) => !isLibrary && this.findFile(path) !== importer);
    return (above ?? elsewhere)?.path ?? null;
  }

  hasModule(path: string): boolean {
    return this.paths.has(path);
  }

  /** Undefined for a folder without an `__init__.py`. */
  findFile(path: string): string | undefined {
    return this.paths.get(path === "." ? "__init__" : path);
  }

  private index(steps: string[]): void {
    const path = steps.join("/");
    if (this.paths.has(path)) return;
    this.paths.set(
      path,
      [`${path}/__init__.py`, `${path}.py`].find((file) => this.files.has(file)),
    );
    for (const start of steps.keys()) {
      const name = steps.slice(start).join(".");
      const known = this.byDottedName.get(name) ?? [];
      known.push(path);
      this.byDottedName.set(name, known);
    }
  }
}
