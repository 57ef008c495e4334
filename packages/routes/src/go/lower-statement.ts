import type { TreeNode } from "@gatewright/syntax";
import {
  callOf,
  chainArms,
  declare,
  type Expr,
  mayBeSkipped,
  named,
  OPAQUE,
  type Statement,
} from "../interpreter/code.js";
import { lowerDeclaration } from "./lower-declaration.js";
import { AS_ERROR, findAsTarget, IS_FOUND, lowerEquality, lowerExpression } from "./lower-expression.js";
import { lowerType } from "./lower-type.js";

const SUBJECT = "<subject>";

/** `bare` is what a `return` without a value gives: the function's named results. */
export function lowerBlock(node: TreeNode | undefined, bare: Expr): Statement[] {
  return lowerList(listStatements(node), bare);
}

function listStatements(node: TreeNode | undefined): TreeNode[] {
  const parts = node?.parts.filter(({ role }) => role === null) ?? [];
  return parts.flatMap((part) => (part.type === "statement_list" ? part.parts : [part]));
}

function lowerList(nodes: TreeNode[], bare: Expr): Statement[] {
  const split = nodes.findIndex(translatesError);
  const node = nodes[split];
  const head = (node ? nodes.slice(0, split) : nodes).flatMap((one) => lowerStatement(one, bare));
  if (node === undefined) return head;
  const body = lowerList(nodes.slice(split + 1), bare);
  return [...head, { kind: "each", targets: lowerTargets(node), over: lowerExpression(node.field("right")), body }];
}

/** Such as `status, code := describe(err)`. */
function translatesError(node: TreeNode): boolean {
  return node.type === "short_var_declaration" && /^[\w.]+\(err\)$/.test(node.field("right")?.text ?? "");
}

function lowerStatement(node: TreeNode | undefined, bare: Expr): Statement[] {
  if (node === undefined) return [];
  const { line } = node;
  const [first] = node.parts;
  const scoped = (...body: Statement[]): Statement[] => [
    { kind: "block", body: [...lowerStatement(node.field("initializer"), bare), ...body] },
  ];
  switch (node.type) {
    case "expression_statement":
    case "go_statement":
    case "defer_statement":
      if (node.text.startsWith("panic(")) return [{ kind: "throw", value: lowerExpression(first), line }];
      if (node.type === "defer_statement" && bare.kind !== "literal" && /\berr = /.test(node.text)) {
        // It may replace the error that the function returns.
        const replaced: Statement = { kind: "if", test: OPAQUE, yes: [{ kind: "return", value: bare, line }], no: [] };
        return [{ kind: "run", value: lowerExpression(first) }, replaced];
      }
      return [{ kind: "run", value: discard(lowerExpression(first)) }];
    case "short_var_declaration":
    case "receive_statement":
    case "assignment_statement": {
      const [targets, right] = [lowerTargets(node), lowerExpression(node.field("right"))];
      if (node.field("left")?.text === "_") return [{ kind: "run", value: discard(right) }];
      const operator = node.field("operator")?.type ?? "=";
      const value: Expr =
        operator === "=" ? right : { kind: operator === "+=" ? "concat" : "opaque", parts: [...targets, right] };
      return [{ kind: "assign", targets, value, declares: node.children.some(({ type }) => type === ":=") }];
    }
    case "inc_statement":
    case "dec_statement":
      return [{ kind: "assign", targets: [lowerExpression(first)], value: OPAQUE, declares: false }];
    case "var_declaration":
    case "const_declaration":
    case "type_declaration":
      return lowerDeclaration(node).map(({ name, value, initialized }) =>
        initialized ? declare(name, value) : { kind: "defer", name, value },
      );
    case "return_statement":
      return [{ kind: "return", value: first === undefined ? bare : lowerExpression(first), line }];
    case "if_statement":
      return lowerIf(node, bare);
    case "for_statement":
      return [lowerLoop(first, lowerBlock(node.field("body"), bare))];
    case "expression_switch_statement":
      return scoped(declare(SUBJECT, lowerExpression(node.field("value"))), ...lowerSwitch(node, bare));
    case "type_switch_statement":
      return scoped(declare(SUBJECT, lowerExpression(node.field("value"))), ...lowerTypeSwitch(node, bare));
    case "select_statement":
      return chainArms(
        node.parts.map((arm) => ({
          tests: [OPAQUE],
          body: [...lowerStatement(arm.field("communication"), bare), ...lowerBlock(arm, bare)],
        })),
      );
    case "goto_statement":
      return [{ kind: "jump" }];
    case "labeled_statement":
      return lowerStatement(node.parts[1], bare);
    case "block":
      return [{ kind: "block", body: lowerBlock(node, bare) }];
    default:
      return [];
  }
}

