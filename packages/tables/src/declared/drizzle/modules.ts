// Follows the constants of a Drizzle schema from file to file. Nothing is run.
import { loadScriptParser, type Script, ScriptImports, type ScriptParser } from "@gatewright/syntax";
import { glob } from "tinyglobby";
import { readSource } from "../../read-source.js";

export interface Code {
  node: Script.Node;
  file: string;
}

/** A value as `root(…).one(…).two(…)`. Where the root is Drizzle's own, it is the first link. */
export interface Chain {
  /** The project's value that it begins with, such as a parameter. Null when it begins with Drizzle's. */
  base: Code | null;
  links: Link[];
}

export interface Link {
  /** Empty for a call of a call's result. */
  name: string;
  /** Null for a property that is not called. */
  args: Code[] | null;
}

interface Module {
  constants: Map<string, Script.Node>;
  /** The name there is `*` for a namespace. */
  imports: Map<string, { from: string; name: string }>;
  /** Exported name to local name. */
  exports: Map<string, string>;
  stars: string[];
}

const MAX_DEPTH = 20;
const WRAPPERS = /^TS(As|Satisfies|NonNull|Instantiation)Expression$/;

export class Modules {
  /** Why some of the schema may have been missed. */
  readonly problems: string[] = [];
  private readonly modules = new Map<string, Module>();

  private constructor(
    private readonly root: string,
    private readonly parse: ScriptParser,
    private readonly resolver: ScriptImports,
  ) {}

  static async open(root: string): Promise<Modules> {
    const parse = await loadScriptParser();
    const patterns = ["**/*.{ts,tsx,mts,cts,js,mjs,cjs}", "**/{package,tsconfig*,jsconfig}.json"];
    const files = await glob(patterns, { cwd: root, ignore: ["**/node_modules/**"], followSymbolicLinks: false });
    return new Modules(root, parse, new ScriptImports({ files, read: (file) => readSource(root, file) }, parse));
  }

  /** Every constant that a file exports, its own or another's. */
  listExports(file: string, seen = new Set<string>()): Code[] {
    if (seen.has(file)) return [];
    seen.add(file);
    const { exports, stars } = this.read(file);
    const passedOn = stars.flatMap((from) => {
      const target = this.locate(from, file);
      if (target === null) this.problems.push(`${file} exports ${from}, which was not found`);
      return target === null ? [] : this.listExports(target, seen);
    });
    return [...[...exports.values()].flatMap((name) => this.lookUp(name, file, 0) ?? []), ...passedOn];
  }

  /** What a name, a cast or a call of a helper without parameters stands for. */
  follow({ node, file }: Code, depth = 0): Code {
    const next = (code: Code | null): Code =>
      code === null || depth > MAX_DEPTH ? { node, file } : this.follow(code, depth + 1);
    if (WRAPPERS.test(node.type)) return next({ node: (node as Script.TSAsExpression).expression, file });
    if (node.type === "Identifier") return next(this.lookUp(node.name, file, 0));
    if (node.type === "MemberExpression" && node.object.type === "Identifier" && node.property.type === "Identifier") {
      const namespace = this.read(file).imports.get(node.object.name);
      const target = namespace?.name === "*" ? this.locate(namespace.from, file) : null;
      return next(target === null ? null : this.findExport(node.property.name, target, 0));
    }
    if (node.type !== "CallExpression" || node.arguments.length > 0 || node.callee.type !== "Identifier")
      return { node, file };
    const helper = this.lookUp(node.callee.name, file, 0);
    return next(
      helper?.node.type === "ArrowFunctionExpression" && helper.node.params.length === 0 ? readResult(helper) : null,
    );
  }

  readChain(code: Code, depth = 0): Chain {
    const { node, file } = this.follow(code);
    const imported = node.type === "Identifier" ? this.read(file).imports.get(node.name) : undefined;
    if (imported?.from.startsWith("drizzle-orm"))
      return { base: null, links: imported.name === "*" ? [] : [{ name: imported.name, args: null }] };
    if (
      depth < 3 * MAX_DEPTH &&
      node.type === "MemberExpression" &&
      node.property.type === "Identifier" &&
      !node.computed
    ) {
      const { base, links } = this.readChain({ node: node.object, file }, depth + 1);
      return { base, links: [...links, { name: node.property.name, args: null }] };
    }
    if (depth >= 3 * MAX_DEPTH || node.type !== "CallExpression") return { base: { node, file }, links: [] };
    const { base, links } = this.readChain({ node: node.callee, file }, depth + 1);
    const args = node.arguments.map((argument) => ({ node: argument, file }));
    const last = links.at(-1);
    return {
      base,
      links: last?.args === null ? [...links.slice(0, -1), { ...last, args }] : [...links, { name: "", args }],
    };
  }

