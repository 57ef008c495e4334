import { posix } from "node:path";
import type { TreeNode } from "@gatewright/syntax";
import type { Site } from "../interpreter/project-files.js";
import type { Closure } from "../interpreter/values.js";
import { isHandler, readSite, STARTS_ROUTING, usesRouter } from "./sites.js";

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

/** Libraries call these by their names. */
const ENTRIES = /^(main|init|ServeHTTP|Run|Execute|Serve|Start)$/;

/** Which declarations name which. It tells the code that may lead to routes from the rest, and from dead code. */
export class CallGraph {
  readonly declarations: Declaration[] = [];
  private readonly byFile = new Map<string, Declaration[]>();
  private readonly mentions = new Map<string, Set<Declaration>>();
  private readonly usedAsValues = new Set<string>();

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
      const mention = (key: string, { role }: TreeNode): void => {
        this.mentions.set(key, (this.mentions.get(key) ?? new Set()).add(declaration));
        if (role !== "function") this.usedAsValues.add(key);
      };
      for (const part of node.walk()) {
        if (part.type === "identifier" && part !== name) {
          mention(`${folder}.${part.text}`, part);
          if (imported.has(".")) mention(`${imported.get(".")}.${part.text}`, part);
        } else if (part.type === "selector_expression") {
          const operand = part.field("operand");
          const home = operand?.type === "identifier" ? imported.get(operand.text) : undefined;
          if (home !== undefined) mention(`${home}.${part.field("field")?.text}`, part);
          // A variable may have the name of a package.
          if (home === undefined || node.text.includes(`${operand?.text} :=`))
            mention(`.${part.field("field")?.text}`, part);
        } else if (part.type.endsWith("_statement")) {
          const path = readSite(part, mayBeRouter);
          if (path !== null) declaration.sites.push({ file, line: part.line, path });
        }
      }
      declaration.isRouting = declaration.sites.length > 0 || declaration.makesRouter;
      own.push(declaration);
    }
    this.byFile.set(file, own);
    this.declarations.push(...own);
  }

  /** Call it once every file is added. `sees` says whether one folder imports another, also by way of others. */
  link(sees: (folder: string, other: string) => boolean): void {
    const linked = new Set(this.declarations.filter(({ isRouting }) => isRouting));
    for (const declaration of linked) {
      const home = posix.dirname(declaration.file);
      const callers = declaration.keys.flatMap((key) => [...(this.mentions.get(key) ?? [])]);
      declaration.callers = callers.filter(({ file, isHandler }) => !isHandler && sees(posix.dirname(file), home));
      for (const caller of declaration.callers) linked.add(caller);
    }
  }

  leadsToRoutes({ scope, def }: Closure): boolean {
    return this.byFile.get(scope.file)?.findLast(({ line }) => line <= def.line)?.callers !== undefined;
  }

  isNamed({ keys }: Declaration): boolean {
    return keys.some((key) => this.mentions.has(key));
  }

  /** It may be called in a way that is not seen: as a method through an interface, or as a value that is handed on. */
  isIndirect({ keys }: Declaration): boolean {
    return keys.some((key) => /^\.\w+$/.test(key) || this.usedAsValues.has(key));
  }
}

function listVariables(declaration: TreeNode): string[] {
  const specs = declaration.parts.flatMap((part) => (part.type.endsWith("_list") ? part.parts : [part]));
  return specs.flatMap((spec) => spec.fields("name").map(({ text }) => text));
}
