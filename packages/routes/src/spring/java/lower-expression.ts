import type { TreeNode } from "@gatewright/syntax";
import {
  CONSTRUCTOR,
  callOf,
  declare,
  type Expr,
  literal,
  named,
  OPAQUE,
  type Parameter,
  type Statement,
} from "../../interpreter/code.js";
import { lowerBlock, lowerSwitch } from "./lower-statement.js";

/** Functions that stand for what the small language lacks. See `library.ts`. */
export const STAND_IN = "<stand-in>";
export const REFERENCE = "<reference>";
export const ANONYMOUS = "<anonymous>";
export const IS_CASE = "<case>";
export const ENUM_CONSTANT = "<constant>";

/** Java keeps methods apart from fields, and from each other by the number of their parameters. */
export function nameMethod(name: string, count: number): string {
  return `${name}/${count}`;
}

export function lowerExpression(node: TreeNode | undefined): Expr {
  if (node === undefined) return literal(null);
  const field = (role: string): Expr => lowerExpression(node.field(role));
  const { line } = node;
  switch (node.type) {
    case "string_literal":
    case "character_literal":
      return literal(node.text.replace(/^("""|["'])|("""|["'])$/g, "").replace(/\\(["'\\])/g, "$1"));
    case "decimal_integer_literal":
    case "decimal_floating_point_literal":
      return literal(Number.parseFloat(node.text.replaceAll("_", "")));
    case "null_literal":
      return literal(null);
    case "true":
    case "false":
      return literal(node.type === "true");
    case "this":
    case "identifier":
      return named(node.text);
    case "super":
      return { kind: "super", own: false };
    case "class_literal":
      return { kind: "member", object: named(readTypeName(node.parts[0])), name: "class" };
    case "field_access":
      if (/^([a-z]\w*\.){2,}[A-Z]\w*$/.test(node.text)) return named(node.text);
      return { kind: "member", object: field("object"), name: node.field("field")?.text ?? "" };
    case "parenthesized_expression":
      return lowerExpression(node.parts[0]);
    case "cast_expression":
      return withType(field("value"), node.field("type"));
    case "ternary_expression":
      return { kind: "choice", test: field("condition"), yes: field("consequence"), no: field("alternative") };
    case "unary_expression":
      if (/^-[\d.]+$/.test(node.text)) return literal(Number(node.text));
      return node.text.startsWith("!")
        ? { kind: "not", operand: field("operand") }
        : { kind: "opaque", parts: [field("operand")] };
    case "binary_expression":
      return lowerBinary(node.field("operator")?.type ?? "", field("left"), field("right"));
    case "instanceof_expression": {
      const name = node.field("name")?.text ?? "<tested>";
      const test: Expr = {
        kind: "test",
        operator: "instance",
        left: named(name),
        right: lowerType(node.field("right")) ?? OPAQUE,
      };
      const narrowed = declare(name, withType(named(name), node.field("right")));
      return {
        kind: "sequence",
        body: [declare(name, field("left")), declare("<is>", test), narrowed],
        result: named("<is>"),
      };
    }
    case "assignment_expression": {
      const operator = node.field("operator")?.type ?? "=";
      return assign(
        field("left"),
        operator === "=" ? field("right") : lowerBinary(operator.slice(0, -1), field("left"), field("right")),
      );
    }
    case "update_expression":
      return assign(lowerExpression(node.parts[0]), OPAQUE);
    case "array_access":
      return { kind: "index", object: field("array"), index: field("index") };
    case "array_initializer":
      return { kind: "list", items: node.parts.map((part) => ({ value: lowerExpression(part) })) };
    case "switch_expression":
      // As a function that is called at once, in which `yield` is a return.
      return callOf(toFunction("a switch", [], lowerSwitch(node, true), line), [], line);
    case "lambda_expression":
      return lowerLambda(node);
    case "method_reference": {
      const [target] = node.parts;
      const owner = target?.type.includes("type") ? named(readTypeName(target)) : lowerExpression(target);
      return callOf(named(REFERENCE), [owner, literal(node.children.at(-1)?.text ?? "")], line);
    }
    case "method_invocation": {
      const args = lowerArguments(node);
      const name = nameMethod(node.field("name")?.text ?? "", args.length);
      const callee: Expr = node.field("object") ? { kind: "member", object: field("object"), name } : named(name);
      return callOf(callee, args, line);
    }
    case "object_creation_expression":
      return callOf(
        named(node.parts.at(-1)?.type === "class_body" ? ANONYMOUS : readTypeName(node.field("type"))),
        lowerArguments(node),
        line,
      );
    case "explicit_constructor_invocation":
      return callConstructor(node.field("constructor")?.type === "this", lowerArguments(node), line);
    default:
      return { kind: "opaque", parts: node.parts.map(lowerExpression) };
  }
}

export function lowerArguments(node: TreeNode): Expr[] {
  return node.field("arguments")?.parts.map(lowerExpression) ?? [];
}

/** `this(…)` or `super(…)`. */
export function callConstructor(own: boolean, args: Expr[], line: number): Expr {
  return callOf({ kind: "member", object: { kind: "super", own }, name: CONSTRUCTOR }, args, line);
}

/** Without type arguments. */
export function readTypeName(node: TreeNode | undefined): string {
  return (
    node?.text
      .replace(/<.*>/s, "")
      .replace(/@\w+\s*/g, "")
      .trim() ?? ""
  );
}

/** Undefined where the type says nothing, as `var`, `Object` and `T` do. */
export function lowerType(type: TreeNode | string | undefined): Expr | undefined {
  const name = typeof type === "string" ? type : readTypeName(type);
  return /^(var|val|void|Object|[A-Z]|)$/.test(name) ? undefined : named(name);
}

export function withType(value: Expr, node: TreeNode | undefined): Expr {
  const type = lowerType(node);
  return type === undefined ? value : { kind: "typed", value, type };
}

function assign(target: Expr, value: Expr): Expr {
  const body: Statement[] = [{ kind: "assign", targets: [target], value, declares: false }];
  return { kind: "sequence", body, result: target.kind === "name" ? target : OPAQUE };
}

function lowerBinary(operator: string, left: Expr, right: Expr): Expr {
  if (operator === "&&" || operator === "||")
    return { kind: "test", operator: operator === "&&" ? "and" : "or", left, right };
  if (operator === "==") return { kind: "test", operator: "equals", left, right };
  if (operator === "!=") return { kind: "not", operand: lowerBinary("==", left, right) };
  return { kind: operator === "+" ? "concat" : "opaque", parts: [left, right] };
}

function lowerLambda(node: TreeNode): Expr {
  const list = node.field("parameters");
  const parameters = (list?.type === "identifier" ? [list] : (list?.parts ?? [])).map(
    (one): Parameter => ({ name: (one.field("name") ?? one).text, type: lowerType(one.field("type")) }),
  );
  const body = node.field("body");
  const statements: Statement[] =
    body?.type === "block" ? lowerBlock(body) : [{ kind: "return", value: lowerExpression(body), line: node.line }];
  return toFunction("a lambda", parameters, statements, node.line);
}

function toFunction(name: string, parameters: Parameter[], body: Statement[], line: number): Expr {
  return { kind: "function", def: { name, parameters, receives: "nothing", body, line } };
}