  /** The value of a literal, or of a list or an object of literals. Undefined for anything else. */
  readLiteral(code: Code | undefined, depth = 0): unknown {
    if (code === undefined || depth > MAX_DEPTH) return undefined;
    const { node, file } = this.follow(code);
    if (node.type === "StringLiteral" || node.type === "NumericLiteral" || node.type === "BooleanLiteral")
      return node.value;
    if (node.type === "NullLiteral") return null;
    if (node.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
    if (node.type === "UnaryExpression" && node.operator === "-" && node.argument.type === "NumericLiteral")
      return -node.argument.value;
    if (node.type !== "ArrayExpression" && node.type !== "ObjectExpression") return undefined;
    const entries = this.listEntries({ node, file })?.map(
      ([key, value]) => [key, this.readLiteral(value, depth + 1)] as const,
    );
    if (entries === undefined || entries.some(([key, value]) => key === null || value === undefined)) return undefined;
    return node.type === "ArrayExpression" ? entries.map(([, value]) => value) : Object.fromEntries(entries);
  }

  /** The items of a list or an object, with spreads opened. A null key stands for what could not be opened. */
  listEntries(code: Code | undefined, depth = 0): [key: string | null, value: Code][] | undefined {
    if (code === undefined || depth > MAX_DEPTH) return undefined;
    const { node, file } = this.follow(code);
    const items =
      node.type === "ArrayExpression" ? node.elements : node.type === "ObjectExpression" ? node.properties : undefined;
    return items?.flatMap((item): [string | null, Code][] => {
      if (item === null) return [];
      if (item.type === "SpreadElement")
        return this.listEntries({ node: item.argument, file }, depth + 1) ?? [[null, { node: item, file }]];
      if (item.type !== "ObjectProperty") return [[node.type === "ArrayExpression" ? "" : null, { node: item, file }]];
      return [[item.computed ? null : nameOf(item.key), { node: item.value, file }]];
    });
  }

  private lookUp(name: string, file: string, depth: number): Code | null {
    const { constants, imports } = this.read(file);
    const [node, imported] = [constants.get(name), imports.get(name)];
    if (node !== undefined) return { node, file };
    const target = imported === undefined ? null : this.locate(imported.from, file);
    return target === null ? null : this.findExport(imported?.name ?? "", target, depth + 1);
  }

  private findExport(name: string, file: string, depth: number, seen = new Set<string>()): Code | null {
    if (depth > MAX_DEPTH || seen.has(file)) return null;
    seen.add(file);
    const { exports, stars } = this.read(file);
    const local = exports.get(name);
    if (local !== undefined) return this.lookUp(local, file, depth);
    for (const target of stars.flatMap((from) => this.locate(from, file) ?? [])) {
      const found = this.findExport(name, target, depth + 1, seen);
      if (found !== null) return found;
    }
    return null;
  }

  private locate(specifier: string, importer: string): string | null {
    const resolution = this.resolver.resolve(specifier, importer);
    return resolution.kind === "project" ? (resolution.files[0] ?? null) : null;
  }

  private read(file: string): Module {
    const known = this.modules.get(file);
    if (known !== undefined) return known;
    const module: Module = { constants: new Map(), imports: new Map(), exports: new Map(), stars: [] };
    this.modules.set(file, module);
    const { tree, error } = this.parse(file, readSource(this.root, file));
    if (error !== null) this.problems.push(`${file}:${error.line} cannot be parsed: ${error.message}`);
    for (const statement of tree?.program.body ?? []) addStatement(module, statement);
    return module;
  }
}

/** What a function gives, if it does nothing else. */
export function readResult({ node, file }: Code): Code | null {
  if (node.type !== "ArrowFunctionExpression" && node.type !== "FunctionExpression") return null;
  if (node.body.type !== "BlockStatement") return { node: node.body, file };
  const [only] = node.body.body;
  return only?.type === "ReturnStatement" && only.argument ? { node: only.argument, file } : null;
}

function addStatement({ constants, imports, exports, stars }: Module, statement: Script.Statement): void {
  if (statement.type === "ExportAllDeclaration" && statement.exportKind !== "type") stars.push(statement.source.value);
  if (statement.type === "ImportDeclaration") {
    for (const specifier of statement.specifiers) {
      const name =
        specifier.type === "ImportSpecifier"
          ? nameOf(specifier.imported)
          : specifier.type === "ImportDefaultSpecifier"
            ? "default"
            : "*";
      imports.set(specifier.local.name, { from: statement.source.value, name: name ?? "" });
    }
  }
  if (statement.type === "ExportDefaultDeclaration") {
    constants.set("default", statement.declaration);
    exports.set("default", "default");
  }
  const isExport = statement.type === "ExportNamedDeclaration";
  for (const specifier of isExport ? statement.specifiers : []) {
    if (!isExport || specifier.type !== "ExportSpecifier") continue;
    const name = nameOf(specifier.exported) ?? "";
    exports.set(name, statement.source ? `export ${name}` : specifier.local.name);
    if (statement.source) imports.set(`export ${name}`, { from: statement.source.value, name: specifier.local.name });
  }
  const declaration = isExport ? statement.declaration : statement;
  for (const { id, init } of declaration?.type === "VariableDeclaration" ? declaration.declarations : []) {
    if (id.type !== "Identifier" || !init) continue;
    constants.set(id.name, init);
    if (isExport) exports.set(id.name, id.name);
  }
}

function nameOf(node: Script.Node): string | null {
  return node.type === "Identifier" ? node.name : node.type === "StringLiteral" ? node.value : null;
}
