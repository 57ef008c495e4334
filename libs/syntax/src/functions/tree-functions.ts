// The grammars name these things nearly alike, so one walk reads them all.
import type { TreeNode } from "../tree-sitter/tree-node.js";
import type { DeclaredFunction, Parameter } from "./declared-function.js";

const FUNCTION = /^(?:function_(?:definition|declaration|item)|method_declaration|(?:singleton_)?method)$/;
const OWNER = /^(?:class|module|impl_item|class_definition|(?:class|record|enum|struct|interface|trait)_declaration)$/;
const BINDING = /^(?:assignment|var_spec|alias)$/;
const NO_PARAMETER =
  /^(?:keyword_separator|positional_separator|self_parameter|receiver_parameter|block_parameter|attribute_item)$/;

export function listTreeFunctions(root: TreeNode): DeclaredFunction[] {
  const found: DeclaredFunction[] = [];
  const pending: [node: TreeNode, owner: string | null][] = [[root, null]];
  for (const [node, owner] of pending) {
    const name = (node.field("name") ?? node.field("left"))?.text;
    const isFunction = FUNCTION.test(node.type);
    // A Ruby method may be empty. Elsewhere, one without a body is only a promise.
    if (isFunction && name !== undefined && (node.field("body") !== undefined || node.type.endsWith("method"))) {
      const receiver = node.field("receiver")?.text.match(/(\w+)(?:\[.*\])?\)$/)?.[1];
      const parameters = (node.field("parameters")?.parts ?? []).flatMap(readParameter);
      if (owner !== null && /^(?:self|cls)$/.test(parameters[0]?.name ?? "")) parameters.shift();
      found.push({ name, owner: receiver ?? owner, parameters, line: node.line });
    } else if (BINDING.test(node.type) && name !== undefined)
      found.push({ name, owner, parameters: null, line: node.line });
    if (isFunction) continue;
    const scope = OWNER.test(node.type) ? (name ?? node.field("type")?.text)?.replaceAll(/^.*::|<.*/g, "") : owner;
    for (const child of node.parts) pending.push([child, scope ?? null]);
  }
  return found;
}

function readParameter(node: TreeNode): Parameter[] {
  if (NO_PARAMETER.test(node.type)) return [];
  const isRest = /splat|variadic|spread/.test(`${node.type} ${node.parts[0]?.type}`) || /^params /.test(node.text);
  const isOptional = node.field("value") !== undefined || node.children.some(({ type }) => type === "=");
  const listed = [...node.fields("name"), ...node.fields("pattern")];
  const [inner] = [...node.walk((each) => each.role !== "type" && each.type !== "modifiers")].filter(
    ({ type }) => type === "identifier",
  );
  const names = listed.length > 0 ? listed.map(({ text }) => text.replace(/^\$/, "")) : [inner?.text ?? null];
  return names.map((name) => ({ name, keys: [], isOptional, isRest }));
}