function discard(value: Expr): Expr {
  return value.kind === "call" ? { ...value, isDiscarded: true } : value;
}

function lowerTargets(node: TreeNode): Expr[] {
  return node.field("left")?.parts.map(lowerExpression) ?? [];
}

function lowerIf(node: TreeNode, bare: Expr): Statement[] {
  const [initializer, condition] = [node.field("initializer"), node.field("condition")];
  const yes = lowerBlock(node.field("consequence"), bare);
  const no = lowerStatement(node.field("alternative"), bare);
  const assertion = initializer?.field("right")?.parts[0];
  const [name, ok] = initializer?.field("left")?.parts ?? [];
  if (
    assertion?.type === "type_assertion_expression" &&
    name &&
    ok?.text === condition?.text &&
    isError(assertion.field("operand"))
  ) {
    const over = callOf(
      named(AS_ERROR),
      [lowerExpression(assertion.field("operand")), lowerType(assertion.field("type"))],
      node.line,
    );
    return [
      {
        kind: "if",
        test: callOf(named(IS_FOUND), [over], node.line),
        yes: [{ kind: "each", targets: [named(name.text)], over, body: yes }],
        no,
      },
    ];
  }
  const choice: Statement = { kind: "if", test: lowerExpression(condition), yes: splitByError(condition, yes), no };
  return [{ kind: "block", body: [...lowerStatement(initializer, bare), choice] }];
}

function isError(node: TreeNode | undefined): boolean {
  return /err/i.test(node?.text ?? "");
}

function splitByError(condition: TreeNode | undefined, body: Statement[]): Statement[] {
  const name = [...(condition?.walk() ?? [])].map(findAsTarget).find(Boolean);
  return name === undefined ? body : [{ kind: "each", targets: [named(name)], over: named(name), body }];
}

function lowerLoop(clause: TreeNode | undefined, body: Statement[]): Statement {
  if (clause?.type === "range_clause") {
    return {
      kind: "loop",
      targets: lowerTargets(clause),
      over: lowerExpression(clause.field("right")),
      keyed: true,
      body,
    };
  }
  // A counter may have any value.
  const initializer = clause?.type === "for_clause" ? clause.field("initializer") : undefined;
  return { kind: "loop", targets: initializer ? lowerTargets(initializer) : [], over: OPAQUE, keyed: false, body };
}

function lowerSwitch(node: TreeNode, bare: Expr): Statement[] {
  const arms = node.parts.filter(({ type }) => type.endsWith("_case"));
  const listFrom = (position: number): TreeNode[] => {
    const own = listStatements(arms[position]);
    return own.at(-1)?.type === "fallthrough_statement" ? [...own, ...listFrom(position + 1)] : own;
  };
  const lowerTest = (test: TreeNode): Expr =>
    node.field("value") ? lowerEquality(named(SUBJECT), test) : lowerExpression(test);
  return chainArms(
    arms.map((arm, position) => ({
      tests: arm.field("value")?.parts.map(lowerTest) ?? [],
      body: splitByError(arm.field("value"), lowerArm(listFrom(position), bare)),
    })),
  );
}

function lowerArm(nodes: TreeNode[], bare: Expr): Statement[] {
  const split = nodes.findIndex(({ type, text }) => type === "if_statement" && /\bbreak\b/.test(text)) + 1;
  if (split === 0) return lowerList(nodes, bare);
  return [...lowerList(nodes.slice(0, split), bare), ...mayBeSkipped(lowerArm(nodes.slice(split), bare))];
}

function lowerTypeSwitch(node: TreeNode, bare: Expr): Statement[] {
  const targets = [named(node.field("alias")?.text ?? "_")];
  const narrow = (type: TreeNode): Expr =>
    isError(node.field("value"))
      ? callOf(named(AS_ERROR), [named(SUBJECT), lowerType(type)], type.line)
      : { kind: "typed", value: named(SUBJECT), type: lowerType(type) };
  const arms = node.parts.filter(({ type }) => type.endsWith("_case"));
  return chainArms(
    arms.map((arm) => {
      const narrowed = arm.fields("type").map(narrow);
      const over = (narrowed.length === 1 && narrowed[0]) || named(SUBJECT);
      return {
        tests: narrowed.map((value) => callOf(named(IS_FOUND), [value], arm.line)),
        body: [{ kind: "each", targets, over, body: lowerBlock(arm, bare) }],
      };
    }),
  );
}
