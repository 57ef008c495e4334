import type { TreeNode } from "@gatewright/syntax";
import {
  type Catch,
  type ClassDef,
  callOf,
  declare,
  type Expr,
  type FunctionDef,
  literal,
  type Member,
  named,
  OPAQUE,
  type Statement,
} from "../interpreter/code.js";
import { CAUGHT } from "../interpreter/execute.js";
import { once } from "../once.js";
import { lowerArgument, lowerExpression, lowerParameters, renameMember } from "./lower-expression.js";

/** The functions that import statements are lowered to. Each module's scope supplies them. */
export const IMPORT = "<import>";
export const IMPORT_ALL = "<import all>";
export const PRELOAD = "<preload>";
/** Called with a context manager, and before a `try` that may turn exceptions from outside its `yield` into others. */
export const ENTER = "<enter>";
export const TRANSLATES = "<translates>";
/** Called with the types that a `try` stops at its `yield`. Without any, it forgets those of earlier generators. */
export const STOPS = "<stops>";
/** Gives the types of the exceptions that a context manager swallows. */
export const SWALLOWED = "<swallowed>";

const ROUTE_DECORATOR = /^@[\w.]+\.(get|post|put|patch|delete|head|options|route|api_route)\(/;

export function lowerBlock(node: TreeNode | undefined): Statement[] {
  const statements = node?.parts ?? [];
  const globals = statements.flatMap((one) =>
    /^(global|nonlocal)_/.test(one.type) ? one.parts.map(({ text }) => text) : [],
  );
  return statements.flatMap(lowerStatement).map((statement) => {
    const isGlobal = (target: Expr): boolean => target.kind === "name" && globals.includes(target.name);
    return statement.kind === "assign" && statement.targets.some(isGlobal)
      ? { ...statement, declares: false }
      : statement;
  });
}

function lowerStatement(node: TreeNode): Statement[] {
  const { line } = node;
  const [first] = node.parts;
  const body = (): Statement[] => lowerBlock(node.field("body") ?? node.parts.find(({ type }) => type === "block"));
  const clauses = (type: string): TreeNode[] => node.parts.filter((part) => part.type === type);
  switch (node.type) {
    case "expression_statement":
      return node.parts.flatMap(lowerAssignment);
    case "import_statement":
    case "import_from_statement":
      return lowerImport(node);
    case "function_definition":
    case "class_definition":
    case "decorated_definition": {
      const { name, value } = lowerDefinition(node, false);
      return [declare(name, value ?? OPAQUE)];
    }
    case "return_statement":
      return [{ kind: "return", value: lowerExpression(first), line }];
    case "raise_statement":
      return [{ kind: "throw", value: first === undefined ? named(CAUGHT) : lowerExpression(first), line }];
    case "if_statement":
      return [node, ...node.fields("alternative")].reduceRight((no: Statement[], arm): Statement[] => {
        if (arm.type === "else_clause") return lowerBlock(arm.field("body"));
        return [
          { kind: "if", test: lowerExpression(arm.field("condition")), yes: lowerBlock(arm.field("consequence")), no },
        ];
      }, []);
    case "for_statement":
    case "while_statement": {
      const targets = node.field("left") ? [lowerExpression(node.field("left"))] : [];
      const over: Expr = node.field("right")
        ? lowerExpression(node.field("right"))
        : { kind: "opaque", parts: [lowerExpression(first)] };
      return [
        { kind: "loop", targets, over, keyed: false, body: body() },
        ...clauses("else_clause").flatMap(lowerMaybe),
      ];
    }
    case "try_statement": {
      const after = [
        ...clauses("else_clause").flatMap(lowerMaybe),
        ...clauses("finally_clause").flatMap((one) => lowerBlock(one.parts[0])),
      ];
      const marks = /\byield\b/.test(first?.text ?? "") ? markYield(clauses("except_clause"), line) : [];
      return [...marks, { kind: "try", body: body(), catches: clauses("except_clause").map(lowerCatch), after }];
    }
    case "with_statement":
      return (first?.parts ?? []).reduceRight(lowerWithItem, body());
    case "match_statement":
      return [{ kind: "run", value: lowerExpression(first) }, ...(node.field("body")?.parts ?? []).flatMap(lowerMaybe)];
    case "assert_statement":
      return [{ kind: "run", value: lowerExpression(first) }];
    default:
      return [];
  }
}

function lowerMaybe(clause: TreeNode): Statement[] {
  return [{ kind: "if", test: OPAQUE, yes: lowerBlock(clause.parts.at(-1)), no: [] }];
}

function lowerAssignment(node: TreeNode): Statement[] {
  const right = node.field("right");
  if (!node.type.endsWith("assignment")) return [{ kind: "run", value: lowerExpression(node) }];
  if (right === undefined) return [];
  const target = lowerExpression(node.field("left"));
  const isFinal =
    /^(\w+\.)?Final\b/.test(node.field("type")?.text ?? "") && /^(true|false|integer|none)$/.test(right.type);
  if (isFinal && target.kind === "name")
    return [{ kind: "defer", name: target.name, value: lowerExpression(right), isConstant: true }];
  const chained = right.type === "assignment";
  let value = lowerExpression(chained ? right.field("left") : right);
  if (node.type === "augmented_assignment") value = { kind: "concat", parts: [target, value] };
  if (node.field("type")) value = { kind: "typed", value, type: lowerExpression(node.field("type")) };
  return [...(chained ? lowerAssignment(right) : []), { kind: "assign", targets: [target], value, declares: true }];
}

function lowerWithItem(body: Statement[], item: TreeNode, position: number): Statement[] {
  const value = item.field("value");
  const alias = value?.field("alias");
  const manager = `<manager ${item.line}:${position}>`;
  const ask = (question: string): Expr => callOf(named(question), [named(manager)], item.line);
  return [
    { kind: "run", value: callOf(named(STOPS), [], item.line) },
    declare(manager, lowerExpression(alias ? value?.parts[0] : value)),
    { kind: "assign", targets: alias ? [lowerExpression(alias)] : [], value: ask(ENTER), declares: true },
    { kind: "swallow", types: ask(SWALLOWED), body },
  ];
}

/** A generator's `try` catches what the body of a `with` raises, which is followed after the generator has been. */
function markYield(clauses: TreeNode[], line: number): Statement[] {
  const raisesAgain = (clause: TreeNode): boolean => {
    const last = clause.parts.at(-1)?.parts.at(-1);
    const raised = last?.parts[0]?.text;
    return last?.type === "raise_statement" && (raised === undefined || raised === lowerCatch(clause).name);
  };
  const stopping = clauses.filter((clause) => !raisesAgain(clause));
  const types = stopping.map(lowerCatch).flatMap(({ types }) => (types.length > 0 ? types : [named("Exception")]));
  const mayRaise = clauses.some(({ text }) => (stopping.length > 0 ? /\braise\b/ : /\braise [\w.]+\(/).test(text));
  return [
    ...(mayRaise ? [callOf(named(TRANSLATES), [], line)] : []),
    ...(types.length > 0 ? [callOf(named(STOPS), types, line)] : []),
  ].map((value) => ({ kind: "run", value }));
}

function lowerCatch(clause: TreeNode): Catch {
  const value = clause.field("value");
  const type = value?.type === "as_pattern" ? value.parts[0] : value;
  const types = type === undefined ? [] : type.type === "tuple" ? type.parts : [type];
  return {
    types: types.map(lowerExpression),
    name: value?.field("alias")?.text ?? CAUGHT,
    body: lowerBlock(clause.parts.at(-1)),
  };
}

function lowerImport(node: TreeNode): Statement[] {
  const from = node.field("module_name")?.text;
  const call = (name: string, ...texts: string[]): Expr => callOf(named(name), texts.map(literal), node.line);
  if (from !== undefined && node.parts.at(-1)?.type === "wildcard_import")
    return [{ kind: "run", value: call(IMPORT_ALL, from) }];
  return node.fields("name").flatMap((item): Statement[] => {
    const path = (item.field("name") ?? item).text;
    const alias = item.field("alias")?.text;
    const top = path.split(".")[0] ?? path;
    const value = from === undefined ? call(IMPORT, alias ? path : top) : call(IMPORT, from, path);
    return [
      { kind: "run", value: from === undefined ? call(PRELOAD, path) : call(PRELOAD, from, path) },
      { kind: "defer", name: alias ?? top, value },
    ];
  });
}

function lowerDefinition(outer: TreeNode, inClass: boolean): Member {
  const node = outer.field("definition") ?? outer;
  const name = renameMember(node.field("name")?.text ?? "");
  const decorators = outer.parts.filter(({ type }) => type === "decorator");
  const has = (word: RegExp): boolean => decorators.some(({ text }) => word.test(text));
  let value: Expr;
  if (node.type === "class_definition") {
    value = registerMethods({ kind: "class", def: lowerClass(node, name) }, node);
  } else {
    const receives = !inClass || has(/@staticmethod/) ? "nothing" : has(/@classmethod/) ? "class" : "object";
    const lowerBody = once(() => {
      const isStub =
        has(/abstractmethod/) ||
        (inClass && /^(\.\.\.|raise NotImplementedError)/.test(node.field("body")?.parts.at(-1)?.text ?? ""));
      return isStub ? null : lowerBlock(node.field("body"));
    });
    const def: FunctionDef = {
      name,
      parameters: lowerParameters(node),
      receives,
      get body() {
        return lowerBody();
      },
      line: node.line,
      getter: has(/property$/),
    };
    if (node.field("return_type")) def.returns = lowerExpression(node.field("return_type"));
    value = { kind: "function", def };
  }
  for (const decorator of decorators.toReversed()) {
    value = { ...callOf(lowerExpression(decorator.parts[0]), [value], decorator.line), decorates: true };
  }
  return { name, value };
}

/** A member is worked out when it is first read, but a method's route has to be registered with its class. */
function registerMethods(value: Expr, node: TreeNode): Expr {
  const isRoute = ({ type, text }: TreeNode): boolean => type === "decorator" && ROUTE_DECORATOR.test(text);
  const reads = (node.field("body")?.parts ?? [])
    .filter(({ parts }) => parts.some(isRoute))
    .map((method): Statement => {
      const name = method.field("definition")?.field("name")?.text ?? "";
      return { kind: "run", value: { kind: "member", object: named("<class>"), name } };
    });
  return reads.length === 0
    ? value
    : { kind: "sequence", body: [declare("<class>", value), ...reads], result: named("<class>") };
}

function lowerClass(node: TreeNode, name: string): ClassDef {
  const bases = node.field("superclasses")?.parts.filter(({ type }) => type !== "keyword_argument") ?? [];
  const members = (node.field("body")?.parts ?? []).flatMap((part): Member[] => {
    if (part.type.endsWith("_definition")) return [lowerDefinition(part, true)];
    const [assignment] = part.parts;
    if (assignment?.type !== "assignment") return [];
    const [type, value] = ["type", "right"].map(
      (role) => assignment.field(role) && lowerExpression(assignment.field(role)),
    );
    return [
      { name: assignment.field("left")?.text ?? "", type, value, positional: type !== undefined, line: part.line },
    ];
  });
  const helpers = /^(\w+\.)?(object|str|int|ABC|Protocol|Generic)\b/;
  const generic = bases.find(({ text }) => /^(\w+\.)?Generic\[/.test(text))?.fields("subscript");
  return {
    name,
    typeParameters: (node.field("type_parameters")?.parts ?? generic)?.map(({ text }) => text.replace(/\W.*/s, "")),
    bases: bases.filter(({ text }) => !helpers.test(text)).map(lowerExpression),
    members,
    keywords: (node.field("superclasses")?.parts ?? [])
      .filter(({ type }) => type === "keyword_argument")
      .map(lowerArgument),
    abstract: false,
    line: node.line,
  };
}
