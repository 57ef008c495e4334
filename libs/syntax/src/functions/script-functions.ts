import type { File, Node } from "@babel/types";
import { listChildren } from "../babel/walk-script.js";
import type { DeclaredFunction, Parameter } from "./declared-function.js";

/** Values that are plainly no function. */
const DATA = /Literal$|^(?:Object|Array|Binary|Unary|Class)Expression$|^JSX/;

export function listScriptFunctions(tree: File): DeclaredFunction[] {
  const found: DeclaredFunction[] = [];
  const pending: [node: Node, owner: string | null][] = [[tree.program, null]];
  for (const [node, owner] of pending) {
    const [name, value, holder = owner] = readBinding(node);
    const inner = value && unwrap(value);
    if (name !== undefined && inner && !DATA.test(inner.type)) {
      const parameters = "params" in inner ? (inner.params as Node[]).flatMap(readParameter) : null;
      found.push({ name, owner: holder, parameters, line: node.loc?.start.line ?? 1 });
    }
    const isClass = node.type === "ClassDeclaration" || node.type === "ClassExpression";
    const isHolder = inner?.type === "ObjectExpression" || inner?.type === "ClassExpression";
    const scope = isClass ? (node.id?.name ?? owner) : isHolder ? (name ?? null) : "params" in node ? null : owner;
    for (const child of listChildren(node)) pending.push([child, scope]);
  }
  return found;
}

/** The name that the node gives to a value, and the owner where the node itself says it. */
function readBinding(node: Node): [name?: string, value?: Node | null, owner?: string | null] {
  switch (node.type) {
    case "FunctionDeclaration":
    case "FunctionExpression":
      return [node.id?.name, node, null];
    case "ClassMethod":
    case "ClassPrivateMethod":
    case "ObjectMethod":
      return [readName(node.key), node];
    case "ClassProperty":
    case "ObjectProperty":
      // `{ send }` only passes on what is declared elsewhere.
      return node.type === "ObjectProperty" && node.shorthand ? [] : [readName(node.key), node.value];
    case "VariableDeclarator":
      return [readName(node.id), node.init, null];
    case "ExportSpecifier":
      return readName(node.exported) === readName(node.local) ? [] : [readName(node.exported), node.local, null];
    case "AssignmentExpression": {
      if (node.left.type !== "MemberExpression") return [];
      const { object, property } = node.left;
      const holder = object.type === "MemberExpression" ? object.object : object;
      const owner = readName(holder) ?? null;
      return [readName(property), node.right, owner === "module" || owner === "exports" ? null : owner];
    }
    default:
      return [];
  }
}

function unwrap(node: Node): Node {
  return node.type === "TSAsExpression" || node.type === "TSSatisfiesExpression" ? unwrap(node.expression) : node;
}

function readName(node: Node): string | undefined {
  if (node.type === "PrivateName") return node.id.name;
  return node.type === "Identifier" ? node.name : node.type === "StringLiteral" ? node.value : undefined;
}

function readParameter(node: Node): Parameter[] {
  if (node.type === "TSParameterProperty") return readParameter(node.parameter);
  if (node.type === "AssignmentPattern") return readParameter(node.left).map((one) => ({ ...one, isOptional: true }));
  if (node.type === "RestElement") return readParameter(node.argument).map((one) => ({ ...one, isRest: true }));
  const name = readName(node) ?? null;
  const members = node.type === "ObjectPattern" ? node.properties : [];
  const keys = members.flatMap((member) => (member.type === "ObjectProperty" && readName(member.key)) || []);
  return name === "this"
    ? []
    : [{ name, keys, isOptional: "optional" in node && node.optional === true, isRest: false }];
}
