import type { TreeNode } from "@gatewright/syntax";
import { UNKNOWN } from "../route.js";
import { translateAnyPath } from "./paths.js";

const ROUTER_LIBRARIES = /gin-gonic\/gin"|go-chi\/chi(\/v\d+)?"|labstack\/echo(\/v\d+)?"|gofiber\/fiber(\/v\d+)?"/;
export const STARTS_ROUTING =
  /\b(gin\.(New|Default)|chi\.New(Router|Mux)|(echo|fiber)\.New(WithConfig)?|http\.(NewServeMux|ListenAndServe\w*|Serve))\(|\bhttp\.Server\s*\{/;
export const MAY_REGISTER = new RegExp(
  [
    STARTS_ROUTING,
    /\b(gin\.(Engine|RouterGroup|IRoute\w+)|chi\.(Router|Mux)|echo\.(Echo|Group)|fiber\.(App|Router)|http\.ServeMux)\b/,
    /\.(Handle|HandleFunc|Mount|GET|POST|PUT|PATCH|DELETE)\(|\.(Get|Post|Put|Patch|Delete)\(\s*"\/|\bURL\.Path\s*=[^=]/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
export const REGISTERS =
  /^(GET|POST|PUT|PATCH|DELETE|Any|All|Match|Handle|HandleFunc|Mount|Route|Method|MethodFunc|Get|Post|Put|Patch|Delete)$/;
export const MAY_HAVE_SITE = new RegExp(
  `\\.\\s*${REGISTERS.source.slice(1, -1)}\\((?![^,()]*\\))|\\.URL\\.Path\\s*\\+?=[^=]`,
);
const ONLY_ROUTERS_HAVE = /^([A-Z]+|HandleFunc)$/;
const HANDLER = /ResponseWriter|(gin|echo)\.Context|fiber\.Ctx/;
const NAMES_A_ROUTER = /^(r|g|app|api|v\d|mux|sub|\w*([rR]outer?s?|[gG]roup|Mux))$/;

/** What is known of the paths, where a call with this method's name and this first argument is a registration. */
export function describeRegistration(method: string, pattern: string): string {
  const isPrefix = /^(Mount|Route)$/.test(method) || pattern.endsWith("/");
  return UNKNOWN + translateAnyPath(pattern.replace(/^[A-Z]+\s+/, "")) + (isPrefix ? UNKNOWN : "");
}

export function usesRouter(text: string): boolean {
  return ROUTER_LIBRARIES.test(text) || /\bServeMux\b/.test(text);
}

export function isHandler(declaration: TreeNode): boolean {
  // A parameter may itself be a handler, as that of a function that registers one is.
  return (
    declaration.field("parameters")?.parts.some((one) => !one.text.includes("(") && HANDLER.test(one.text)) ?? false
  );
}

/** The path that a statement may register, or null if it does not look like a registration. */
export function readSite(statement: TreeNode, mayBeRouter: boolean): string | null {
  if (statement.type === "assignment_statement") return rewritesPath(statement) ? UNKNOWN : null;
  const call = statement.type === "expression_statement" ? statement.parts[0] : undefined;
  const callee = call?.field("function");
  const method = callee?.field("field")?.text ?? "";
  if (!REGISTERS.test(method)) return null;
  const [first, second] = call?.field("arguments")?.parts ?? [];
  if (first === undefined || second === undefined) return null;
  const pattern = first.type.endsWith("string_literal") ? first.text.slice(1, -1) : null;
  if (pattern !== null && /^([A-Z]+\s+)?\//.test(pattern)) return describeRegistration(method, pattern);
  if (ONLY_ROUTERS_HAVE.test(method)) return UNKNOWN;
  // A cache and a store have `Get`, `Put` and `Delete` too.
  const operand = callee?.field("operand");
  const isRouter =
    operand?.type === "call_expression" || NAMES_A_ROUTER.test((operand?.field("field") ?? operand)?.text ?? "");
  return mayBeRouter && isRouter && !/ctx|context/i.test(first.text) ? UNKNOWN : null;
}

/** Code that gives an incoming request another path can lead it to any route. A fixed path is that of one page. */
function rewritesPath(assignment: TreeNode): boolean {
  if (!assignment.field("left")?.text.endsWith(".URL.Path")) return false;
  return !/^"[^"]*"$|^(path\.Clean\(|strings\.Trim(Suffix|Right)\()/.test(assignment.field("right")?.text ?? "");
}
