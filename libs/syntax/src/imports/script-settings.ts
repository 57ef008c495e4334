// What tsconfig.json and package.json files say about import names. Dependencies need not be installed.
import { posix } from "node:path";
import { createPathsMatcher, type PathsMatcher } from "get-tsconfig";
import JSON5 from "json5";
import * as z from "zod";
import type { ProjectSource } from "./resolution.js";

/** A specifier with at most one `*`, and the paths from the project's root that it stands for. */
type Alias = [pattern: string, targets: string[]];

interface FolderSettings {
  matchers: PathsMatcher[];
  patterns: string[];
  aliases: Alias[];
  dependencies: Set<string>;
  /** The nearest folder with a package.json. */
  root: string;
}

interface PathOptions {
  /** From the project's root. */
  baseUrl?: string;
  paths?: { folder: string; entries: Record<string, string[]> };
}

const names = z.record(z.string(), z.unknown()).catch({});
const tsconfigSchema = z.object({
  extends: z.union([z.string(), z.array(z.string())]).optional(),
  references: z.array(z.object({ path: z.string() })).optional(),
  compilerOptions: z
    .object({ baseUrl: z.string().optional(), paths: z.record(z.string(), z.array(z.string())).optional() })
    .optional(),
});
const manifestSchema = z.object({
  name: z.string().optional(),
  main: z.unknown().optional(),
  exports: z.unknown().optional(),
  imports: names,
  _moduleAliases: names,
  dependencies: names,
  devDependencies: names,
  peerDependencies: names,
});

export class ScriptSettings {
  private readonly folders = new Map<string, FolderSettings>();
  private readonly workspace = new Map<string, { folder: string; aliases: Alias[] }>();

  constructor(private readonly source: Required<ProjectSource>) {
    for (const file of source.files) if (posix.basename(file) === "package.json") this.addPackage(file);
  }

