import type { TreeNode } from "@gatewright/syntax";
import type { Place } from "../../route.js";
import { initialise } from "./calls.js";
import { lastName, readTypeName } from "./declarations.js";
import { evaluate } from "./evaluate.js";
import type { Trace } from "./trace.js";
import { type Frame, makeUnknown, placeOf, toText, type Values } from "./values.js";

const STATEMENTS = /(_statement|_clause|block|_body|^resource_specification)$/;

/** Runs every branch once. */
export function execute(node: TreeNode | undefined, frame: Frame, trace: Trace): void {
  if (node === undefined) return;
  const readOperand = (): Values => evaluate(node.parts[0], frame, trace);
  const declare = (declarator: TreeNode, values: Values): void => {
    const typed = trace.narrow(values, readTypeName(node.field("type")), frame.owner);
    frame.variables.set(declarator.field("name")?.text ?? "", typed);
  };
  switch (node.type) {
    case "return_statement":
      frame.returned.push(...readOperand());
      return;
    case "yield_statement":
      frame.yielded.push(...readOperand());
      return;
    case "throw_statement":
      raise(readOperand(), placeOf(node, frame), trace);
      return;
    case "local_variable_declaration":
      for (const declarator of node.fields("declarator"))
        declare(declarator, evaluate(declarator.field("value"), frame, trace));
      return;
    case "resource":
      declare(node, evaluate(node.field("value"), frame, trace));
      return;
    case "enhanced_for_statement":
      evaluate(node.field("value"), frame, trace);
      declare(node, makeUnknown());
      execute(node.field("body"), frame, trace);
      return;
    case "try_statement":
    case "try_with_resources_statement":
      executeTry(node, frame, trace);
      return;
    case "explicit_constructor_invocation": {
      const { owner, self } = frame;
      const args = (node.field("arguments")?.parts ?? []).map((part) => evaluate(part, frame, trace));
      const isOwn = node.field("constructor")?.type === "this";
      initialise(self, isOwn ? owner : trace.project.resolve(owner.parentNames[0] ?? "", owner.file), args, trace);
      return;
    }
    default:
      if (STATEMENTS.test(node.type)) for (const part of node.parts) execute(part, frame, trace);
      else evaluate(node, frame, trace);
  }
}

export function raise(exceptions: Values, place: Place, trace: Trace): void {
  for (const exception of exceptions) {
    if (exception.kind !== "instance") continue;
    if (exception.name === "" || exception.isForeign) trace.hide("it throws an exception whose source is not in sight");
    else trace.thrown.push({ exception, place });
  }
}

export function executeSwitch(node: TreeNode, outer: Frame, trace: Trace): Values {
  const frame: Frame = { ...outer, yielded: [] };
  const subject = toText(evaluate(node.field("condition"), frame, trace));
  const arms = node.field("body")?.parts ?? [];
  const readLabels = ({ parts }: TreeNode): string[] =>
    parts
      .filter(({ type }) => type === "switch_label")
      .flatMap((label) => label.parts.map(({ text }) => text.replaceAll('"', "")));
  trace.comparedTexts.push(...arms.flatMap(readLabels));
  // Only an arm with an arrow cannot fall through.
  const chosen = arms.find((arm) => arm.type === "switch_rule" && readLabels(arm).includes(subject));
  for (const arm of chosen === undefined ? arms : [chosen]) {
    for (const part of arm.parts.filter(({ type }) => type !== "switch_label")) {
      if (arm.type === "switch_rule" && part.type === "expression_statement")
        frame.yielded.push(...evaluate(part.parts[0], frame, trace));
      else execute(part, frame, trace);
    }
  }
  return frame.yielded;
}

function executeTry(node: TreeNode, frame: Frame, trace: Trace): void {
  const earlier = trace.thrown;
  trace.thrown = [];
  execute(node.field("resources"), frame, trace);
  execute(node.field("body"), frame, trace);
  let escaping = trace.thrown;
  trace.thrown = earlier;
  for (const clause of node.parts.filter(({ type }) => type === "catch_clause")) {
    const [parameter] = clause.parts;
    const names = parameter?.parts.find(({ type }) => type === "catch_type")?.parts.map(readTypeName) ?? [];
    const caught = escaping.filter(({ exception }) =>
      names.some((name) => trace.listClasses(exception).includes(lastName(name))),
    );
    escaping = escaping.filter((thrown) => !caught.includes(thrown));
    // Libraries throw their own exceptions unseen, but not the project's.
    const unseen = names.map((name) => trace.declare(name, frame.owner)).filter(({ type }) => type === undefined);
    const exceptions = [...caught.map(({ exception }) => exception), ...unseen];
    if (exceptions.length === 0) continue;
    frame.variables.set(parameter?.field("name")?.text ?? "", exceptions);
    execute(clause.field("body"), frame, trace);
  }
  trace.thrown.push(...escaping);
  execute(
    node.parts.find(({ type }) => type === "finally_clause"),
    frame,
    trace,
  );
}
