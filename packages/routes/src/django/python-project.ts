import { PythonImports, type TreeNode } from "@gatewright/syntax";
import { findNodes, holds, type Located, type ParsedFiles } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { DEFINITION, readString } from "./python.js";

/** What a name stands for. A `variable` keeps its name, because later statements may add to it. */
export type Meaning =
  | { kind: "module"; path: string }
  | { kind: "library"; name: string }
  | ({ kind: "class" | "function" } & Located)
  | ({ kind: "variable"; name: string; isSure: boolean } & Located)
  | { kind: "unknown" };

export interface Lineage {
  /** In the order in which attributes are looked up. A library's class is given by its whole name. */
  all: (Located | string)[];
  own: Located[];
  outside: string[];
}

interface Binding {
  name: string;
  node: TreeNode;
  /** For an import: the module, and the name that is taken from it. */
  from?: [module: string, member?: string];
}

const NOTHING: Meaning = { kind: "unknown" };
const MAX_DEPTH = 24;

/** The names that modules and classes define, followed through imports. */
export class PythonProject {
  private readonly imports: PythonImports;
  private readonly bindings = new Map<TreeNode, Binding[]>();
  private readonly lineages = new Map<TreeNode, Lineage>();
  private readonly pending = new Set<string>();

  constructor(readonly files: ParsedFiles) {
    this.imports = new PythonImports({ files: files.names, read: (file) => files.read(file) });
  }

  findModule(name: string, importer: string): Meaning {
    const path = this.imports.locate(name, importer);
    if (path !== null) return { kind: "module", path };
    return name.startsWith(".") || name.includes(UNKNOWN) ? NOTHING : { kind: "library", name };
  }

  /** A name such as `"shop.paging.Pages"`, as settings give it. */
  findDotted(name: string, importer: string): Meaning {
    const dot = name.lastIndexOf(".");
    return this.getMember(this.findModule(name.slice(0, dot), importer), name.slice(dot + 1));
  }

  /** Follows a variable that only renames something else. */
  resolve(file: string, node: TreeNode | undefined, depth = 0): Meaning {
    if (node === undefined || depth > MAX_DEPTH) return NOTHING;
    if (node.type === "subscript") return this.resolve(file, node.field("value"), depth + 1);
    if (!/^(attribute|identifier)$/.test(node.type)) return NOTHING;
    const meaning =
      node.type === "attribute"
        ? this.getMember(this.resolve(file, node.field("object"), depth + 1), node.field("attribute")?.text ?? "")
        : this.findName({ file, node });
    const isAlias = meaning.kind === "variable" && meaning.isSure && /^(attribute|identifier)$/.test(meaning.node.type);
    const target = isAlias ? this.resolve(meaning.file, meaning.node, depth + 1) : NOTHING;
    return target.kind === "unknown" ? meaning : target;
  }

  getMember(owner: Meaning, name: string): Meaning {
    if (owner.kind === "library") return { kind: "library", name: `${owner.name}.${name}` };
    if (owner.kind === "class") {
      const found = this.readLineage(owner).own.map((type) => this.getOwnMember(type, name));
      return found.find(({ kind }) => kind !== "unknown") ?? NOTHING;
    }
    if (owner.kind !== "module") return NOTHING;
    const file = this.imports.findFile(owner.path);
    const own = file === undefined ? NOTHING : this.lookIn(file, this.files.tree(file).root, name);
    const path = owner.path === "." ? name : `${owner.path}/${name}`;
    return own.kind === "unknown" && this.imports.hasModule(path) ? { kind: "module", path } : own;
  }

  getOwnMember({ file, node }: Located, name: string): Meaning {
    return this.lookIn(file, node.field("body") ?? node, name);
  }

  listOwnNames({ node }: Located): string[] {
    return [...new Set(this.listBindings(node.field("body") ?? node).map(({ name }) => name))];
  }

  /** The value of a class's attribute. */
  findAttribute(type: Located, name: string): Located | undefined {
    const member = this.getMember({ ...type, kind: "class" }, name);
    return member.kind === "unknown" || !("node" in member) ? undefined : member;
  }

  readLineage(type: Located): Lineage {
    const known = this.lineages.get(type.node);
    if (known !== undefined) return known;
    this.lineages.set(type.node, { all: [type], own: [type], outside: [] });
    const bases = (type.node.field("superclasses")?.parts ?? []).filter((one) => one.type !== "keyword_argument");
    const listed = bases.flatMap((base): Lineage["all"] => {
      const meaning = this.resolve(type.file, base);
      if (meaning.kind === "class") return this.readLineage(meaning).all;
      return base.text === "object" ? [] : [meaning.kind === "library" ? meaning.name : UNKNOWN];
    });
    // A base that several share comes after all of them.
    const keys = listed.map((one) => (typeof one === "string" ? one : one.node));
    const all = [type, ...listed.filter((_, index) => keys.lastIndexOf(keys[index] ?? "") === index)];
    const lineage = {
      all,
      own: all.filter((one) => typeof one !== "string"),
      outside: all.filter((one) => typeof one === "string"),
    };
    this.lineages.set(type.node, lineage);
    return lineage;
  }

  listDecorators(definition: Located): TreeNode[] {
    const [parent] = this.files.listAncestors(definition);
    return parent?.parts.flatMap(({ type, parts }) => (type === "decorator" ? parts : [])) ?? [];
  }

  /** The expression that a constant holds, or else the node itself. */
  follow(file: string, node: TreeNode): Located {
    if (node.type === "parenthesized_expression" && node.parts[0]) return this.follow(file, node.parts[0]);
    const meaning = node.type === "subscript" ? NOTHING : this.resolve(file, node);
    return meaning.kind === "variable" && meaning.isSure ? meaning : { file, node };
  }

