import type { TreeNode } from "@gatewright/syntax";
import {
  callOf,
  type Expr,
  type FunctionDef,
  literal,
  named,
  OPAQUE,
  type Parameter,
  type Statement,
} from "../interpreter/code.js";
import { once } from "../once.js";
import { lowerExpression } from "./lower-expression.js";
import { lowerBlock } from "./lower-statement.js";
import { lowerClass, lowerResults, lowerType } from "./lower-type.js";
import { isHandler } from "./sites.js";

/** Gives a value of which only the type is known. */
export const STAND_IN = "<stand-in>";

export interface Declared {
  name: string;
  value: Expr;
  /** It is given a value, and not only a type. */
  initialized: boolean;
}

export function lowerFunction(node: TreeNode): FunctionDef {
  const result = node.field("result");
  const isList = result?.type === "parameter_list";
  const results = isList ? lowerParameters(result).filter(({ name }) => name !== "_") : [];
  const names = results.map(({ name }) => named(name));
  const bare: Expr =
    names.length > 1
      ? { kind: "list", items: names.map((value) => ({ value })), tuple: true }
      : (names[0] ?? literal(null));
  const declarations = results.map(
    ({ name, type = OPAQUE }): Statement => ({
      kind: "defer",
      name,
      value: callOf(named(STAND_IN), [type], node.line),
    }),
  );
  const lowerBody = once(() =>
    node.field("body") ? [...declarations, ...lowerBlock(node.field("body"), bare)] : null,
  );
  return {
    name: node.field("name")?.text ?? "a function",
    parameters: [...lowerParameters(node.field("receiver")), ...lowerParameters(node.field("parameters"))],
    receives: node.field("receiver") ? "object" : "nothing",
    get body() {
      return lowerBody();
    },
    line: node.line,
    returns: lowerResults(result),
    isHandler: isHandler(node),
  };
}

/** What a `var`, `const` or `type` declares. */
export function lowerDeclaration(node: TreeNode): Declared[] {
  const specs = node.parts.flatMap((part) => (part.type.endsWith("_list") ? part.parts : [part]));
  return specs.flatMap((spec): Declared[] => {
    const type = spec.field("type");
    const values = spec.field("value")?.parts ?? [];
    return spec.fields("name").map(({ text: name }, position, names) => {
      let value: Expr = OPAQUE;
      if (spec.type === "type_spec" && type) value = { kind: "class", def: lowerClass(name, type) };
      else if (spec.type === "type_alias") value = lowerType(type);
      else if (values.length === names.length) value = lowerExpression(values[position]);
      else if (values.length > 0)
        value = { kind: "index", object: lowerExpression(values[0]), index: literal(position) };
      else if (type?.type === "slice_type") value = { kind: "list", items: [] };
      else if (type?.text === "bool") value = literal(false);
      // A text that only some branch assigns may stay empty.
      else if (type && type.text !== "string")
        return { name, value: callOf(named(STAND_IN), [lowerType(type)], spec.line), initialized: false };
      return { name, value, initialized: true };
    });
  });
}

export function lowerParameters(list: TreeNode | undefined): Parameter[] {
  return (list?.parts ?? []).flatMap((node) => {
    const names = node.fields("name").map(({ text }) => text);
    const kind: Partial<Parameter> = node.type.startsWith("variadic")
      ? { rest: "items" }
      : { type: lowerType(node.field("type")), isContext: node.field("type")?.text === "context.Context" };
    return (names.length > 0 ? names : ["_"]).map((name) => ({ name, ...kind }));
  });
}
