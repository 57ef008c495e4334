import type { TreeNode } from "@gatewright/syntax";
import { callMethod, construct, referToMethod } from "./calls.js";
import { readTypeName } from "./declarations.js";
import { execute, executeSwitch } from "./execute.js";
import { readField, readName } from "./names.js";
import type { Trace } from "./trace.js";
import { dropRepeats, type Frame, makeInstance, makeUnknown, placeOf, toText, type Values } from "./values.js";

export function evaluate(node: TreeNode | undefined, frame: Frame, trace: Trace): Values {
  if (node === undefined) return [];
  const read = (role: string): Values => evaluate(node.field(role), frame, trace);
  const readArguments = (): Values[] =>
    (node.field("arguments")?.parts ?? []).map((part) => evaluate(part, frame, trace));
  switch (node.type) {
    case "string_literal":
      return [{ kind: "text", text: node.text.slice(1, -1).replace(/\\(["'\\])/g, "$1") }];
    case "character_literal":
      return [{ kind: "text", text: node.text.slice(1, -1) }];
    case "decimal_integer_literal":
      return [{ kind: "number", number: Number.parseInt(node.text.replaceAll("_", ""), 10) }];
    case "null_literal":
      return [{ kind: "null" }];
    case "true":
    case "false":
      return [makeInstance("boolean")];
    case "this":
      return [frame.self];
    case "identifier":
      return readName(node.text, frame, trace);
    case "field_access":
      if (/^([a-z]\w*\.){2,}[A-Z]\w*$/.test(node.text)) return [trace.declare(node.text, frame.owner)];
      return read("object").flatMap((object) => readField(object, node.field("field")?.text ?? "", trace));
    case "parenthesized_expression":
      return evaluate(node.parts[0], frame, trace);
    case "cast_expression":
      return trace.narrow(read("value"), readTypeName(node.field("type")), frame.owner);
    case "ternary_expression":
      read("condition");
      return [...read("consequence"), ...read("alternative")];
    case "binary_expression":
      return combine(node.field("operator")?.text, read("left"), read("right"));
    case "instanceof_expression": {
      const values = trace.narrow(read("left"), readTypeName(node.field("right")), frame.owner);
      frame.variables.set(node.field("name")?.text ?? "", values);
      return [makeInstance("boolean")];
    }
    case "assignment_expression":
      return assign(node, node.field("operator")?.text === "=" ? read("right") : makeUnknown(), frame, trace);
    case "switch_expression":
      return executeSwitch(node, frame, trace);
    case "lambda_expression":
      return [{ kind: "function", call: (args) => callLambda(node, args, frame, trace) }];
    case "method_reference":
      return [referToMethod(node, frame, trace)];
    case "method_invocation": {
      const object = node.field("object");
      const receivers = object === undefined ? null : object.type === "super" ? "super" : read("object");
      const call = { name: node.field("name")?.text ?? "", args: readArguments(), place: placeOf(node, frame) };
      return callMethod(receivers, call, frame, trace);
    }
    case "object_creation_expression": {
      if (node.parts.at(-1)?.type === "class_body") trace.hide("it makes an anonymous class");
      const instance = trace.declare(readTypeName(node.field("type")), frame.owner);
      return construct(instance, { name: "new", args: readArguments(), place: placeOf(node, frame) }, trace);
    }
    default:
      for (const part of node.parts) evaluate(part, frame, trace);
      return makeUnknown();
  }
}

function combine(operator: string | undefined, left: Values, right: Values): Values {
  const isText = operator === "+" && [...left, ...right].some(({ kind }) => kind === "text");
  return isText ? [{ kind: "text", text: toText(left) + toText(right) }] : makeUnknown();
}

/** A variable keeps its earlier values, since the assignment may be in a branch. */
function assign(node: TreeNode, values: Values, frame: Frame, trace: Trace): Values {
  const target = node.field("left");
  const name = (target?.field("field") ?? target)?.text ?? "";
  const isField = target?.type === "field_access";
  const holders = isField ? evaluate(target.field("object"), frame, trace) : [frame.self];
  const stores =
    !isField && frame.variables.has(name)
      ? [frame.variables]
      : holders.flatMap((holder) => (holder.kind === "instance" && holder.isMade ? [holder.fields] : []));
  for (const store of stores) store.set(name, dropRepeats([...(store.get(name) ?? []), ...values]));
  return values;
}

function callLambda(node: TreeNode, args: Values[], outer: Frame, trace: Trace): Values {
  const frame: Frame = { ...outer, variables: new Map(outer.variables), returned: [] };
  const list = node.field("parameters");
  const parameters = list?.type === "identifier" ? [list] : (list?.parts ?? []);
  for (const [index, parameter] of parameters.entries()) {
    const values = trace.narrow(args[index] ?? makeUnknown(), readTypeName(parameter.field("type")), frame.owner);
    frame.variables.set((parameter.field("name") ?? parameter).text, values);
  }
  const body = node.field("body");
  if (body?.type !== "block") return evaluate(body, frame, trace);
  execute(body, frame, trace);
  return frame.returned;
}
