import { isBuiltin } from "node:module";
import { posix } from "node:path";
import type { Node } from "@babel/types";
import { extractScript, isComponent } from "../babel/component-script.js";
import { isScript, type ScriptParser } from "../babel/parse-script.js";
import { walkScript } from "../babel/walk-script.js";
import type { ProjectSource, Resolution } from "./resolution.js";
import { ScriptSettings } from "./script-settings.js";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".json", ".vue", ".svelte"];
const LOADERS = /^(require|require\.resolve|(vi|jest)\.(importActual|requireActual))$/;
const UNRESOLVED: Resolution = { kind: "unresolved" };

/** Finds the file behind an import: relative, aliased in a tsconfig or package.json, or in a workspace package. */
export class ScriptImports {
  private readonly has: (file: string) => boolean;
  private readonly settings: ScriptSettings;
  private readonly known = new Map<string, Resolution>();

  /** `parse` is what `loadScriptParser` gives. Without it, names can be resolved and no file can be listed. */
  constructor(
    private readonly source: ProjectSource,
    private readonly parse?: ScriptParser,
  ) {
    const files = new Set(source.files);
    this.has = source.has ?? ((file) => files.has(file));
    this.settings = new ScriptSettings({ files, has: this.has, read: (file) => source.read(file) });
  }

  resolve(specifier: string, importer: string): Resolution {
    const folder = posix.dirname(importer);
    const key = `${folder}\0${specifier}`;
    const resolution = this.known.get(key) ?? this.find(specifier.replace(/(?<=.)\?.*/, ""), folder);
    this.known.set(key, resolution);
    return resolution;
  }

  /** All that a file imports. A computed name is unresolved, and so is all of a file that does not parse. */
  list(file: string): Resolution[] {
    if (!isScript(file) && !isComponent(file)) return [];
    const { path, text } = extractScript(file, this.source.read(file));
    const tree = this.parse?.(path, text).tree ?? null;
    if (tree === null) return [UNRESOLVED];
    return [...walkScript(tree)].flatMap((node) => {
      const specifier = findSpecifier(node);
      if (specifier === undefined) return [];
      const name = readText(specifier);
      return [name === undefined ? UNRESOLVED : this.resolve(name, file)];
    });
  }

  private find(specifier: string, folder: string): Resolution {
    if (specifier.startsWith("node:")) return { kind: "package" };
    const isRelative = /^\.\.?(\/|$)/.test(specifier);
    const paths = isRelative ? [posix.join(folder, specifier)] : this.settings.expand(specifier, folder);
    const file = this.findFile(paths);
    if (file !== undefined) return { kind: "project", files: [file] };
    if (isRelative || /^([#~$/]|@\/|src\/)/.test(specifier)) return UNRESOLVED;
    if (this.settings.isWorkspacePackage(specifier)) return UNRESOLVED;
    if (isBuiltin(specifier) || this.settings.isDependency(specifier, folder)) return { kind: "package" };
    // An alias of a bundler, or NODE_PATH, as in `@models/user` for `src/models/user`.
    const guesses = this.settings.listRoots(folder).map((root) => posix.join(root, specifier.replace(/^@/, "")));
    const isOwn = this.settings.isAliased(specifier, folder) || (specifier.includes("/") && this.findFile(guesses));
    return isOwn ? UNRESOLVED : { kind: "package" };
  }

  private findFile(paths: string[]): string | undefined {
    return paths.flatMap(listCandidates).find(this.has);
  }
}

function listCandidates(path: string): string[] {
  // TypeScript imports `./a.js` to mean `./a.ts`.
  const stem = path.replace(/\.[cm]?jsx?$/, "");
  return [
    path,
    ...EXTENSIONS.map((extension) => stem + extension),
    ...EXTENSIONS.map((extension) => posix.join(path, `index${extension}`)),
    `${stem}.d.ts`,
  ];
}

function findSpecifier(node: Node): Node | undefined {
  if ("source" in node) return node.source ?? undefined;
  if (node.type === "TSExternalModuleReference") return node.expression;
  if (node.type !== "CallExpression") return undefined;
  const name = nameCallee(node.callee);
  if (name === "import.meta.glob") return node;
  return node.callee.type === "Import" || LOADERS.test(name) ? node.arguments[0] : undefined;
}

function nameCallee(node: Node): string {
  if (node.type === "MemberExpression") return `${nameCallee(node.object)}.${nameCallee(node.property)}`;
  return node.type === "Identifier" ? node.name : node.type === "MetaProperty" ? "import.meta" : "";
}

function readText(node: Node): string | undefined {
  if (node.type === "StringLiteral") return node.value;
  return node.type === "TemplateLiteral" && node.expressions.length === 0 ? node.quasis[0]?.value.raw : undefined;
}
