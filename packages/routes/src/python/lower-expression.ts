import type { TreeNode } from "@gatewright/syntax";
import {
  type Argument,
  CONSTRUCTOR,
  callOf,
  declare,
  type Expr,
  type FunctionDef,
  literal,
  named,
  OPAQUE,
  type Parameter,
  type Statement,
} from "../interpreter/code.js";

export function lowerExpression(node: TreeNode | undefined): Expr {
  if (node === undefined) return literal(null);
  const field = (role: string): Expr => lowerExpression(node.field(role));
  const [first, second, third] = node.parts;
  switch (node.type) {
    case "identifier":
      return named(node.text);
    case "ellipsis":
      return named("Ellipsis");
    case "unary_operator":
      return /^-[\d.]+$/.test(node.text)
        ? literal(Number(node.text))
        : { kind: "opaque", parts: [lowerExpression(first)] };
    case "float":
    case "integer":
      return literal(Number(node.text.replaceAll("_", "")));
    case "true":
    case "false":
      return literal(node.type === "true");
    case "none":
      return literal(null);
    case "string":
      return lowerString(node);
    case "concatenated_string":
      return { kind: "concat", parts: node.parts.map(lowerExpression) };
    case "attribute":
      return { kind: "member", object: field("object"), name: renameMember(node.field("attribute")?.text ?? "") };
    case "subscript":
      return lowerSubscript(field("value"), node.fields("subscript"));
    case "generic_type":
      return lowerSubscript(lowerExpression(first), second?.parts ?? []);
    case "call": {
      if (node.field("function")?.text === "super") return { kind: "super", own: false };
      const list = node.field("arguments");
      const args = list?.type === "argument_list" ? list.parts.map(lowerArgument) : [{ value: lowerExpression(list) }];
      return { kind: "call", callee: field("function"), args, line: node.line };
    }
    case "list":
    case "set":
      return { kind: "list", items: node.parts.map(lowerArgument) };
    case "tuple":
    case "expression_list":
    case "pattern_list":
    case "tuple_pattern":
      return { kind: "list", items: node.parts.map(lowerArgument), tuple: true };
    case "dictionary": {
      const entries = node.parts.map((entry) =>
        entry.type === "pair"
          ? { key: lowerExpression(entry.field("key")), value: lowerExpression(entry.field("value")) }
          : { key: null, value: lowerExpression(entry.parts[0]) },
      );
      return { kind: "record", type: null, entries };
    }
    case "binary_operator":
    case "union_type": {
      const operator = node.field("operator")?.type ?? "|";
      const [left, right] = [lowerExpression(first), lowerExpression(second)];
      if (operator === "|") return { kind: "choice", test: OPAQUE, yes: left, no: right };
      if (operator === "%") return callOf({ kind: "member", object: left, name: "__mod__" }, [right], node.line);
      return { kind: operator === "+" ? "concat" : "opaque", parts: [left, right] };
    }
    case "boolean_operator":
      return {
        kind: "test",
        operator: node.field("operator")?.type === "or" ? "or" : "and",
        left: field("left"),
        right: field("right"),
      };
    case "not_operator":
      return { kind: "not", operand: field("argument") };
    case "comparison_operator":
      return lowerComparison(node);
    case "conditional_expression":
      return { kind: "choice", test: lowerExpression(second), yes: lowerExpression(first), no: lowerExpression(third) };
    case "lambda": {
      const body: Statement[] = [{ kind: "return", value: field("body"), line: node.line }];
      const def: FunctionDef = {
        name: "a lambda",
        parameters: lowerParameters(node),
        receives: "nothing",
        body,
        line: node.line,
      };
      return { kind: "function", def };
    }
    case "named_expression":
      return { kind: "sequence", body: [declare(first?.text ?? "", field("value"))], result: field("name") };
    case "yield":
      return {
        kind: "sequence",
        body: [{ kind: "yield", value: lowerExpression(first), line: node.line }],
        result: OPAQUE,
      };
    case "await":
    case "type":
    case "parenthesized_expression":
    case "as_pattern_target":
      return lowerExpression(first);
    default:
      return { kind: "opaque", parts: node.parts.map(lowerExpression) };
  }
}

export function renameMember(name: string): string {
  return name === "__init__" ? CONSTRUCTOR : name;
}

export function lowerParameters(owner: TreeNode): Parameter[] {
  const nodes = owner.field("parameters")?.parts.filter(({ type }) => !type.endsWith("_separator")) ?? [];
  return nodes.map((node) => {
    const head = node.field("name") ?? (node.type === "typed_parameter" ? node.parts[0] : node);
    const parameter: Parameter = { name: head?.text.replace(/^\*+/, "") ?? "" };
    if (head?.type.endsWith("splat_pattern"))
      parameter.rest = head.type === "list_splat_pattern" ? "items" : "keywords";
    if (node.field("type")) parameter.type = lowerExpression(node.field("type"));
    if (node.field("value")) parameter.fallback = lowerExpression(node.field("value"));
    return parameter;
  });
}

export function lowerArgument(node: TreeNode): Argument {
  if (node.type === "keyword_argument")
    return { name: node.field("name")?.text, value: lowerExpression(node.field("value")) };
  return node.type.endsWith("_splat")
    ? { spread: true, value: lowerExpression(node.parts[0]) }
    : { value: lowerExpression(node) };
}

function lowerSubscript(object: Expr, keys: TreeNode[]): Expr {
  const index: Expr = keys.length === 1 ? lowerExpression(keys[0]) : { kind: "list", items: keys.map(lowerArgument) };
  const name = object.kind === "name" || object.kind === "member" ? object.name : "";
  return name === "Optional"
    ? { kind: "choice", test: OPAQUE, yes: index, no: literal(null) }
    : { kind: "index", object, index };
}

function lowerString(node: TreeNode): Expr {
  const formatted = /f/i.test(node.children[0]?.text ?? "");
  const parts = node.parts.slice(1, -1).map((part) => {
    if (part.type === "interpolation") return part.parts.length === 1 ? lowerExpression(part.parts[0]) : OPAQUE;
    const text = part.text.replace(/\\(["'])/g, "$1");
    return literal(formatted ? text.replace(/([{}])\1/g, "$1") : text);
  });
  const [only = literal("")] = parts;
  return parts.length <= 1 && only.kind === "literal" ? only : { kind: "concat", parts: [literal(""), ...parts] };
}

function lowerComparison(node: TreeNode): Expr {
  const parts = node.parts.map(lowerExpression);
  const [left = OPAQUE, right = OPAQUE] = parts;
  const operator = node.field("operators")?.type ?? "";
  if (parts.length !== 2 || /[<>]/.test(operator)) return { kind: "opaque", parts };
  const test: Expr = { kind: "test", operator: operator.endsWith("in") ? "in" : "equals", left, right };
  return /not|!/.test(operator) ? { kind: "not", operand: test } : test;
}
