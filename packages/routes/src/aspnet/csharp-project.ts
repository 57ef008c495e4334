import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, type ParsedFiles } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import { findLocal, getInitializer, getName, listMembers, listTypeArguments, readCall, TYPE } from "./csharp.js";

/** A type as it is written, with what its holder's type parameters stand for. */
export interface Written extends Located {
  bound?: ReadonlyMap<string, Written>;
}

export interface Lineage {
  /** Each part of the type, then those of its base classes. */
  parts: Written[];
  /** The base class that the project does not hold. */
  outside?: string;
}

const DECLARATION = /\b(?:class|record|struct|enum|interface)\s+(?:class\s+|struct\s+)?(\w+)/g;
const MAX_DEPTH = 16;

/** Types and constants by name. A file is parsed only once a name leads to it. */
export class CSharpProject {
  private readonly byName = new Map<string, Set<string>>();
  private readonly declared = new Map<string, TreeNode[]>();

  constructor(readonly files: ParsedFiles) {
    for (const file of files.names) {
      for (const [, name = ""] of files.read(file).matchAll(DECLARATION))
        this.byName.set(name, (this.byName.get(name) ?? new Set()).add(file));
    }
  }

  listTypes(file: string): Located[] {
    const nodes =
      this.declared.get(file) ?? findNodes(this.files.tree(file).root, TYPE, /^(block|method_declaration)$/);
    this.declared.set(file, nodes);
    return nodes.map((node) => ({ file, node }));
  }

  listNamed(name: string): Located[] {
    return [...(this.byName.get(name) ?? [])]
      .flatMap((file) => this.listTypes(file))
      .filter(({ node }) => getName(node) === name);
  }

  /** The parts of one type: a partial one has several. Empty if the name is a library's, or fits several types. */
  findType(written: Written): Written[] {
    const name = getName(written.node);
    const args = listTypeArguments(written.node);
    const all = this.listNamed(name).filter(({ node }) => listTypeParameters(node).length === args.length);
    const qualifier = (written.node.field("qualifier") ?? written.node.field("expression"))?.text;
    const here = `${this.getScope(written)}.`;
    const text = this.files.read(written.file);
    const rank = (type: Located): number => {
      const scope = this.getScope(type);
      if (qualifier !== undefined) return `.${scope}`.endsWith(`.${qualifier}`) ? 1 : -1;
      return scope !== "" && here.startsWith(`${scope}.`) ? 2 + scope.length : text.includes(`using ${scope};`) ? 1 : 0;
    };
    const best = Math.max(0, ...all.map(rank));
    const ranked = all.filter((type) => rank(type) === best);
    const nearest = Math.max(...ranked.map(({ file }) => countShared(file, written.file)));
    const isPartial = ranked.every((type) =>
      /\bpartial\b/.test(type.node.parts.map((one) => (one.type === "modifier" ? one.text : "")).join(" ")),
    );
    const fitting = isPartial ? ranked : ranked.filter(({ file }) => countShared(file, written.file) === nearest);
    if (new Set(fitting.map((type) => this.getScope(type))).size > 1 || (!isPartial && fitting.length > 1)) return [];
    return fitting.map((type) => ({
      ...type,
      bound: new Map(
        listTypeParameters(type.node).map((parameter, index) => [
          parameter,
          { ...written, node: args[index] ?? written.node },
        ]),
      ),
    }));
  }

  readLineage(own: Written[], depth = 0): Lineage {
    const bases = own.flatMap((part) =>
      (part.node.parts.find(({ type }) => type === "base_list")?.parts.slice(0, 1) ?? []).map((node) => ({
        ...part,
        node: node.field("type") ?? node,
      })),
    );
    for (const base of depth < MAX_DEPTH ? bases : []) {
      const parts = this.findType(base);
      if (parts.length === 0 ? /^I[A-Z]/.test(getName(base.node)) : parts[0]?.node.type === "interface_declaration")
        continue;
      const rest = parts.length === 0 ? { parts, outside: getName(base.node) } : this.readLineage(parts, depth + 1);
      return { ...rest, parts: [...own, ...rest.parts] };
    }
    return { parts: own };
  }

  /** With its other parts. */
  complete(type: Located): Written[] {
    const parts = this.findType({ file: type.file, node: type.node.field("name") ?? type.node });
    return parts.some(({ node }) => node === type.node) ? parts : [type];
  }

