import type { Script } from "@gatewright/syntax";
import { noteChange } from "./changes.js";
import { ANYTHING, type Code, constant, type Entry, NOTHING, type Pattern } from "./code.js";
import { shareKey, shareName } from "./identifiers.js";
import { lowerClass, lowerFunction } from "./lower-function.js";
import { lowerType } from "./lower-type.js";

export function lowerExpression(node: Script.Node | null | undefined): Code {
  if (!node) return NOTHING;
  switch (node.type) {
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return constant(node.value);
    case "NullLiteral":
      return constant(null);
    case "RegExpLiteral":
      return {
        op: "call",
        callee: { op: "name", name: "RegExp" },
        args: [constant(node.pattern), constant(node.flags)],
        line: findLine(node),
      };
    case "Identifier":
      return node.name === "undefined" ? NOTHING : shareName(node.name);
    case "ThisExpression":
    case "Super":
    case "Import":
      return { op: "name", name: node.type.replace("Expression", "").toLowerCase() };
    case "MetaProperty":
      return { op: "name", name: `${node.meta.name}.${node.property.name}` };
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap(({ value, tail }, index) => {
        const text = constant(value.cooked ?? value.raw);
        return tail ? [text] : [text, lowerExpression(node.expressions[index])];
      });
      // A copy has no spare room, which `flatMap` leaves.
      return { op: "template", parts: parts.slice() };
    }
    case "BinaryExpression":
    case "LogicalExpression":
      return {
        op: "binary",
        operator: node.operator,
        left: lowerExpression(node.left),
        right: lowerExpression(node.right),
      };
    case "UnaryExpression":
      if (node.operator === "-" && node.argument.type === "NumericLiteral") return constant(-node.argument.value);
      return { op: "unary", operator: node.operator, value: lowerExpression(node.argument) };
    case "ConditionalExpression":
      return {
        op: "if",
        test: lowerExpression(node.test),
        yes: lowerExpression(node.consequent),
        no: lowerExpression(node.alternate),
      };
    case "MemberExpression":
    case "OptionalMemberExpression":
      return { op: "member", object: lowerExpression(node.object), key: lowerKey(node.property, node.computed) };
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression": {
      // In a chain that spans lines, a call is where its method is named.
      const line = findLine("property" in node.callee ? node.callee.property : node);
      const callee = lowerExpression(node.callee);
      const made: Code = node.type === "NewExpression" ? { op: "unary", operator: "new", value: callee } : callee;
      return { op: "call", callee: made, args: node.arguments.map(lowerExpression), line };
    }
    case "SpreadElement":
      return { op: "spread", value: lowerExpression(node.argument) };
    case "ObjectExpression":
      return { op: "object", entries: node.properties.map(lowerEntry) };
    case "ArrayExpression":
      return { op: "array", items: node.elements.map(lowerExpression) };
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "FunctionDeclaration":
      return lowerFunction(node, "id" in node ? (node.id?.name ?? "") : "");
    case "ClassExpression":
    case "ClassDeclaration":
      return lowerClass(node);
    case "AssignmentExpression": {
      noteChange(node, node.left);
      const operator = node.operator.slice(0, -1);
      const right = lowerExpression(node.right);
      const value: Code = operator === "" ? right : { op: "binary", operator, left: lowerExpression(node.left), right };
      return { op: "assign", target: lowerPattern(node.left), value, declares: null, line: findLine(node) };
    }
    case "UpdateExpression":
      noteChange(node, node.argument);
      return { op: "assign", target: lowerPattern(node.argument), value: ANYTHING, declares: null };
    case "SequenceExpression":
      return node.expressions
        .map(lowerExpression)
        .reduce((left, right) => ({ op: "binary", operator: ",", left, right }));
    case "AwaitExpression":
      return { op: "unary", operator: "await", value: lowerExpression(node.argument) };
    case "TSSatisfiesExpression":
      return { op: "typed", value: lowerExpression(node.expression), type: lowerType(node.typeAnnotation) };
    case "TSAsExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
    case "JSXExpressionContainer":
      return lowerExpression(node.expression);
    case "JSXElement":
    case "JSXFragment": {
      const attributes = node.type === "JSXElement" ? node.openingElement.attributes : [];
      const values = attributes.map((attribute) =>
        attribute.type === "JSXAttribute" ? attribute.value : attribute.argument,
      );
      return {
        op: "other",
        parts: [...values, ...node.children].map(lowerExpression).filter((part) => part !== ANYTHING),
      };
    }
    default:
      return ANYTHING;
  }
}

export function lowerPattern(node: Script.Node | null | undefined): Pattern {
  switch (node?.type) {
    case "Identifier":
      return shareName(node.name);
    case "MemberExpression":
      return { op: "member", object: lowerExpression(node.object), key: lowerKey(node.property, node.computed) };
    case "AssignmentPattern":
      return { op: "default", target: lowerPattern(node.left), value: lowerExpression(node.right) };
    case "RestElement":
      return { op: "rest", target: lowerPattern(node.argument) };
    case "ArrayPattern":
      return { op: "items", items: node.elements.map(lowerPattern) };
    case "ObjectPattern": {
      const entries = node.properties.map((property) =>
        property.type === "RestElement"
          ? { key: NOTHING, target: lowerPattern(property) }
          : { key: lowerKey(property.key, property.computed), target: lowerPattern(property.value) },
      );
      return { op: "keys", entries };
    }
    case "TSParameterProperty":
      return lowerPattern(node.parameter);
    default:
      return { op: "items", items: [] };
  }
}

export function lowerKey(node: Script.Node, computed: boolean | null | undefined): Code {
  if (node.type === "PrivateName") return constant(node.id.name);
  return node.type === "Identifier" && !computed ? shareKey(node.name) : lowerExpression(node);
}

export function findLine(node: Script.Node): number {
  return node.loc?.start.line ?? 1;
}

function lowerEntry(node: Script.ObjectExpression["properties"][number]): Entry {
  if (node.type === "SpreadElement") return { key: null, value: lowerExpression(node.argument) };
  const key = lowerKey(node.key, node.computed);
  if (node.type === "ObjectProperty") return { key, value: lowerExpression(node.value) };
  return { key, value: lowerFunction(node, key.op === "constant" ? String(key.value) : "") };
}
