import { posix } from "node:path";
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, type ParsedFiles } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { Models } from "./models.js";
import { readChain, unwrap } from "./php.js";

const TYPE = /^(class|trait|enum|interface)_declaration$/;
const MAX_DEPTH = 16;

export interface Lineage {
  /** The class, its traits, then its parents with theirs. */
  types: Located[];
  /** The whole names of the parents and traits that the project does not hold. */
  outside: string[];
}

/** Classes and constants, by the names that a file knows them under. */
export class PhpProject {
  readonly models: Models = new Models(this);
  private readonly lineages = new Map<TreeNode, Lineage>();
  private readonly methods = new Map<TreeNode, Map<string, Located>>();
  private functions: Map<string, string[]> | undefined;
  private readonly byName = new Map<string, string[]>();
  private readonly imports = new Map<string, Map<string, string>>();

  constructor(readonly files: ParsedFiles) {
    for (const file of files.names) {
      const name = posix.basename(file, ".php");
      this.byName.set(name, [...(this.byName.get(name) ?? []), file]);
    }
  }

  /** The folder of the app that a file belongs to, ending in a slash unless it is the project's root. */
  findHome(file: string): string {
    const folders = ["", ...[...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1))];
    return (
      folders.findLast((one) => this.files.has(`${one}artisan`) || this.files.has(`${one}bootstrap/app.php`)) ?? ""
    );
  }

  qualify({ file, node }: Located): string {
    if (node.text.startsWith("\\")) return node.text.slice(1);
    const imports = this.readImports(file);
    const [first = "", ...rest] = node.text.split("\\");
    const name = /^(self|static)$/.test(first) ? posix.basename(file, ".php") : first;
    return [imports.get(name) ?? [imports.get(""), name], rest].flat().filter(Boolean).join("\\");
  }

  /** Autoloading needs a class to be in a file of its name. */
  findClass(name: string, near: string): Located | undefined {
    const steps = name.split("\\").filter(Boolean);
    const short = steps.pop() ?? "";
    const home = this.findHome(near);
    const fitting = (this.byName.get(short) ?? []).filter((one) => this.readImports(one).get("") === steps.join("\\"));
    const file = fitting.find((one) => this.findHome(one) === home) ?? fitting[0];
    const node = file === undefined ? undefined : findNodes(this.files.tree(file).root, TYPE, TYPE)[0];
    return file === undefined || node === undefined ? undefined : { file, node };
  }

  resolveClass(name: Located): Located | undefined {
    return this.findClass(this.qualify(name), name.file);
  }

  readLineage(type: Located): Lineage {
    const lineage = this.lineages.get(type.node) ?? this.addLineage(type, { types: [], outside: [] });
    this.lineages.set(type.node, lineage);
    return lineage;
  }

  private addLineage(type: Located, lineage: Lineage): Lineage {
    if (lineage.types.some(({ node }) => node === type.node)) return lineage;
    lineage.types.push(type);
    const clauses = [
      ...listMembers(type, "use_declaration"),
      ...type.node.parts.filter((one) => one.type === "base_clause"),
    ];
    for (const node of clauses.flatMap(({ parts }) => parts).filter((one) => one.type.endsWith("name"))) {
      const parent = this.resolveClass({ file: type.file, node });
      if (parent === undefined) lineage.outside.push(this.qualify({ file: type.file, node }));
      else this.addLineage(parent, lineage);
    }
    return lineage;
  }

  listMethods(type: Located): Located[] {
    return this.readLineage(type).types.flatMap((owner) =>
      listMembers(owner, "method_declaration").map((node) => ({ file: owner.file, node })),
    );
  }

  findMethod(type: Located, name: string): Located | undefined {
    const named = (method: Located): [string, Located] => [method.node.field("name")?.text.toLowerCase() ?? "", method];
    const methods = this.methods.get(type.node) ?? new Map(this.listMethods(type).toReversed().map(named));
    this.methods.set(type.node, methods);
    return methods.get(name.toLowerCase());
  }

  /** The type of a property, which may be a parameter of the constructor. */
  findPropertyType(type: Located, name: string): Located | undefined {
    for (const owner of this.readLineage(type).types) {
      const promoted = listMembers(owner, "method_declaration")
        .flatMap((one) => one.field("parameters")?.parts ?? [])
        .filter((one) => one.type === "property_promotion_parameter");
      const member = [...promoted, ...listMembers(owner, "property_declaration")].find(
        (one) => (one.field("name") ?? one.parts.at(-1)?.parts[0])?.text === name,
      );
      if (member !== undefined) return { file: owner.file, node: member.field("type") ?? member };
    }
    return undefined;
  }

  /** A helper function of the project's, if only one has the name. */
  findFunction(name: string): Located | undefined {
    const files = this.listFunctions().get(name) ?? [];
    const found = files.flatMap((file) =>
      findNodes(this.files.tree(file).root, /^function_definition$/, TYPE)
        .filter((node) => node.field("name")?.text === name)
        .map((node) => ({ file, node })),
    );
    return found.length === 1 ? found[0] : undefined;
  }

  /** The value of a constant, or of a property if the name begins with `$`. */
  findValue(type: Located, name: string): Located | undefined {
    for (const owner of this.readLineage(type).types) {
      const members = ["const_declaration", "property_declaration"].flatMap((kind) => listMembers(owner, kind));
      const node = members.flatMap(({ parts }) => parts).find(({ parts }) => parts[0]?.text === name)?.parts[1];
      if (node !== undefined) return { file: owner.file, node };
    }
    return undefined;
  }

  /** A string, a number or a class's name. Paths of files are relative to the project's root. */
  readText(file: string, outer: TreeNode | undefined, depth = 0): string {
    if (outer === undefined || depth > MAX_DEPTH) return UNKNOWN;
    const node = unwrap(outer);
    const read = (inner: TreeNode | undefined): string => this.readText(file, inner, depth + 1);
    const readPart = ({ type, text }: TreeNode): string =>
      type === "string_content" ? text : type === "escape_sequence" ? text.replace(/^\\(?=[\\'"$])/, "") : UNKNOWN;
    if (/^(encapsed_)?string$/.test(node.type)) return node.parts.map(readPart).join("");
    if (/^(integer|float)$/.test(node.type)) return node.text;
    if (node.text === "__DIR__") return posix.dirname(file);
    if (node.type === "binary_expression" && node.field("operator")?.text === ".")
      return this.readText(file, node.field("left"), depth + 0.25) + read(node.field("right"));
    if (node.type === "class_constant_access_expression") {
      const [owner = node, member = node] = node.parts;
      if (member.text === "class") return `\\${this.qualify({ file, node: owner })}`;
      const type = this.resolveClass({ file, node: owner });
      const value = type && this.findValue(type, member.text);
      return value === undefined ? UNKNOWN : this.readText(value.file, value.node, depth + 1);
    }
    const { start, calls } = readChain(node);
    const [call] = calls;
    if (start !== undefined || call === undefined || calls.length > 1) return UNKNOWN;
    const [first, ...others] = call.args;
    if (call.name === "base_path") return this.findHome(file) + (first ? read(first) : ".");
    if (call.name === "app_path") return `${this.findHome(file)}app/${first ? read(first) : ""}`;
    if (call.name === "dirname" && others.length === 0) return `${read(first)}/..`;
    return call.name === "sprintf" ? read(first).replace(/%[sd]/g, () => read(others.shift())) : UNKNOWN;
  }

  /** The files that seem to define each function. A method has a modifier before `function`. */
  private listFunctions(): Map<string, string[]> {
    if (this.functions !== undefined) return this.functions;
    this.functions = new Map();
    for (const file of this.files.names)
      for (const [, name = ""] of this.files.read(file).matchAll(/^[ \t]*function (\w+)\(/gm))
        this.functions.set(name, [...new Set(this.functions.get(name)).add(file)]);
    return this.functions;
  }

  /** By their short names. The file's own namespace is under the empty name. */
  private readImports(file: string): Map<string, string> {
    const known = this.imports.get(file);
    if (known !== undefined) return known;
    const nodes = findNodes(this.files.tree(file).root, /^namespace_(definition|use_declaration)$/, TYPE);
    const imports = new Map([["", nodes.find((one) => one.field("name"))?.field("name")?.text ?? ""]]);
    for (const declaration of nodes.filter(({ type }) => type === "namespace_use_declaration")) {
      const group = declaration.field("body") ? `${declaration.parts[0]?.text}\\` : "";
      for (const clause of findNodes(declaration, /^namespace_use_clause$/)) {
        const name = `${group}${clause.parts[0]?.text}`.replace(/^\\/, "");
        imports.set(clause.field("alias")?.text ?? name.replace(/.*\\/, ""), name);
      }
    }
    this.imports.set(file, imports);
    return imports;
  }
}

export function listMembers({ node }: Located, kind: string): TreeNode[] {
  return node.field("body")?.parts.filter(({ type }) => type === kind) ?? [];
}
