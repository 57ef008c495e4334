// The few forms of Ruby that declarations are written in.
import type { TreeNode } from "@gatewright/syntax";
import { UNKNOWN } from "../route.js";

export interface Call {
  name: string;
  receiver: TreeNode | undefined;
  args: TreeNode[];
  /** Keywords, and the pairs of a hash at the end. */
  options: Map<string, TreeNode>;
  /** A pair whose key is no symbol, as in `get "a" => "b#c"`. */
  pair: { key: TreeNode; value: TreeNode } | undefined;
  /** It has `*args` or `**options`. */
  isOpen: boolean;
  block: TreeNode | undefined;
  node: TreeNode;
}

export function readCall(node: TreeNode | undefined): Call | undefined {
  if (node === undefined || !/^(call|identifier|super)$/.test(node.type)) return undefined;
  const given = node.field("arguments")?.parts ?? [];
  const last = given.at(-1);
  const all = last?.type === "hash" ? [...given.slice(0, -1), ...last.parts] : given;
  const pairs = all.flatMap((one) => {
    const key = one.type === "pair" ? one.field("key") : undefined;
    return key
      ? {
          key,
          value: one.field("value") ?? key,
          isSymbol: key.type.endsWith("symbol") || one.children[1]?.text === ":",
        }
      : [];
  });
  return {
    name: node.type === "call" ? (node.field("method")?.text ?? "call") : node.text,
    receiver: node.field("receiver"),
    args: all.filter(({ type }) => !/^(pair|hash_splat_argument|block_argument)$/.test(type)),
    options: new Map(pairs.filter(({ isSymbol }) => isSymbol).map(({ key, value }) => [readText(key), value])),
    pair: pairs.find(({ isSymbol }) => !isSymbol),
    isOpen: all.some(({ type }) => type.endsWith("splat_argument")),
    block: node.field("block"),
    node,
  };
}

/** A string, a symbol or a number. `variables` gives the text of names. */
export function readText(node: TreeNode | undefined, variables: ReadonlyMap<string, string> = new Map()): string {
  if (node === undefined) return UNKNOWN;
  if (/^(simple_symbol|hash_key_symbol|integer|string_content)$/.test(node.type))
    return node.type === "simple_symbol" ? node.text.slice(1) : node.text;
  if (/^(string|delimited_symbol|bare_string|bare_symbol|interpolation)$/.test(node.type))
    return node.parts.map((part) => readText(part, variables)).join("");
  if (/^(freeze|to_s|to_sym)$/.test(node.field("method")?.text ?? ""))
    return readText(node.field("receiver"), variables);
  return node.type === "nil" ? "" : (variables.get(node.text) ?? UNKNOWN);
}

/** Each node, or each element where it is an array. */
export function listValues(nodes: (TreeNode | undefined)[]): TreeNode[] {
  return nodes.flatMap((node) => {
    if (node?.field("method")?.text === "freeze") return listValues([node.field("receiver")]);
    return node?.type.endsWith("array") ? node.parts : (node ?? []);
  });
}

export function listStatements(holder: TreeNode | undefined): TreeNode[] {
  const body = holder?.field("body");
  return body === undefined ? [] : /^(body_statement|block_body)$/.test(body.type) ? body.parts : [body];
}

/** `Api::PDFFiles` is in `api/pdf_files.rb`. */
export function underscore(name: string): string {
  return name
    .replace(/^::/, "")
    .replaceAll("::", "/")
    .replace(/(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])/g, "_")
    .toLowerCase();
}
