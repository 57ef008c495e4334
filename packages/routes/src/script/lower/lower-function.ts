import type { Script } from "@gatewright/syntax";
import { markInitialisers } from "./changes.js";
import {
  ANYTHING,
  type ClassCode,
  type ClassField,
  type Code,
  constant,
  type FunctionCode,
  type Member,
} from "./code.js";
import { findLine, lowerExpression, lowerKey, lowerPattern } from "./lower-expression.js";
import { lowerStatements } from "./lower-statement.js";
import { lowerType, type TypeCode } from "./lower-type.js";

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
    // What a generic function returns depends on its caller.
    returns: node.returnType && !node.typeParameters ? lowerType(node.returnType) : undefined,
    line: findLine(node),
  };
}

export function lowerClass(node: Script.Class): ClassCode {
  return {
    op: "class",
    name: node.id?.name ?? "",
    parent: node.superClass ? lowerExpression(node.superClass) : null,
    decorators: lowerDecorators(node),
    fields: node.body.body.flatMap(lowerField),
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
        ? node.params.map((param) => ({ ...lowerParameterType(param), decorators: lowerDecorators(param) }))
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

function lowerField(node: Script.ClassBody["body"][number]): ClassField[] {
  if (node.type === "ClassMethod" && node.kind === "constructor") {
    return node.params.flatMap((param) => {
      const id = param.type === "TSParameterProperty" ? param.parameter : undefined;
      if (id?.type !== "Identifier") return [];
      return [{ key: id.name, ...lowerParameterType(id), value: null, decorators: [], line: findLine(id) }];
    });
  }
  if (node.type !== "ClassProperty" || node.static || node.computed) return [];
  const key = lowerKey(node.key, false);
  if (key.op !== "constant" || node.value?.type.includes("Function")) return [];
  const value = node.value ? (node.value.type.endsWith("Literal") ? lowerExpression(node.value) : ANYTHING) : null;
  const type = lowerType(node.typeAnnotation);
  const line = findLine(node.key);
  return [
    {
      key: String(key.value),
      type,
      isOptional: node.optional === true,
      value,
      decorators: lowerDecorators(node),
      line,
    },
  ];
}

function lowerParameterType(node: Script.Node): { type: TypeCode; isOptional: boolean } {
  if (node.type === "TSParameterProperty") return lowerParameterType(node.parameter);
  if (node.type === "AssignmentPattern") return { ...lowerParameterType(node.left), isOptional: true };
  const type = lowerType("typeAnnotation" in node ? node.typeAnnotation : undefined);
  return { type, isOptional: "optional" in node && node.optional === true };
}
