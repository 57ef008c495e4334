import type { TreeNode } from "@gatewright/syntax";
import { type ClassDef, type Expr, type Member, named, OPAQUE } from "../interpreter/code.js";

/** The member under which a named slice or map keeps the type of its items. */
export const ELEMENT = "<element>";
export const COLLECTION = /^(slice|array|implicit_length_array|map)_type$/;

/** A pointer is taken for what it points to. */
export function lowerType(node: TreeNode | undefined): Expr {
  switch (node?.type) {
    case "type_identifier":
    case "identifier":
      return named(node.text);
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
  if (COLLECTION.test(type.type)) def.members = [{ name: ELEMENT, value: lowerType(findElement(type)) }];
  return def;
}

export function findElement(collection: TreeNode): TreeNode | undefined {
  return collection.field("element") ?? collection.field("value");
}

/** `Store` for `*db.Store[T]`. */
export function nameType(node: TreeNode | undefined): string {
  return /([\p{L}\d_]+)(\[.*)?$/u.exec(node?.text ?? "")?.[1] ?? "";
}

function lowerFields(node: TreeNode): Member[] {
  const type = lowerType(node.field("type"));
  const names = node.fields("name").map(({ text }) => text);
  if (names.length === 0) return [{ name: nameType(node.field("type")), type, positional: true, embedded: true }];
  const tagged = /json:"([^",]+)/.exec(node.field("tag")?.text ?? "")?.[1];
  return names.map((name) => ({ name, type, positional: true, key: /^\p{Lu}/u.test(name) ? (tagged ?? name) : "-" }));
}
