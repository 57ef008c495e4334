import type { TreeNode } from "@gatewright/syntax";
import {
  type Catch,
  callOf,
  chainArms,
  declare,
  type Expr,
  literal,
  mayBeSkipped,
  named,
  OPAQUE,
  type Statement,
} from "../../interpreter/code.js";
import { IS_CASE, lowerExpression, lowerType, readTypeName, withType } from "./lower-expression.js";

const SUBJECT = "<subject>";

export function lowerBlock(node: TreeNode | undefined): Statement[] {
  return node?.parts.flatMap(lowerStatement) ?? [];
}

function lowerStatement(node: TreeNode | undefined): Statement[] {
  if (node === undefined) return [];
  const { line } = node;
  const [first] = node.parts;
  const field = (role: string): Statement[] => lowerStatement(node.field(role));
  const loop = (targets: Expr[], over: Expr, body: Statement[]): Statement => ({
    kind: "loop",
    targets,
    over,
    keyed: false,
    body,
  });
  switch (node.type) {
    case "block":
      return [{ kind: "block", body: lowerBlock(node) }];
    case "expression_statement":
      return lowerStatement(first);
    case "local_variable_declaration":
      return node.fields("declarator").map((one): Statement => {
        const name = one.field("name")?.text ?? "";
        if (one.field("value") === undefined) return { kind: "defer", name, value: OPAQUE };
        return declare(name, withType(lowerExpression(one.field("value")), node.field("type")));
      });
    case "resource":
      return [
        declare(node.field("name")?.text ?? "", withType(lowerExpression(node.field("value")), node.field("type"))),
      ];
    case "return_statement":
    case "yield_statement":
      return [{ kind: "return", value: lowerExpression(first), line }];
    case "throw_statement":
      return [{ kind: "throw", value: lowerExpression(first), line }];
    case "if_statement":
      return [
        {
          kind: "if",
          test: lowerExpression(node.field("condition")),
          yes: field("consequence"),
          no: field("alternative"),
        },
      ];
    case "enhanced_for_statement": {
      const name = node.field("name")?.text ?? "";
      const typed = declare(name, withType(named("<item>"), node.field("type")));
      return [loop([named("<item>")], lowerExpression(node.field("value")), [typed, ...field("body")])];
    }
    case "for_statement":
    case "while_statement":
    case "do_statement": {
      const turn = [...field("condition"), ...field("body"), ...node.fields("update").flatMap(lowerStatement)];
      return [{ kind: "block", body: [...node.fields("init").flatMap(lowerStatement), loop([], OPAQUE, turn)] }];
    }
    case "try_statement":
    case "try_with_resources_statement": {
      const body = [...lowerBlock(node.field("resources")), ...lowerBlock(node.field("body"))];
      const catches = node.parts.filter(({ type }) => type === "catch_clause").map(lowerCatch);
      return [
        { kind: "try", body, catches, after: lowerBlock(node.parts.find(({ type }) => type === "finally_clause")) },
      ];
    }
    case "switch_expression":
      return [{ kind: "block", body: lowerSwitch(node, false) }];
    case "synchronized_statement":
    case "labeled_statement":
      return lowerStatement(node.parts.at(-1));
    default:
      return /_(statement|declaration)$/.test(node.type) ? [] : [{ kind: "run", value: lowerExpression(node) }];
  }
}

function lowerCatch(clause: TreeNode): Catch {
  const [parameter] = clause.parts;
  const types = parameter?.parts.find(({ type }) => type === "catch_type")?.parts ?? [];
  return {
    types: types.map((type) => named(readTypeName(type))),
    name: parameter?.field("name")?.text ?? "",
    body: lowerBlock(clause.field("body")),
  };
}

/** With `givesValue`, the expression after an arrow is returned. */
export function lowerSwitch(node: TreeNode, givesValue: boolean): Statement[] {
  const arms = node.field("body")?.parts ?? [];
  const listFrom = (position: number): TreeNode[] => {
    const arm = arms[position];
    const own = arm?.parts.filter(({ type }) => type !== "switch_label") ?? [];
    const last = own.at(-1)?.type === "block" ? own.at(-1)?.parts.at(-1) : own.at(-1);
    const fallsThrough =
      arm?.type === "switch_block_statement_group" && !/^(break|continue|return|throw|yield)_/.test(last?.type ?? "");
    return fallsThrough ? [...own, ...listFrom(position + 1)] : own;
  };
  const lowered = arms.map((arm, position) => {
    const labels = arm.parts.filter(({ type }) => type === "switch_label");
    const patterns = labels.flatMap(({ parts }) =>
      parts.filter(({ type }) => type === "pattern").flatMap(({ parts }) => parts),
    );
    const bound = patterns.map(({ parts }) => declare(parts.at(-1)?.text ?? "", withType(named(SUBJECT), parts[0])));
    const nodes = listFrom(position);
    const [only] = nodes;
    const isValue = givesValue && arm.type === "switch_rule" && only?.type === "expression_statement";
    const body: Statement[] = isValue
      ? [{ kind: "return", value: lowerExpression(only.parts[0]), line: only.line }]
      : lowerArm(nodes);
    const isDefault = labels.some(({ text }) => /\bdefault$/.test(text));
    return { tests: isDefault ? [] : labels.flatMap(lowerLabel), body: [...bound, ...body] };
  });
  // A switch that gives a value leaves no case out.
  const last = lowered.at(-1);
  if (givesValue && last !== undefined && lowered.every(({ tests }) => tests.length > 0)) last.tests = [];
  return [declare(SUBJECT, lowerExpression(node.field("condition"))), ...chainArms(lowered)];
}

function lowerLabel({ parts, line }: TreeNode): Expr[] {
  if (parts.some(({ type }) => type === "guard")) return [OPAQUE];
  return parts.map((part): Expr => {
    if (part.type !== "pattern")
      return callOf(named(IS_CASE), [named(SUBJECT), literal(part.text), lowerExpression(part)], line);
    return {
      kind: "test",
      operator: "instance",
      left: named(SUBJECT),
      right: lowerType(part.parts[0]?.parts[0]) ?? OPAQUE,
    };
  });
}

function lowerArm(nodes: TreeNode[]): Statement[] {
  const flat = nodes.length === 1 && nodes[0]?.type === "block" ? nodes[0].parts : nodes;
  const split = flat.findIndex(({ type, text }) => type === "if_statement" && /\bbreak\b/.test(text)) + 1;
  if (split === 0) return flat.flatMap(lowerStatement);
  return [...flat.slice(0, split).flatMap(lowerStatement), ...mayBeSkipped(lowerArm(flat.slice(split)))];
}