  /** The members of a name that code at a node can use unqualified, or that `Type.Name` stands for. */
  findMembers(use: Located): Written[] {
    const owner = use.node.field("expression");
    const ancestors = this.files.listAncestors(use);
    const holders =
      owner && owner.text !== "this"
        ? [this.findType({ file: use.file, node: owner })]
        : ancestors.filter(({ type }) => TYPE.test(type)).map((node) => this.complete({ file: use.file, node }));
    const name = getName(use.node);
    const locals = owner
      ? []
      : findNodes(
          ancestors.findLast(({ type }) => type === "block") ?? ancestors.at(-1),
          /^local_function_statement$/,
          TYPE,
        ).map((node) => ({ file: use.file, node }));
    const members = holders
      .flatMap((holder) => this.readLineage(holder).parts)
      .flatMap((part) =>
        listMembers(part.node, /^(method|property|field)_declaration$/)
          .flatMap((node) => (node.type === "field_declaration" ? findNodes(node, /^variable_declarator$/) : node))
          .map((node) => ({ ...part, node })),
      );
    return [...locals, ...members].filter(({ node }) => getName(node) === name);
  }

  /** A string or a number that is constant. `known` gives the text of parameters. */
  readText(
    file: string,
    node: TreeNode | undefined,
    known: ReadonlyMap<string, string> = new Map(),
    depth = 0,
  ): string {
    if (node === undefined || depth > MAX_DEPTH) return UNKNOWN;
    const read = (inner: TreeNode | undefined): string => this.readText(file, inner, known, depth + 1);
    const { type, text, parts } = node;
    if (type === "string_literal") return text.slice(1, -1).replace(/\\(.)/g, "$1");
    if (type === "verbatim_string_literal") return text.slice(2, -1);
    if (/^(integer_literal|real_literal|prefix_unary_expression)$/.test(type)) return text.replace(/_|[dfmlu]+$/gi, "");
    if (/^[Ss]tring\.Empty$/.test(text)) return "";
    if (type === "interpolated_string_expression")
      return parts
        .map((part) =>
          part.type === "interpolation"
            ? read(part.parts[1])
            : part.type === "string_content"
              ? part.text.replace(/([{}])\1/g, "$1")
              : "",
        )
        .join("");
    if (type === "parenthesized_expression" || node.field("operator")?.text === "+") return parts.map(read).join("");
    if (readCall(node)?.name === "nameof") return getName(readCall(node)?.args[0]);
    if (!/^(identifier|member_access_expression)$/.test(type)) return UNKNOWN;
    if (known.has(text)) return known.get(text) ?? UNKNOWN;
    const local = type === "identifier" ? this.findLocal({ file, node }) : undefined;
    const [member] = local ? [{ file, node: local }] : this.findMembers({ file, node });
    const value = member && (getInitializer(member.node) ?? member.node.field("value")?.parts[0]);
    const isSettable = member?.node.field("accessors")?.text.includes("set");
    return member && !isSettable ? this.readText(member.file, value, undefined, depth + 2) : UNKNOWN;
  }

  findLocal(use: Located): TreeNode | undefined {
    const ancestors = this.files.listAncestors(use);
    const scope = ancestors.find(({ type }) => /^(method|constructor)_declaration$|^compilation_unit$/.test(type));
    return scope && findLocal(use.node, scope);
  }

  /** The namespace, and the types around a node. */
  private getScope(located: Located): string {
    const ancestors = this.files.listAncestors(located);
    const top = ancestors.at(-1)?.parts.filter(({ type }) => type === "file_scoped_namespace_declaration") ?? [];
    const around = ancestors.filter(({ type }) => type === "namespace_declaration" || TYPE.test(type)).toReversed();
    return [...top, ...around].map((node) => node.field("name")?.text).join(".");
  }
}

function listTypeParameters(type: TreeNode): string[] {
  return type.parts.find((one) => one.type === "type_parameter_list")?.parts.map(getName) ?? [];
}

function countShared(one: string, other: string): number {
  const steps = other.split("/");
  const index = one.split("/").findIndex((step, at) => step !== steps[at]);
  return index === -1 ? steps.length : index;
}