  readText(start: string, outer: TreeNode | undefined, depth = 0): string {
    if (outer === undefined || depth > MAX_DEPTH) return UNKNOWN;
    const { file, node } = this.follow(start, outer);
    const read = (inner: TreeNode | undefined): string => this.readText(file, inner, depth + 4);
    if (/^(integer|float)$/.test(node.type)) return node.text.replaceAll("_", "");
    if (node.type === "unary_operator") return node.text;
    if (/^(concatenated_string|parenthesized_expression)$/.test(node.type)) return node.parts.map(read).join("");
    if (node.type === "binary_operator" && node.field("operator")?.text === "+") return node.parts.map(read).join("");
    if (node.type !== "string") return UNKNOWN;
    const marks = node.parts[0]?.text.toLowerCase() ?? "";
    const pieces = node.parts.slice(1, -1).map((part) => {
      if (part.type === "interpolation") return read(part.field("expression"));
      const text = marks.includes("f") ? part.text.replace(/([{}])\1/g, "$1") : part.text;
      return marks.includes("r") ? text : text.replace(/\\([\\'"])/g, "$1");
    });
    return pieces.join("");
  }

  /** The items of a list, through constants, `+` and `*`. A part that cannot be read is given as it is. */
  listItems(start: string, outer: TreeNode, depth = 0): Located[] {
    const { file, node } = this.follow(start, outer);
    const expand = (inner: TreeNode): Located[] => this.listItems(file, inner, depth + 4);
    if (depth > MAX_DEPTH) return [{ file, node }];
    if (/^(list_splat|parenthesized_expression)$/.test(node.type) || node.field("operator")?.text === "+")
      return node.parts.flatMap(expand);
    if (!/^(list|tuple|set|expression_list)$/.test(node.type)) return [{ file, node }];
    return node.parts.flatMap((part) => (part.type === "list_splat" ? expand(part) : { file, node: part }));
  }

  /** Each value that the settings give a key of `REST_FRAMEWORK`. */
  listSettings(key: string): Located[] {
    return this.files.search(new RegExp(`["']${key}["']`)).flatMap((file) =>
      findNodes(this.files.tree(file).root, /^(pair|assignment)$/).flatMap((one) => {
        const name = one.field("key") ?? one.field("left")?.field("subscript");
        const node = one.field("value") ?? one.field("right");
        return node && readString(name) === key ? { file, node } : [];
      }),
    );
  }

  private findName({ file, node }: Located): Meaning {
    const ancestors = this.files.listAncestors({ file, node });
    const scopes = ancestors.filter((one) => DEFINITION.test(one.type) && holds(one.field("body") ?? one, node));
    for (const [index, scope] of scopes.entries()) {
      const isClass = scope.type === "class_definition";
      if (isClass && index > 0) continue;
      const parameters = scope.field("parameters")?.parts ?? [];
      if (parameters.some((one) => (one.parts[0] ?? one).text === node.text)) return NOTHING;
      const meaning = this.lookIn(file, scope.field("body") ?? scope, node.text, node.start);
      if (meaning.kind !== "unknown") return meaning;
    }
    const isLater = scopes.some(({ type }) => type !== "class_definition");
    return this.lookIn(file, this.files.tree(file).root, node.text, isLater ? undefined : node.start);
  }

  private lookIn(file: string, scope: TreeNode, name: string, before = Number.POSITIVE_INFINITY): Meaning {
    const bindings = this.listBindings(scope).filter(({ node }) => node.end <= before);
    const own = bindings.filter((binding) => binding.name === name);
    const last = own.at(-1);
    if (last !== undefined && last.from === undefined) {
      const { node } = last;
      if (DEFINITION.test(node.type))
        return { kind: node.type === "class_definition" ? "class" : "function", file, node };
      const isPlain = node.type === "assignment" && scope.parts.some(({ parts }) => parts[0] === node);
      return { kind: "variable", name, isSure: isPlain, file, node: node.field("right") ?? node };
    }
    const key = `${file} ${name}`;
    if (this.pending.has(key)) return NOTHING;
    this.pending.add(key);
    const sources = last ? [last] : bindings.filter((binding) => binding.name === "*").toReversed();
    const found = sources.map(({ from }) => {
      const [module = "", member] = from ?? [];
      const owner = this.findModule(module, file);
      if (member === "*" && owner.kind === "library") return NOTHING;
      return member === undefined ? owner : this.getMember(owner, member === "*" ? name : member);
    });
    this.pending.delete(key);
    return found.find(({ kind }) => kind !== "unknown") ?? NOTHING;
  }

  private listBindings(scope: TreeNode): Binding[] {
    const statements = /^(import_(from_)?statement|(augmented_)?assignment|(class|function)_definition)$/;
    const bindings = this.bindings.get(scope) ?? findNodes(scope, statements, DEFINITION).flatMap(readBindings);
    this.bindings.set(scope, bindings);
    return bindings;
  }
}

function readBindings(node: TreeNode): Binding[] {
  if (DEFINITION.test(node.type)) return [{ name: node.field("name")?.text ?? "", node }];
  const target = node.field("left");
  if (target !== undefined)
    return target.type === "identifier" && node.field("right") ? [{ name: target.text, node }] : [];
  const module = node.field("module_name")?.text;
  if (node.parts.at(-1)?.type === "wildcard_import") return [{ name: "*", node, from: [module ?? "", "*"] }];
  return node.fields("name").map((item) => {
    const imported = (item.field("name") ?? item).text;
    const alias = item.field("alias")?.text;
    const top = imported.replace(/\..*/, "");
    return { name: alias ?? top, node, from: module === undefined ? [alias ? imported : top] : [module, imported] };
  });
}

export function getLastName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}
