// The few forms of PHP that declarations are written in.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes } from "../declarations/parsed-files.js";

export const CLOSURE = /^(anonymous_function|arrow_function)$/;

export interface Call {
  name: string;
  args: TreeNode[];
  named: Map<string, TreeNode>;
  node: TreeNode;
}

/** `A::b()->c()` has the start `A` and two calls. `a()->b()` has no start. In `new A`, the call is named `new`. */
export interface Chain {
  start: TreeNode | undefined;
  calls: Call[];
}

export function readChain(outer: TreeNode): Chain {
  const calls: Call[] = [];
  for (let node = unwrap(outer); ; ) {
    const isNew = node.type === "object_creation_expression";
    if (!isNew && !node.type.endsWith("call_expression")) return { start: node, calls };
    const all = node.parts.find(({ type }) => type === "arguments")?.parts ?? [];
    const valueIn = (argument: TreeNode): TreeNode => argument.parts.at(-1) ?? argument;
    calls.unshift({
      name: isNew ? "new" : ((node.field("name") ?? node.field("function"))?.text.replace(/^\\/, "") ?? ""),
      args: all.filter((one) => !one.field("name")).map(valueIn),
      named: new Map(all.flatMap((one) => one.fields("name").map(({ text }) => [text, valueIn(one)] as const))),
      node,
    });
    const inner = node.field("object");
    if (inner === undefined) return { start: isNew ? node.parts[0] : node.field("scope"), calls };
    node = unwrap(inner);
  }
}

export function unwrap(node: TreeNode): TreeNode {
  return node.type === "parenthesized_expression" && node.parts[0] ? unwrap(node.parts[0]) : node;
}

export function getArgument(call: Call, index: number, name: string): TreeNode | undefined {
  return call.named.get(name) ?? call.args[index];
}

/** The elements of an array literal. Undefined for anything else. */
export function readArray(node: TreeNode | undefined): { key?: TreeNode; value: TreeNode }[] | undefined {
  if (node?.type !== "array_creation_expression") return undefined;
  return node.parts.map(({ parts: [first = node, second] }) =>
    second ? { key: first, value: second } : { value: first },
  );
}

/** Each argument, or each element where an argument is an array. */
export function listValues(nodes: (TreeNode | undefined)[]): TreeNode[] {
  return nodes.flatMap((node) => readArray(node)?.map(({ value }) => value) ?? node ?? []);
}

export function listReturned(callable: TreeNode): (TreeNode | undefined)[] {
  const body = callable.field("body");
  if (callable.type === "arrow_function") return [body];
  return findNodes(body, /^return_statement$/, /^(anonymous_(function|class)|arrow_function)$/).map(
    ({ parts }) => parts[0],
  );
}

/** What a variable was given, if that happens once and its elements are not set afterwards. */
export function findAssigned(variable: TreeNode, within: TreeNode): TreeNode | undefined {
  const writes = findNodes(within, /assignment_expression$/).filter(
    (one) => one.field("left")?.text.split("[")[0] === variable.text,
  );
  const [only] = writes;
  const isPlain = only?.type === "assignment_expression" && only.field("left")?.text === variable.text;
  return writes.length === 1 && isPlain && only.end <= variable.start ? only.field("right") : undefined;
}

export function getShortName(node: TreeNode | undefined): string {
  return node?.text.split("\\").at(-1) ?? "";
}
