import type { TreeNode } from "@gatewright/syntax";
import { type ClassDef, type Expr, type Member, named, OPAQUE } from "../interpreter/code.js";
import { lowerParameters } from "./lower-declaration.js";

/** The member under which a named slice or map keeps the type of its items. */
export const ELEMENT = "<element>";
export const COLLECTION = /^(slice|array|implicit_length_array|map)_type$/;

/** A pointer is taken for what it points to. */
export function lowerType(node: TreeNode | undefined): Expr {
  switch (node?.type) {
    case "type_identifier":
    case "identifier":
      return node.text === "any" ? OPAQUE : named(node.text);
    case "slice_type":
    case "array_type":
    case "map_type":
      return {
        kind: "index",
        object: named(node.type === "map_type" ? "<map>" : "<slice>"),
        index: lowerType(findElement(node)),
      };
    case "qualified_type":
      return { kind: "member", object: named(node.field("package")?.text ?? ""), name: node.field("name")?.text ?? "" };
    case "pointer_type":
    case "parenthesized_type":
    case "generic_type":
      return lowerType(node.parts[0]);
    case "struct_type":
      return { kind: "class", def: lowerClass("a struct", node) };
    default:
      return OPAQUE;
  }
}

export function lowerClass(name: string, type: TreeNode): ClassDef {
  const def: ClassDef = { name, bases: [], members: [], abstract: type.type === "interface_type", line: type.line };
  if (type.type === "struct_type") def.members = type.parts[0]?.parts.flatMap(lowerFields) ?? [];
  else if (def.abstract) def.members = type.parts.flatMap(lowerSignature);
  else def.underlying = lowerType(type);
  if (COLLECTION.test(type.type)) def.members = [{ name: ELEMENT, value: lowerType(findElement(type)) }];
  return def;
}

/** A function's result, or a tuple of them. */
export function lowerResults(result: TreeNode | undefined): Expr | undefined {
  if (result?.type !== "parameter_list") return result && lowerType(result);
  const types = result.parts.flatMap((one) =>
    Array.from({ length: Math.max(one.fields("name").length, 1) }, () => lowerType(one.field("type"))),
  );
  return types.length < 2 ? types[0] : { kind: "list", items: types.map((value) => ({ value })), tuple: true };
}

export function findElement(collection: TreeNode): TreeNode | undefined {
  return collection.field("element") ?? collection.field("value");
}

/** `Store` for `*db.Store[T]`. */
export function nameType(node: TreeNode | undefined): string {
  return /([\p{L}\d_]+)(\[.*)?$/u.exec(node?.text ?? "")?.[1] ?? "";
}

function lowerSignature(node: TreeNode): Member[] {
  const name = node.field("name")?.text;
  return name === undefined
    ? []
    : [{ name, parameters: lowerParameters(node.field("parameters")), returns: lowerResults(node.field("result")) }];
}

function lowerFields(node: TreeNode): Member[] {
  const declared = node.field("type");
  const field = {
    type: lowerType(declared),
    positional: true,
    tag: node.field("tag")?.text.replaceAll('\\"', '"'),
    isPointer: declared?.type === "pointer_type",
    line: node.line,
  };
  const names = node.fields("name").map(({ text }) => text);
  if (names.length === 0) return [{ ...field, name: nameType(declared), embedded: true }];
  return names.map((name) => ({ ...field, name }));
}
