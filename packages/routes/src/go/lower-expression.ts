import type { TreeNode } from "@gatewright/syntax";
import { type Argument, callOf, type Expr, literal, named, OPAQUE } from "../interpreter/code.js";
import { lowerFunction } from "./lower-declaration.js";
import { COLLECTION, ELEMENT, findElement, lowerType } from "./lower-type.js";

/** The functions that tests of errors are lowered to. See `errors.ts`. */
export const IS_ERROR = "<is>";
export const AS_ERROR = "<as>";
export const IS_FOUND = "<found>";

/** Gives what a variable may hold once its address has been taken. */
export const LENT = "<lent>";

export const SLICE = "<slice of>";

const SENTINEL = /^(\w+\.)?[eE]rr[A-Z]\w*$/;

export function lowerExpression(node: TreeNode | undefined): Expr {
  if (node === undefined) return literal(null);
  const field = (role: string): Expr => lowerExpression(node.field(role));
  switch (node.type) {
    case "identifier":
      return named(node.text);
    case "int_literal":
      return literal(Number(node.text.replaceAll("_", "")));
    case "true":
    case "false":
      return literal(node.type === "true");
    case "nil":
      return literal(null);
    case "raw_string_literal":
      return literal(node.text.slice(1, -1));
    case "interpreted_string_literal":
      return literal(node.text.slice(1, -1).replace(/\\(["\\nt])/g, (_, mark) => (/[nt]/.test(mark) ? " " : mark)));
    case "selector_expression":
      return { kind: "member", object: field("operand"), name: node.field("field")?.text ?? "" };
    case "index_expression":
      return { kind: "index", object: field("operand"), index: field("index") };
    case "slice_expression":
      return callOf(named(SLICE), [field("operand"), field("start"), field("end")], node.line);
    case "call_expression":
      return lowerCall(node);
    case "type_conversion_expression":
      // The grammar takes the call of a generic function with one argument for a conversion.
      return node.field("type")?.type === "generic_type"
        ? callOf(lowerType(node.field("type")), [field("operand")], node.line)
        : field("operand");
    case "type_assertion_expression":
      return { kind: "typed", value: field("operand"), type: lowerType(node.field("type")) };
    case "composite_literal":
      return lowerComposite(node.field("body"), node.field("type"));
    case "func_literal":
      return { kind: "function", def: lowerFunction(node) };
    case "unary_expression": {
      const operator = node.field("operator")?.type;
      if (operator === "!") return { kind: "not", operand: field("operand") };
      if (operator === "&") return lowerAddress(field("operand"), node.line);
      return operator === "*" ? field("operand") : { kind: "opaque", parts: [field("operand")] };
    }
    case "binary_expression":
      return lowerBinary(node);
    case "expression_list":
      return node.parts.length === 1
        ? lowerExpression(node.parts[0])
        : { kind: "list", items: node.parts.map(lowerArgument), tuple: true };
    case "parenthesized_expression":
    case "literal_element":
      return lowerExpression(node.parts[0]);
    default:
      return /^type_|_type$/.test(node.type)
        ? lowerType(node.type === "type_instantiation_expression" ? node.parts[0] : node)
        : { kind: "opaque", parts: node.parts.map(lowerExpression) };
  }
}

export function lowerEquality(left: Expr, right: TreeNode | undefined): Expr {
  if (right !== undefined && SENTINEL.test(right.text))
    return callOf(named(IS_ERROR), [left, lowerExpression(right)], right.line);
  return { kind: "test", operator: "equals", left, right: lowerExpression(right) };
}

/** The variable that a call of `errors.As` fills. */
export function findAsTarget(node: TreeNode): string | undefined {
  if (node.type !== "call_expression" || node.field("function")?.text !== "errors.As") return undefined;
  return /^&(\w+)$/.exec(node.field("arguments")?.parts[1]?.text ?? "")?.[1];
}

function lowerCall(node: TreeNode): Expr {
  const { line } = node;
  const given = node.field("arguments")?.parts ?? [];
  const target = findAsTarget(node);
  if (target !== undefined) {
    const value = callOf(named(AS_ERROR), [lowerExpression(given[0]), named(target)], line);
    return {
      kind: "sequence",
      body: [{ kind: "assign", targets: [named(target)], value, declares: false }],
      result: callOf(named(IS_FOUND), [named(target)], line),
    };
  }
  if (node.field("function")?.text === "make" && COLLECTION.test(given[0]?.type ?? ""))
    return lowerComposite(undefined, given[0]);
  // A literal equals other values of its type, so it cannot be told by identity as a sentinel can.
  if (node.field("function")?.text === "errors.Is" && given[1]?.type === "composite_literal")
    return { kind: "opaque", parts: given.map(lowerExpression) };
  return { kind: "call", callee: lowerExpression(node.field("function")), args: given.map(lowerArgument), line };
}

function lowerAddress(operand: Expr, line: number): Expr {
  if (operand.kind !== "name") return operand;
  const value = callOf(named(LENT), [operand], line);
  return { kind: "sequence", body: [{ kind: "assign", targets: [operand], value, declares: false }], result: operand };
}

function lowerArgument(node: TreeNode): Argument {
  return node.type === "variadic_argument"
    ? { spread: true, value: lowerExpression(node.parts[0]) }
    : { value: lowerExpression(node) };
}

function lowerBinary(node: TreeNode): Expr {
  const operator = node.field("operator")?.type;
  const left = lowerExpression(node.field("left"));
  if (operator === "==") return lowerEquality(left, node.field("right"));
  if (operator === "!=") return { kind: "not", operand: lowerEquality(left, node.field("right")) };
  const right = lowerExpression(node.field("right"));
  if (operator === "&&" || operator === "||")
    return { kind: "test", operator: operator === "&&" ? "and" : "or", left, right };
  return { kind: operator === "+" ? "concat" : "opaque", parts: [left, right] };
}

/** An item may leave out its type. Where a named collection implies it, it comes as `implied`. */
function lowerComposite(body: TreeNode | undefined, typeNode: TreeNode | undefined, implied: Expr = OPAQUE): Expr {
  const isCollection = typeNode !== undefined && COLLECTION.test(typeNode.type);
  const type = typeNode === undefined ? implied : lowerType(typeNode);
  const lowerItem = (item: TreeNode | undefined): Expr => {
    const inner = item?.type === "literal_element" ? item.parts[0] : item;
    if (inner?.type !== "literal_value") return lowerExpression(inner);
    return lowerComposite(inner, isCollection ? findElement(typeNode) : undefined, {
      kind: "member",
      object: type,
      name: ELEMENT,
    });
  };
  const entries = (body?.parts ?? []).map((item) =>
    item.type === "keyed_element"
      ? { key: lowerItem(item.parts[0]), value: lowerItem(item.parts[1]) }
      : { key: null, value: lowerItem(item) },
  );
  if (isCollection && typeNode.type !== "map_type")
    return { kind: "list", items: entries.map(({ value }) => ({ value })) };
  return {
    kind: "record",
    type: isCollection || /^(gin\.H|echo\.Map|fiber\.Map)$/.test(typeNode?.text ?? "") ? null : type,
    entries,
  };
}
