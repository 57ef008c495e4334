import type { Script } from "@gatewright/syntax";
import { ANYTHING, type Code, constant, DEFAULT_EXPORT, declare, NOTHING } from "./code.js";
import { findLine, lowerExpression, lowerKey, lowerPattern } from "./lower-expression.js";
import { lowerType } from "./lower-type.js";

/** Function declarations come first, as they are hoisted. */
export function lowerStatements(nodes: Script.Node[]): Code[] {
  const isHoisted = (node: Script.Node): boolean => node.type === "FunctionDeclaration";
  return [...nodes.filter(isHoisted), ...nodes.filter((node) => !isHoisted(node))].flatMap(lowerStatement).slice();
}

function lowerBlock(node: Script.Node | null | undefined): Code {
  if (!node) return NOTHING;
  return { op: "block", body: lowerStatements(node.type === "BlockStatement" ? node.body : [node]) };
}

function lowerStatement(node: Script.Node): Code | Code[] {
  switch (node.type) {
    case "ExpressionStatement":
      return lowerExpression(node.expression);
    case "VariableDeclaration": {
      const declares = node.kind === "var" ? "function" : "block";
      if (node.declare) return [];
      return node.declarations.map(({ id, init }) => ({
        op: "assign",
        target: lowerPattern(id),
        value:
          id.type === "Identifier" && id.typeAnnotation && init
            ? { op: "typed", value: lowerExpression(init), type: lowerType(id.typeAnnotation) }
            : lowerExpression(init),
        declares,
      }));
    }
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return declare(node.id?.name ?? DEFAULT_EXPORT, lowerExpression(node));
    case "ExportDefaultDeclaration":
      return declare(DEFAULT_EXPORT, lowerExpression(node.declaration));
    case "TSExportAssignment": {
      const target = { op: "member", object: { op: "name", name: "module" }, key: constant("exports") } as const;
      return { op: "assign", target, value: lowerExpression(node.expression), declares: null };
    }
    case "TSEnumDeclaration": {
      const entries = node.members.map(({ id, initializer }) => ({
        key: lowerKey(id, false),
        value: initializer ? lowerExpression(initializer) : ANYTHING,
      }));
      return declare(node.id.name, { op: "object", entries });
    }
    case "BlockStatement":
      return lowerBlock(node);
    case "LabeledStatement":
      return lowerStatement(node.body);
    case "IfStatement":
      return {
        op: "if",
        test: lowerExpression(node.test),
        yes: lowerBlock(node.consequent),
        no: lowerBlock(node.alternate),
      };
    case "SwitchStatement": {
      const cases = node.cases.map(({ test, consequent }) => ({
        test: test ? lowerExpression(test) : null,
        body: lowerStatements(consequent),
      }));
      return { op: "switch", value: lowerExpression(node.discriminant), cases };
    }
    case "ForOfStatement":
    case "ForInStatement": {
      const target = lowerPattern(node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left);
      const value = lowerExpression(node.right);
      const over: Code = "await" in node && node.await ? { op: "unary", operator: "await", value } : value;
      return {
        op: "loop",
        target,
        over: node.type === "ForOfStatement" ? over : { op: "other", parts: [value] },
        body: lowerBlock(node.body),
      };
    }
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement": {
      const start = node.type === "ForStatement" && node.init ? lowerStatements([node.init]) : [];
      // The step comes first, so that the one turn which is run stands for any.
      const step = node.type === "ForStatement" ? lowerExpression(node.update) : NOTHING;
      const over: Code = { op: "other", parts: [lowerExpression(node.test)] };
      return {
        op: "block",
        body: [
          ...start,
          { op: "loop", target: null, over, body: { op: "block", body: [step, lowerBlock(node.body)] } },
        ],
      };
    }
    case "TryStatement": {
      const { block, handler, finalizer } = node;
      const target = handler?.param ? lowerPattern(handler.param) : null;
      return {
        op: "try",
        body: lowerBlock(block),
        target,
        rescue: handler ? lowerBlock(handler.body) : null,
        last: lowerBlock(finalizer),
      };
    }
    case "ReturnStatement":
    case "ThrowStatement":
      return {
        op: node.type === "ReturnStatement" ? "return" : "throw",
        value: lowerExpression(node.argument),
        line: findLine(node),
      };
    case "BreakStatement":
    case "ContinueStatement":
      return { op: "break" };
    default:
      return [];
  }
}