  /** The paths that a name may stand for, by the nearest settings first. */
  expand(specifier: string, folder: string): string[] {
    const { matchers, aliases, root } = this.readFolder(folder);
    const exported = this.workspace.get(namePackage(specifier))?.aliases ?? [];
    return [
      ...matchers.flatMap((match) => match(specifier)).map((path) => path.replace(/^([A-Za-z]:)?\//, "")),
      ...expandAliases([...aliases, ...exported, ...listUsualAliases(folder, root)], specifier),
    ];
  }

  isAliased(specifier: string, folder: string): boolean {
    const { patterns } = this.readFolder(folder);
    return patterns.some((pattern) => pattern !== "*" && expandAliases([[pattern, [""]]], specifier).length > 0);
  }

  isWorkspacePackage(specifier: string): boolean {
    return this.workspace.has(namePackage(specifier));
  }

  isDependency(specifier: string, folder: string): boolean {
    return this.readFolder(folder).dependencies.has(namePackage(specifier));
  }

  listRoots(folder: string): string[] {
    const { root } = this.readFolder(folder);
    return [root, posix.join(root, "src")];
  }

  private readFolder(folder: string): FolderSettings {
    const known = this.folders.get(folder);
    if (known !== undefined) return known;
    const outer = folder === "." || folder.startsWith("..") ? undefined : this.readFolder(posix.dirname(folder));
    const manifest = this.readJson(posix.join(folder, "package.json"), manifestSchema);
    const configs = ["tsconfig.json", "jsconfig.json"].flatMap((name) => this.listConfigs(posix.join(folder, name)));
    const { imports = {}, _moduleAliases = {}, dependencies, devDependencies, peerDependencies } = manifest ?? {};
    const aliases = [
      ...Object.entries(imports),
      ...Object.entries(_moduleAliases).flatMap(([name, path]): [string, unknown][] => [
        [name, path],
        [`${name}/*`, `${path}/*`],
      ]),
    ].map(([pattern, target]): Alias => [pattern, listTargets(target, folder)]);
    const own = Object.keys({ ...dependencies, ...devDependencies, ...peerDependencies });
    const settings = {
      matchers: [...configs.flatMap(createMatcher), ...(outer?.matchers ?? [])],
      patterns: [...configs.flatMap(({ paths }) => Object.keys(paths?.entries ?? {})), ...(outer?.patterns ?? [])],
      aliases: [...aliases, ...(outer?.aliases ?? [])],
      dependencies: manifest || !outer ? new Set([...own, ...(outer?.dependencies ?? [])]) : outer.dependencies,
      root: manifest || !outer ? folder : outer.root,
    };
    this.folders.set(folder, settings);
    return settings;
  }

  /** A config, and those that it refers to. */
  private listConfigs(file: string): PathOptions[] {
    const config = this.readJson(file, tsconfigSchema);
    if (config === undefined) return [];
    const references = (config.references ?? []).map(({ path }) => posix.join(posix.dirname(file), path));
    return [file, ...references].map((one) => this.readOptions(one, []));
  }

  // The library's own reader refuses a config that extends a package which is not installed.
  private readOptions(path: string, seen: string[]): PathOptions {
    const file = [path, `${path}.json`, `${path}/tsconfig.json`].find((one) => this.source.has(one));
    const config = file === undefined || seen.includes(file) ? undefined : this.readJson(file, tsconfigSchema);
    if (file === undefined || config === undefined) return {};
    const folder = posix.dirname(file);
    const parents = [config.extends ?? []].flat().map((name) => {
      const home = this.workspace.get(namePackage(name));
      const parent = home ? posix.join(home.folder, name.slice(namePackage(name).length)) : posix.join(folder, name);
      return this.readOptions(parent, [...seen, file]);
    });
    const { baseUrl, paths } = config.compilerOptions ?? {};
    return Object.assign(
      {},
      ...parents,
      baseUrl === undefined ? {} : { baseUrl: posix.join(folder, baseUrl) },
      paths === undefined ? {} : { paths: { folder, entries: paths } },
    );
  }

  private addPackage(file: string): void {
    const { name, main, exports } = this.readJson(file, manifestSchema) ?? {};
    const folder = posix.dirname(file);
    // A project may be named after a package that it uses. Only `exports` lets it import itself by name.
    if (name === undefined || (folder === "." && exports === undefined)) return;
    const entries = typeof exports === "object" && exports !== null ? Object.entries(exports) : [];
    const subpaths = entries.filter(([key]) => key.startsWith("."));
    const targets: [string, unknown][] = [
      ...(subpaths.length > 0 ? subpaths : [[".", exports] satisfies [string, unknown]]),
      [".", [main, "src/index", "index"]],
      ["./*", ["src/*", "*"]],
    ];
    const aliases = targets.map(([key, target]): Alias => [name + key.slice(1), listTargets(target, folder)]);
    this.workspace.set(name, { folder, aliases });
  }

  private readJson<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> | undefined {
    if (!this.source.has(file)) return undefined;
    try {
      return schema.parse(JSON5.parse(this.source.read(file)));
    } catch {
      // Its aliases then lead nowhere, and what is imported through them is unresolved.
      return undefined;
    }
  }
}

function createMatcher({ baseUrl, paths }: PathOptions): PathsMatcher[] {
  if (baseUrl === undefined && paths === undefined) return [];
  const compilerOptions = { baseUrl: baseUrl && ".", paths: paths?.entries };
  const path = posix.join("/", baseUrl ?? paths?.folder ?? "", "tsconfig.json");
  try {
    const matcher = createPathsMatcher({ path, config: { compilerOptions } });
    return matcher === null ? [] : [matcher];
  } catch {
    // TypeScript refuses such paths too.
    return [];
  }
}

/** A bundler's settings are code, and are not read. By custom they give these names to `src`, or to the package. */
function listUsualAliases(folder: string, root: string): Alias[] {
  const top = /^(.*\/)?src(?=\/|$)/.exec(folder)?.[0] ?? posix.join(root, "src");
  const homes = [`${top}/*`, posix.join(root, "*"), posix.join(root, "app/*")];
  return [
    ["@/*", homes],
    ["~/*", homes],
    ["~~/*", homes],
    ["src/*", [`${top}/*`]],
    ["$lib", [`${top}/lib`]],
    ["$lib/*", [`${top}/lib/*`]],
  ];
}

/** Every condition's target, each after the source that it is built from. */
function listTargets(target: unknown, folder: string): string[] {
  if (typeof target === "string") {
    const source = target.replace(/^(\.\/)?(dist|build|lib|out)\/((src|esm|cjs)\/)?/, "src/").replace(/\.d\.ts$/, "");
    return [...new Set([source, target])].map((path) => posix.join(folder, path));
  }
  return typeof target === "object" && target !== null
    ? Object.values(target).flatMap((inner) => listTargets(inner, folder))
    : [];
}

function expandAliases(aliases: Alias[], specifier: string): string[] {
  return aliases.flatMap(([pattern, targets]) => {
    const [start = "", end] = pattern.split("*");
    if (end === undefined) return pattern === specifier ? targets : [];
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
    const middle = specifier.slice(start.length, specifier.length - end.length);
    return targets.map((target) => posix.normalize(target.replaceAll("*", () => middle)));
  });
}

function namePackage(specifier: string): string {
  return /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
}
