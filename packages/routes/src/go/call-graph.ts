import { posix } from "node:path";
import type { TreeNode } from "@gatewright/syntax";
import type { Site } from "../interpreter/project-files.js";
import type { Closure } from "../interpreter/values.js";
import { isHandler, MAY_HAVE_SITE, readSite, STARTS_ROUTING, usesRouter } from "./sites.js";

/** A top-level declaration. Its keys are `folder.Name`, or `.Name` for a method, whose type is not looked at. */
export interface Declaration {
  keys: string[];
  file: string;
  line: number;
  /** It runs although nothing names it. */
  isEntry: boolean;
  sites: Site[];
  /** It makes, fills or serves a router. */
  isRouting: boolean;
  /** It runs for a request, so what it calls is no part of start-up. */
  isHandler: boolean;
  makesRouter: boolean;
  /** Those that may call it. Set only where it may lead to routes. */
  callers?: Declaration[];
}

interface Body {
  declaration: Declaration;
  text: string;
  imported: Map<string, string>;
}

interface Mention {
  key: string;
  by: Declaration;
  isCall: boolean;
}

/** Libraries call these by their names. */
const ENTRIES = /^(main|init|ServeHTTP|Run|Execute|Serve|Start)$/;
const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\])*"|`[^`]*`|'(?:\\.|[^'\\])*'/g;

/** Which declarations name which. It tells the code that may lead to routes from the rest, and from dead code. */
export class CallGraph {
  readonly declarations: Declaration[] = [];
  private readonly byFile = new Map<string, Declaration[]>();
  private readonly bodies: Body[] = [];
  private readonly mentions = new Map<string, Mention[]>();

  /** `imported` has the project's folders that the file imports, by name. */
  add(file: string, root: TreeNode, imported: Map<string, string>): void {
    const folder = posix.dirname(file);
    const mayHaveRouter = usesRouter(root.text);
    const own: Declaration[] = [];
    for (const node of root.parts.filter(({ type }) => /^(function|method|var)_declaration/.test(type))) {
      const name = node.field("name");
      const isMethod = node.type === "method_declaration";
      const names = name ? [name.text] : listVariables(node);
      const declaration: Declaration = {
        keys: names.map((one) => `${isMethod ? "" : folder}.${one}`),
        file,
        line: node.line,
        isEntry: name === undefined || (ENTRIES.test(name.text) && (isMethod || /^[a-z]/.test(name.text))),
        sites: [],
        isRouting: false,
        isHandler: isHandler(node),
        makesRouter: STARTS_ROUTING.test(node.text),
      };
      const mayBeRouter = mayHaveRouter && !declaration.isHandler;
      for (const part of node.walk(({ text }) => MAY_HAVE_SITE.test(text))) {
        const path = part.type.endsWith("_statement") ? readSite(part, mayBeRouter) : null;
        if (path !== null) declaration.sites.push({ file, line: part.line, path });
      }
      // A function's own signature calls nothing.
      const text = (name ? node.field("body")?.text : node.text.replace(/^var\s+\w+/, "")) ?? "";
      this.bodies.push({ declaration, text, imported });
      declaration.isRouting = declaration.sites.length > 0 || declaration.makesRouter;
      own.push(declaration);
    }
    this.byFile.set(file, own);
    this.declarations.push(...own);
  }

  /** The declarations that name one of these keys, found by their text: most are never followed, and need no tree. */
  private findMentions(keys: string[]): Mention[] {
    return keys.flatMap((key) => {
      const name = key.slice(key.lastIndexOf(".") + 1);
      const known =
        this.mentions.get(name) ??
        this.bodies.flatMap((body) => (body.text.includes(name) ? listMentions(body, name) : []));
      this.mentions.set(name, known);
      return known.filter((mention) => mention.key === key);
    });
  }

  /** Call it once every file is added. `sees` says whether one folder imports another, also by way of others. */
  link(sees: (folder: string, other: string) => boolean): void {
    const linked = new Set(this.declarations.filter(({ isRouting }) => isRouting));
    for (const declaration of linked) {
      const home = posix.dirname(declaration.file);
      const callers = [...new Set(this.findMentions(declaration.keys).map(({ by }) => by))];
      declaration.callers = callers.filter(({ file, isHandler }) => !isHandler && sees(posix.dirname(file), home));
      for (const caller of declaration.callers) linked.add(caller);
    }
  }

  leadsToRoutes({ scope, def }: Closure): boolean {
    return this.byFile.get(scope.file)?.findLast(({ line }) => line <= def.line)?.callers !== undefined;
  }

  isNamed({ keys }: Declaration): boolean {
    return this.findMentions(keys).length > 0;
  }

  /** It may be called in a way that is not seen: as a method through an interface, or as a value that is handed on. */
  isIndirect({ keys }: Declaration): boolean {
    return keys.some((key) => /^\.\w+$/.test(key)) || this.findMentions(keys).some(({ isCall }) => !isCall);
  }
}

function listMentions({ declaration: by, text, imported }: Body, name: string): Mention[] {
  const pattern = new RegExp(`(?:(\\w*)(\\.)\\s*)?(?<!\\w)${name}(?!\\w)(\\()?`, "g");
  return [...text.replace(COMMENT_OR_STRING, " ").matchAll(pattern)].flatMap(([, operand = ".", dot, call]) => {
    const home = imported.get(operand);
    // A variable may have the name of a package.
    const isMember = home === undefined || text.includes(`${operand} :=`);
    const owners = [home, dot === undefined ? posix.dirname(by.file) : isMember ? "" : undefined];
    return owners.flatMap((owner) =>
      owner === undefined ? [] : { key: `${owner}.${name}`, by, isCall: call !== undefined },
    );
  });
}

function listVariables(declaration: TreeNode): string[] {
  const specs = declaration.parts.flatMap((part) => (part.type.endsWith("_list") ? part.parts : [part]));
  return specs.flatMap((spec) => spec.fields("name").map(({ text }) => text));
}
