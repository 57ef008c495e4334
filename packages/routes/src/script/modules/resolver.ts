import { posix } from "node:path";
import { isScript } from "@gatewright/syntax";
import JSON5 from "json5";
import * as z from "zod";
import type { Sources } from "../../sources.js";

export type Target = { kind: "file"; file: string } | { kind: "package"; name: string } | { kind: "asset" | "missing" };

/** A specifier with at most one `*`, and the paths from the project's root that it stands for. */
type Alias = [pattern: string, targets: string[]];

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json"];

const tsconfigSchema = z.object({
  extends: z.union([z.string(), z.array(z.string())]).optional(),
  references: z.array(z.object({ path: z.string() })).optional(),
  compilerOptions: z
    .object({ baseUrl: z.string().optional(), paths: z.record(z.string(), z.array(z.string())).optional() })
    .optional(),
});
const manifestSchema = z.object({
  name: z.string().optional(),
  main: z.string().optional(),
  exports: z.unknown().optional(),
  imports: z.record(z.string(), z.unknown()).optional(),
  _moduleAliases: z.record(z.string(), z.string()).optional(),
});

/** Finds the file behind an import: relative, aliased in a tsconfig or package.json, or in a workspace package. */
export class Resolver {
  private readonly files: Set<string>;
  private readonly aliases = new Map<string, Alias[]>();
  private readonly workspace: Alias[];
  private readonly targets = new Map<string, Target>();

  constructor(private readonly sources: Sources) {
    this.files = new Set(sources.projectFiles);
    const manifests = sources.projectFiles.filter((file) => file.endsWith("/package.json"));
    this.workspace = manifests.flatMap((file) => this.readPackage(file));
  }

  resolve(source: string, from: string): Target {
    const folder = posix.dirname(from);
    const key = `${folder}\0${source}`;
    const target = this.targets.get(key) ?? this.find(source, folder);
    this.targets.set(key, target);
    return target;
  }

  private find(source: string, folder: string): Target {
    const isRelative = /^\.\.?(\/|$)/.test(source);
    const paths = isRelative
      ? [posix.join(folder, source)]
      : expand([...this.listAliases(folder), ...this.workspace, ...listUsualAliases(folder)], source);
    const file = paths.flatMap(listCandidates).find((candidate) => this.files.has(candidate));
    if (file !== undefined)
      return isScript(file) || file.endsWith(".json") ? { kind: "file", file } : { kind: "asset" };
    const isOwn = isRelative || /^([#~$/]|@\/|src\/)/.test(source);
    return isOwn ? { kind: "missing" } : { kind: "package", name: source.replace(/^node:/, "") };
  }

  /** The nearest settings first. */
  private listAliases(folder: string): Alias[] {
    let aliases = this.aliases.get(folder);
    if (aliases === undefined) {
      const { imports = {}, _moduleAliases = {} } =
        this.readJson(posix.join(folder, "package.json"), manifestSchema) ?? {};
      const folders = Object.entries(_moduleAliases).flatMap(
        ([name, path]) =>
          [
            [name, path],
            [`${name}/*`, `${path}/*`],
          ] as const,
      );
      aliases = [
        ...["tsconfig.json", "jsconfig.json"].flatMap((name) => this.readTsconfig(posix.join(folder, name), new Set())),
        ...[...Object.entries(imports), ...folders].map(
          ([pattern, target]): Alias => [pattern, listTargets(target, folder)],
        ),
        ...(folder === "." ? [] : this.listAliases(posix.dirname(folder))),
      ];
      this.aliases.set(folder, aliases);
    }
    return aliases;
  }

  private readTsconfig(file: string, seen: Set<string>): Alias[] {
    const config = seen.has(file) ? undefined : this.readJson(file, tsconfigSchema);
    if (config === undefined) return [];
    seen.add(file);
    const folder = posix.dirname(file);
    const { baseUrl, paths = {} } = config.compilerOptions ?? {};
    const base = posix.join(folder, baseUrl ?? ".");
    const others = [config.extends ?? [], config.references?.map(({ path }) => path) ?? []].flat();
    return [
      ...Object.entries(paths).map(([pattern, targets]): Alias => [pattern, listTargets(targets, base)]),
      ...(baseUrl === undefined ? [] : [["*", [`${base}/*`]] satisfies Alias]),
      ...others.flatMap((path) => this.readTsconfig(posix.join(folder, path.replace(/(\.json)?$/, ".json")), seen)),
    ];
  }

  private readPackage(file: string): Alias[] {
    const { name, main, exports } = this.readJson(file, manifestSchema) ?? {};
    if (name === undefined) return [];
    const folder = posix.dirname(file);
    const entry = typeof exports === "object" && exports !== null && "." in exports ? exports["."] : exports;
    return [
      [name, listTargets([entry, main, "src/index", "index"], folder)],
      [`${name}/*`, listTargets(["src/*", "*"], folder)],
    ];
  }

  private readJson<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> | undefined {
    if (!this.files.has(file)) return undefined;
    try {
      return schema.parse(JSON5.parse(this.sources.read(file)));
    } catch {
      // Its aliases then lead nowhere, and what is imported through them is unchecked.
      return undefined;
    }
  }
}

/** A bundler's settings are code, and are not read. By custom they give these names to the importer's `src` folder. */
function listUsualAliases(folder: string): Alias[] {
  const top = /^(.*\/)?src(?=\/|$)/.exec(folder)?.[0];
  return top === undefined ? [] : ["@/*", "~/*"].map((pattern) => [pattern, [`${top}/*`]]);
}

function listTargets(target: unknown, folder: string): string[] {
  if (typeof target === "string") return [posix.join(folder, target)];
  return typeof target === "object" && target !== null
    ? Object.values(target).flatMap((inner) => listTargets(inner, folder))
    : [];
}

function expand(aliases: Alias[], source: string): string[] {
  return aliases.flatMap(([pattern, targets]) => {
    const [start = "", end] = pattern.split("*");
    if (end === undefined) return pattern === source ? targets : [];
    if (!source.startsWith(start) || !source.endsWith(end)) return [];
    const middle = source.slice(start.length, source.length - end.length);
    return targets.map((target) => posix.normalize(target.replace("*", () => middle)));
  });
}

function listCandidates(path: string): string[] {
  // TypeScript imports `./a.js` to mean `./a.ts`.
  const stem = path.replace(/\.[cm]?jsx?$/, "");
  return [
    path,
    ...EXTENSIONS.map((extension) => stem + extension),
    ...EXTENSIONS.map((extension) => posix.join(path, `index${extension}`)),
  ];
}
