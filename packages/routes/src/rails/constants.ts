// Classes and modules, found by name as the autoloader finds them.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes, type Located, type ParsedFiles } from "../declarations/parsed-files.js";
import { type Call, listStatements, readCall, underscore } from "./ruby.js";

export interface Ancestry {
  /** The class, the modules that it includes, then its parents with theirs. */
  bodies: Located[];
  /** The parent that the project does not hold, such as `ActiveRecord::Base`. */
  base?: string;
  hasGemParent: boolean;
  hasGemModule: boolean;
  /** By name: the one that is called first, then those that `super` reaches. A class's own begin with `self.`. */
  methods: Map<string, Located[]>;
  /** The calls in those bodies, such as `before_action`. */
  macros: (Call & { file: string })[];
}

const PATH = /^(.*?)(?:app\/\w+\/(?:concerns\/)?|lib\/)(.+)\.rb$/;

export class Constants {
  private readonly byId = new Map<string, string[]>();
  private readonly ancestries = new Map<string, Ancestry>();

  constructor(readonly files: ParsedFiles) {
    for (const file of files.names) {
      const { id } = splitFile(file);
      if (id !== "") this.byId.set(id, [...(this.byId.get(id) ?? []), file]);
    }
  }

  /** `id` is such as `api/v1/loans_controller`. */
  findFile(id: string, home: string): string | undefined {
    const all = this.byId.get(id);
    return all?.find((one) => splitFile(one).home === home) ?? all?.[0];
  }

  /** The file of the constant that a name means at a place. */
  resolve(name: string, at: Located, except?: string): string | undefined {
    const nesting = [at.node, ...this.files.listAncestors(at)]
      .filter(({ type }) => /^(class|module)$/.test(type))
      .map((one) => underscore(one.field("name")?.text ?? ""))
      .toReversed();
    const folders = name.startsWith("::") ? [] : nesting.map((_, index) => nesting.slice(0, nesting.length - index));
    return [...folders, []]
      .map((folder) => this.findFile([...folder, underscore(name)].join("/"), splitFile(at.file).home))
      .find((one) => one !== undefined && one !== except);
  }

  readAncestry(file: string): Ancestry {
    const known = this.ancestries.get(file);
    if (known !== undefined) return known;
    const ancestry: Ancestry = { bodies: [], hasGemParent: false, hasGemModule: false, methods: new Map(), macros: [] };
    this.addAncestors(file, ancestry);
    this.ancestries.set(file, ancestry);
    return ancestry;
  }

  private addAncestors(file: string, ancestry: Ancestry): void {
    const { root, errorLine } = this.files.tree(file);
    const isOwn = (name = ""): boolean =>
      file.replaceAll("_", "").endsWith(`/${underscore(name).replaceAll("_", "")}.rb`);
    const node = findNodes(root, /^(class|module)$/, /^method$/).findLast((one) => isOwn(one.field("name")?.text));
    if (node === undefined || errorLine !== null) ancestry.hasGemParent = true;
    if (node === undefined || ancestry.bodies.some((body) => body.node === node)) return;
    ancestry.bodies.push({ file, node });
    for (const method of findNodes(
      node,
      /^(singleton_)?method$/,
      /^(class|module|singleton_class|(singleton_)?method)$/,
    )) {
      const name = `${method.type === "method" ? "" : "self."}${method.field("name")?.text}`;
      ancestry.methods.set(name, [...(ancestry.methods.get(name) ?? []), { file, node: method }]);
    }
    const macros = listCalls(node).flatMap((call) => (call.name === "included" ? listCalls(call.block) : call));
    ancestry.macros.push(...macros.map((call) => ({ ...call, file })));
    const follow = (name: string, gap: "hasGemParent" | "hasGemModule"): void => {
      const found = this.resolve(name, { file, node }, file);
      if (found !== undefined) this.addAncestors(found, ancestry);
      else if (!/^(::)?(Action|Active)[A-Z]\w+::/.test(name)) ancestry[gap] = true;
      if (found === undefined && gap === "hasGemParent") ancestry.base = name.replace(/^::/, "");
    };
    const includes = macros.filter(({ name }) => /^(include|prepend)$/.test(name));
    for (const { text } of includes.toReversed().flatMap(({ args }) => args)) follow(text, "hasGemModule");
    for (const { text } of node.field("superclass")?.parts ?? []) follow(text, "hasGemParent");
  }
}

/** The folder of the app or engine, and the name that the autoloader knows the file by. */
export function splitFile(file: string): { home: string; id: string } {
  const [, home = "", id = ""] = PATH.exec(file) ?? [];
  return { home, id };
}

function listCalls(holder: TreeNode | undefined): Call[] {
  return listStatements(holder).flatMap((node) => readCall(node) ?? []);
}
