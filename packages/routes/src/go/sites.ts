import { posix } from "node:path";
import type { TreeNode } from "@gatewright/syntax";
import type { Site } from "../interpreter/project-files.js";
import { UNKNOWN } from "../route.js";
import { nameType } from "./lower-type.js";
import { translateAnyPath } from "./paths.js";

export const MAY_REGISTER =
  /gin-gonic\/gin"|go-chi\/chi\b|\bhttp\.(NewServeMux|ServeMux|Server|ListenAndServe\w*)\b|\.(Handle|HandleFunc|Mount|GET|POST|PUT|PATCH|DELETE)\(|\.(Get|Post|Put|Patch|Delete)\(\s*"\/|\bURL\.Path\s*=[^=]|^func main\(/m;
export const REGISTERS =
  /^(GET|POST|PUT|PATCH|DELETE|Any|Match|Handle|HandleFunc|Mount|Route|Method|MethodFunc|Get|Post|Put|Patch|Delete)$/;
const ONLY_ROUTERS_HAVE = /^([A-Z]+|HandleFunc)$/;

/** Calls that look like registrations, and the names that tell whether anything can lead to them. */
export class Sites {
  /** `owner` is the enclosing function: `folder.Name`, or `.Name` for a method. Null for what runs unasked. */
  readonly all: (Site & { owner: string | null })[] = [];
  private readonly mentioned = new Set<string>();

  isMentioned(owner: string): boolean {
    return this.mentioned.has(owner);
  }

  collect(file: string, root: TreeNode, imported: Map<string, string>): void {
    const folder = posix.dirname(file);
    const usesRouter = /go-chi\/chi\b|gin-gonic\/gin"|\bServeMux\b/.test(root.text);
    for (const declaration of root.parts) {
      const name = /^(function|method)_/.test(declaration.type) ? declaration.field("name") : undefined;
      const home = nameType(declaration.field("receiver")?.parts[0]) === "" ? folder : "";
      const owner = name === undefined || /^(main|init|ServeHTTP)$/.test(name.text) ? null : `${home}.${name.text}`;
      const isHandler = /ResponseWriter|gin\.Context/.test(declaration.field("parameters")?.text ?? "");
      for (const node of declaration.walk()) {
        if (node.type === "identifier" && node !== name) {
          this.mentioned.add(`${folder}.${node.text}`).add(`${imported.get(".") ?? folder}.${node.text}`);
        } else if (node.type === "selector_expression") {
          const member = node.field("field")?.text;
          this.mentioned.add(`.${member}`).add(`${imported.get(node.field("operand")?.text ?? "") ?? ""}.${member}`);
        }
        const path = readPath(node, usesRouter && !isHandler);
        if (path !== null) this.all.push({ file, line: node.line, path, owner });
      }
    }
  }
}

/** What is known of the paths, where a call with this method's name and this first argument is a registration. */
export function describeRegistration(method: string, pattern: string): string {
  const isPrefix = /^(Mount|Route)$/.test(method) || pattern.endsWith("/");
  return UNKNOWN + translateAnyPath(pattern.replace(/^[A-Z]+\s+/, "")) + (isPrefix ? UNKNOWN : "");
}

function readPath(statement: TreeNode, mayBeRouter: boolean): string | null {
  // Code that rewrites the path can lead any request to any route.
  if (statement.type === "assignment_statement")
    return statement.field("left")?.text.endsWith(".URL.Path") ? UNKNOWN : null;
  const call = statement.type === "expression_statement" ? statement.parts[0] : undefined;
  const method = call?.field("function")?.field("field")?.text ?? "";
  const [first, second] = call?.field("arguments")?.parts ?? [];
  if (first === undefined || second === undefined || !REGISTERS.test(method)) return null;
  const pattern = first.type.endsWith("string_literal") ? first.text.slice(1, -1) : null;
  if (pattern !== null && /^([A-Z]+\s+)?\//.test(pattern)) return describeRegistration(method, pattern);
  return ONLY_ROUTERS_HAVE.test(method) || (mayBeRouter && !/ctx|context/i.test(first.text)) ? UNKNOWN : null;
}
