// The few forms of Python that declarations are written in.
import type { TreeNode } from "@gatewright/syntax";
import { findNodes } from "../declarations/parsed-files.js";

export const DEFINITION = /^(function_definition|class_definition|lambda)$/;

export interface Call {
  callee: TreeNode;
  /** The last name of the callee. */
  name: string;
  args: TreeNode[];
  named: Map<string, TreeNode>;
  /** It has `*args` or `**kwargs`. */
  isOpen: boolean;
}

/** What is known of a request, by the text of the expression that gives it, such as `self.action`. */
export type Facts = Record<string, string | undefined>;

export function readCall(node: TreeNode | undefined): Call | undefined {
  const callee = node?.type === "call" ? node.field("function") : undefined;
  if (callee === undefined) return undefined;
  const all = node?.field("arguments")?.parts ?? [];
  const keywords = all.filter(({ type }) => type === "keyword_argument");
  return {
    callee,
    name: (callee.field("attribute") ?? callee).text,
    args: all.filter(({ type }) => !/^(keyword_argument|dictionary_splat)$/.test(type)),
    named: new Map(keywords.map((one) => [one.field("name")?.text ?? "", one.field("value") ?? one])),
    isOpen: all.some(({ type }) => type.endsWith("_splat")),
  };
}

export function getArgument(call: Call, index: number, name: string): TreeNode | undefined {
  return call.named.get(name) ?? call.args[index];
}

/** The text of a plain string literal. */
export function readString(node: TreeNode | undefined): string | undefined {
  return node?.type === "string" && node.parts.length <= 3 ? /^[ru]?(["'])(.*)\1$/i.exec(node.text)?.[2] : undefined;
}

export function readEntries(node: TreeNode | undefined): Map<string, TreeNode> | undefined {
  if (node?.type !== "dictionary") return undefined;
  const pairs = node.parts.map((pair) => [readString(pair.field("key")), pair.field("value")] as const);
  return new Map(pairs.flatMap(([key, value]) => (key === undefined || value === undefined ? [] : [[key, value]])));
}

/** What a local variable was given, if that happens once. */
export function findAssigned(name: TreeNode, within: TreeNode): TreeNode | undefined {
  const writes = findNodes(within, /assignment$/, DEFINITION).filter((one) => one.field("left")?.text === name.text);
  const [only] = writes;
  return writes.length === 1 && only?.type === "assignment" && only.end <= name.start ? only.field("right") : undefined;
}

/** The nodes of a function's body, but for the branches that the facts rule out. */
export function listReachable(definition: TreeNode, facts: Facts): TreeNode[] {
  const reached: TreeNode[] = [];
  const endsIn = (block: TreeNode | undefined): boolean => block?.parts.some(ends) ?? false;
  const ends = (statement: TreeNode): boolean => {
    if (statement.type !== "if_statement") {
      for (const node of statement.walk(({ type }) => !DEFINITION.test(type))) reached.push(node);
      return /^(return|raise)_statement$/.test(statement.type);
    }
    let always = true;
    for (const branch of [statement, ...statement.fields("alternative")]) {
      const condition = branch.field("condition");
      const holds = condition ? decide(condition, facts) : true;
      if (condition) ends(condition);
      if (holds !== false) always = endsIn(branch.field("consequence") ?? branch.field("body")) && always;
      if (holds === true) return always;
    }
    return false;
  };
  endsIn(definition.field("body"));
  return reached;
}

export function listReturned(definition: TreeNode, facts: Facts): (TreeNode | undefined)[] {
  const split = (node: TreeNode | undefined): (TreeNode | undefined)[] => {
    if (node?.type === "parenthesized_expression" || node?.type === "await") return split(node.parts[0]);
    if (node?.type !== "conditional_expression") return [node];
    const [yes, condition = node, no] = node.parts;
    const holds = decide(condition, facts);
    return [...(holds === false ? [] : split(yes)), ...(holds === true ? [] : split(no))];
  };
  const returns = listReachable(definition, facts).filter(({ type }) => type === "return_statement");
  return returns.flatMap(({ parts }) => split(parts[0]));
}

function decide(condition: TreeNode, facts: Facts): boolean | undefined {
  const [left, right, more] = condition.parts;
  if (condition.type !== "comparison_operator" || left === undefined || right === undefined || more) return undefined;
  const fact = Object.hasOwn(facts, left.text) ? facts[left.text] : undefined;
  const operator = condition.text.slice(left.text.length, -right.text.length).trim();
  const values = (/^(list|tuple|set)$/.test(right.type) ? right.parts : [right]).map(readString);
  if (fact === undefined || values.includes(undefined) || !/^(==|!=|(not )?in)$/.test(operator)) return undefined;
  return values.includes(fact) === /^(==|in)$/.test(operator);
}
