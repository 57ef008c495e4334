// The few forms of C# that declarations are written in.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes } from "../declarations/parsed-files.js";

export const TYPE = /^(class|record|struct|enum|interface)_declaration$/;
export const FUNCTION =
  /^(method_declaration|local_function_statement|lambda_expression|anonymous_method_expression|constructor_declaration)$/;

/** A call or an attribute. */
export interface Call {
  /** Without its namespace, its type arguments, or an attribute's suffix. */
  name: string;
  receiver?: TreeNode;
  args: TreeNode[];
  named: Map<string, TreeNode>;
  node: TreeNode;
}

export function readCall(node: TreeNode | undefined): Call | undefined {
  const callee = node?.field(
    node.type === "invocation_expression" ? "function" : node.type === "attribute" ? "name" : "type",
  );
  if (
    node === undefined ||
    callee === undefined ||
    !/^(invocation_expression|attribute|object_creation_expression)$/.test(node.type)
  )
    return undefined;
  const all = node.parts.find(({ type }) => type.endsWith("argument_list"))?.parts ?? [];
  const entries = all.map((argument) => {
    const value = argument.parts.at(-1) ?? argument;
    const isSetting = node.type === "attribute" && value.type === "assignment_expression";
    return {
      key: (isSetting ? value.field("left") : argument.field("name"))?.text,
      value: (isSetting && value.field("right")) || value,
    };
  });
  return {
    name: getName(callee).replace(node.type === "attribute" ? /Attribute$/ : /^$/, ""),
    receiver: callee.field("expression"),
    args: entries.filter(({ key }) => key === undefined).map(({ value }) => value),
    named: new Map(entries.flatMap(({ key, value }) => (key === undefined ? [] : [[key, value]]))),
    node,
  };
}

export function listAttributes(node: TreeNode): Call[] {
  return node.parts
    .filter(({ type }) => type === "attribute_list")
    .flatMap(({ parts }) => parts.flatMap((one) => readCall(one) ?? []));
}

/** The last name of `A.B.C<D>`. */
export function getName(node: TreeNode | undefined): string {
  if (node === undefined) return "";
  const inner =
    node.type === "generic_name"
      ? node.parts[0]
      : (node.field("name") ?? (node.type === "primary_constructor_base_type" ? node.field("type") : undefined));
  return inner ? getName(inner) : node.text;
}

export function listTypeArguments(node: TreeNode | undefined): TreeNode[] {
  const last = node?.field("name") ?? node?.field("type") ?? node;
  return last?.parts.find(({ type }) => type === "type_argument_list")?.parts ?? [];
}

export function hasModifier(node: TreeNode, word: string): boolean {
  return node.parts.some(({ type, text }) => type === "modifier" && text === word);
}

/** Those in every branch of an `#if` too. */
export function listMembers(type: TreeNode, kind: RegExp): TreeNode[] {
  return findNodes(type.field("body"), kind, /_declaration$/);
}

export function listParameters(node: TreeNode): TreeNode[] {
  const list = node.field("parameters") ?? node.parts.find(({ type }) => type === "parameter_list");
  return list?.type === "implicit_parameter" ? [list] : (list?.parts.filter(({ type }) => type === "parameter") ?? []);
}

/** What follows the `=` of a variable, a parameter or a property. */
export function getInitializer(node: TreeNode): TreeNode | undefined {
  const index = node.children.findIndex(({ type }) => type === "=");
  return index === -1 ? undefined : node.children[index + 1];
}

export function listReturned(callable: TreeNode): (TreeNode | undefined)[] {
  const body = callable.field("body");
  if (body?.type !== "block") return [body?.type === "arrow_expression_clause" ? body.parts[0] : body];
  return findNodes(body, /^return_statement$/, FUNCTION).map(({ parts }) => parts[0]);
}

/** The declaration of a local variable that is not assigned again. */
export function findLocal(name: TreeNode, within: TreeNode): TreeNode | undefined {
  const isChanged = findNodes(within, /^assignment_expression$/, TYPE).some(
    (one) => one.field("left")?.text === name.text,
  );
  const declarators = findNodes(within, /^variable_declarator$/, TYPE).filter(
    (one) => getName(one) === name.text && one.end <= name.start,
  );
  return isChanged ? undefined : declarators.at(-1);
}
