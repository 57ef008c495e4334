import type { Script } from "@gatewright/syntax";
import { markInitialisers } from "./changes.js";
import { type ClassCode, type Code, constant, type FunctionCode, type Member } from "./code.js";
import { findLine, lowerExpression, lowerKey, lowerPattern } from "./lower-expression.js";
import { lowerStatements } from "./lower-statement.js";

export function lowerFunction(node: Script.Function, name: string): FunctionCode {
  if ("kind" in node && node.kind === "constructor") markInitialisers(node.body.body);
  const params = node.params.filter((param) => param.type !== "Identifier" || param.name !== "this");
  const body: Code[] =
    node.body.type === "BlockStatement"
      ? lowerStatements(node.body.body)
      : [{ op: "return", value: lowerExpression(node.body), line: findLine(node.body) }];
  const plainForm = "kind" in node && node.kind === "get" ? "getter" : "plain";
  return {
    op: "function",
    name,
    params: params.map(lowerPattern),
    body: params.flatMap(lowerParameterProperty).concat(body),
    form: node.type === "ArrowFunctionExpression" ? "arrow" : plainForm,
    isAsync: node.async === true,
    line: findLine(node),
  };
}

export function lowerClass(node: Script.Class): ClassCode {
  return {
    op: "class",
    name: node.id?.name ?? "",
    parent: node.superClass ? lowerExpression(node.superClass) : null,
    decorators: lowerDecorators(node),
    members: node.body.body.flatMap(lowerMember),
    line: findLine(node),
  };
}

function lowerMember(node: Script.ClassBody["body"][number]): Member[] {
  const isMethod = node.type === "ClassMethod" || node.type === "ClassPrivateMethod";
  if (!isMethod && node.type !== "ClassProperty" && node.type !== "ClassPrivateProperty") return [];
  const key = lowerKey(node.key, "computed" in node && node.computed);
  if (key.op !== "constant" || (isMethod ? node.kind === "set" : !node.value)) return [];
  const name = String(key.value);
  return [
    {
      key: name,
      value: isMethod ? lowerFunction(node, name) : lowerExpression(node.value),
      kind: isMethod ? "method" : "field",
      isStatic: node.static === true,
      decorators: lowerDecorators(node),
      params: isMethod
        ? node.params.map((param) => ({ type: readTypeName(param), decorators: lowerDecorators(param) }))
        : [],
      line: findLine(node),
    },
  ];
}

function lowerDecorators(node: Script.Node): Code[] {
  const inner = node.type === "AssignmentPattern" ? lowerDecorators(node.left) : [];
  const own = "decorators" in node ? (node.decorators ?? []) : [];
  return own.map(({ expression }) => lowerExpression(expression)).concat(inner);
}

/** `constructor(private loans)` also sets `this.loans`. */
function lowerParameterProperty(node: Script.Node): Code[] {
  if (node.type !== "TSParameterProperty") return [];
  const id = node.parameter.type === "AssignmentPattern" ? node.parameter.left : node.parameter;
  if (id.type !== "Identifier") return [];
  const target = { op: "member", object: { op: "name", name: "this" }, key: constant(id.name) } as const;
  return [{ op: "assign", target, value: { op: "name", name: id.name }, declares: null }];
}

function readTypeName(node: Script.Node): string | null {
  if (node.type === "TSParameterProperty") return readTypeName(node.parameter);
  if (node.type !== "Identifier" || node.typeAnnotation?.type !== "TSTypeAnnotation") return null;
  const type = node.typeAnnotation.typeAnnotation;
  return type.type === "TSTypeReference" && type.typeName.type === "Identifier" ? type.typeName.name : null;
}
