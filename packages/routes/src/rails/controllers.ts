import { findNodes, type Located, type ParsedFiles } from "../declarations/parsed-files.js";
import { type Call, listStatements, readCall, underscore } from "./ruby.js";

export interface Controller {
  /** Such as `api/v1/loans`. */
  id: string;
  home: string;
  file: string;
}

export interface Ancestry {
  /** The class, the modules that it includes, then its parents with theirs. */
  bodies: Located[];
  hasGemParent: boolean;
  hasGemModule: boolean;
}

const PATH = /^(.*?)(?:app\/controllers\/(?:concerns\/)?|lib\/)(.+)\.rb$/;
const MAKES_METHODS =
  /\b(define_method|method_missing|action_missing|class_eval|alias(_method)?|delegate|inherit_resources|attr_reader)\b/;

/** Controllers and their concerns, found by name as the autoloader finds them. */
export class Controllers {
  private readonly byId = new Map<string, Controller[]>();
  private readonly ancestries = new Map<string, Ancestry>();

  constructor(readonly files: ParsedFiles) {
    for (const file of files.names) {
      const [, home = "", id = ""] = PATH.exec(file) ?? [];
      if (id !== "")
        this.byId.set(id, [...(this.byId.get(id) ?? []), { id: id.replace(/_controller$/, ""), home, file }]);
    }
  }

  find(id: string, home: string): Controller | undefined {
    return this.findFile(`${id}_controller`, home);
  }

  /** `resources` draws routes for actions that nobody has written, and Rails answers those with 404. */
  findAction(controller: Controller, action: string): "present" | "absent" | "unknown" {
    const definition = new RegExp(`^\\s*def ${action.replace(/\W/g, "")}\\b`, "m");
    if (definition.test(this.files.read(controller.file))) return "present";
    const { bodies, hasGemParent, hasGemModule } = this.readAncestry(controller);
    if (
      hasGemParent ||
      this.listMethods(controller, action).length > 0 ||
      this.listTemplates(controller, action).length > 0
    )
      return "present";
    return hasGemModule || bodies.some(({ node }) => MAKES_METHODS.test(node.text)) ? "unknown" : "absent";
  }

  /** The one that is called first, then those that `super` reaches. */
  listMethods(controller: Controller, name: string): Located[] {
    return this.readAncestry(controller).bodies.flatMap(({ file, node }) =>
      findNodes(node, /^method$/, /^(class|module|singleton_class|method)$/)
        .filter((one) => one.field("name")?.text === name)
        .map((one) => ({ file, node: one })),
    );
  }

  /** The calls in the bodies of the class and its ancestors, such as `before_action`. */
  listMacros(controller: Controller): Call[] {
    const statements = this.readAncestry(controller).bodies.flatMap(({ node }) => listStatements(node));
    const calls = statements.flatMap((node) => readCall(node) ?? []);
    return calls.flatMap((call) =>
      call.name === "included" ? listStatements(call.block).flatMap((node) => readCall(node) ?? []) : call,
    );
  }

  /** A name without a folder is looked for in the controller's own, then in its parents'. */
  listTemplates(controller: Controller, name: string): string[] {
    const ids = this.readAncestry(controller).bodies.map(({ file }) =>
      PATH.exec(file)?.[2]?.replace(/_controller$/, ""),
    );
    const starts = (name.includes("/") ? [name] : ids.map((id) => `${id}/${name}`)).map(
      (path) => `${controller.home}app/views/${path}.`,
    );
    return starts.map((start) => this.files.listStarting(start)).find((files) => files.length > 0) ?? [];
  }

  readAncestry({ file, home }: Controller): Ancestry {
    const ancestry = this.ancestries.get(file) ?? { bodies: [], hasGemParent: false, hasGemModule: false };
    if (!this.ancestries.has(file)) this.addAncestors(file, home, ancestry);
    this.ancestries.set(file, ancestry);
    return ancestry;
  }

  private addAncestors(file: string, home: string, ancestry: Ancestry): void {
    const { root, errorLine } = this.files.tree(file);
    const isOwn = (name = ""): boolean =>
      file.replaceAll("_", "").endsWith(`/${underscore(name).replaceAll("_", "")}.rb`);
    const node = findNodes(root, /^(class|module)$/, /^method$/).findLast((one) => isOwn(one.field("name")?.text));
    if (node === undefined || errorLine !== null) ancestry.hasGemParent = true;
    if (node === undefined || ancestry.bodies.some((body) => body.node === node)) return;
    ancestry.bodies.push({ file, node });
    const nesting = this.files
      .listAncestors({ file, node })
      .flatMap((one) => one.fields("name"))
      .map(({ text }) => underscore(text))
      .toReversed();
    const follow = (name: string, gap: "hasGemParent" | "hasGemModule"): void => {
      const folders = name.startsWith("::")
        ? [[]]
        : [...nesting.map((_, index) => nesting.slice(0, nesting.length - index)), []];
      const found = folders
        .map((folder) => this.findFile([...folder, underscore(name)].join("/"), home))
        .find((one) => one && one.file !== file);
      if (found !== undefined) this.addAncestors(found.file, home, ancestry);
      else if (!/^(::)?(Action|Active)[A-Z]\w+::/.test(name)) ancestry[gap] = true;
    };
    const includes = listStatements(node)
      .flatMap((one) => readCall(one) ?? [])
      .filter(({ name }) => /^(include|prepend)$/.test(name));
    for (const { text } of includes.toReversed().flatMap(({ args }) => args)) follow(text, "hasGemModule");
    for (const { text } of node.field("superclass")?.parts ?? []) follow(text, "hasGemParent");
  }

  private findFile(id: string, home: string): Controller | undefined {
    const all = this.byId.get(id);
    return all?.find((one) => one.home === home) ?? all?.[0];
  }
}
