import type { TreeNode } from "@gatewright/syntax";
import { callOf, type Expr, literal, named, type Statement } from "../../interpreter/code.js";
import type { Place } from "../../route.js";
import { ANONYMOUS, ENUM_CONSTANT, lowerArguments, lowerExpression, readTypeName } from "./lower-expression.js";
import { lowerBlock } from "./lower-statement.js";

export interface JavaFile {
  path: string;
  packageName: string;
  /** Dotted names as written, static ones too. A wildcard ends in `.*`. */
  imports: string[];
  /** Nested types included. */
  types: JavaType[];
}

export interface Annotation {
  name: string;
  /** An array and a lone element are both lists. */
  attributes: Map<string, Expr[]>;
  line: number;
  owner: JavaType;
}

/** A type as it is written. An array is named `[]`, and has the type of its items as its argument. */
export interface TypeReference {
  name: string;
  args: TypeReference[];
}

export interface Variable {
  name: string;
  type: TypeReference;
  annotations: Annotation[];
  line: number;
}

export interface Field extends Variable {
  modifiers: string[];
  value?: Expr;
}

export interface Method {
  /** `new` for a constructor. */
  name: string;
  owner: JavaType;
  annotations: Annotation[];
  modifiers: string[];
  parameters: Variable[];
  isVariadic: boolean;
  returnType: TypeReference;
  /** Null for an abstract method. */
  body: Statement[] | null;
  /** It is a record's constructor that has no list of parameters. */
  isCompact: boolean;
  /** Its body throws, or calls something that might. */
  mayThrow: boolean;
  line: number;
}

export interface JavaType {
  kind: "class" | "interface" | "enum" | "record" | "annotation_type";
  name: string;
  fullName: string;
  file: JavaFile;
  outer: JavaType | null;
  isAbstract: boolean;
  typeParameters: string[];
  /** The superclass comes first. */
  parents: TypeReference[];
  hasSuperclass: boolean;
  annotations: Annotation[];
  fields: Field[];
  methods: Method[];
  line: number;
}

const TYPES = /^(class|interface|enum|record|annotation_type)_declaration$/;
const PARENTS = /^(superclass|super_interfaces|extends_interfaces)$/;

export function readDeclarations(file: Omit<JavaFile, "types">, root: TreeNode): JavaFile {
  const whole: JavaFile = { ...file, types: [] };
  for (const node of root.parts) if (TYPES.test(node.type)) addType(node, whole, null);
  return whole;
}

export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf(".") + 1);
}

export function placeOf({ line }: { line: number }, { file }: JavaType): Place {
  return { file: file.path, line };
}

/** `DELETE` for `RequestMethod.DELETE` or `"DELETE"`, and `Gone` for `Gone.class`. */
export function nameConstant(expr: Expr): string {
  if (expr.kind === "member") return expr.name === "class" ? nameConstant(expr.object) : expr.name;
  return expr.kind === "name" ? lastName(expr.name) : expr.kind === "literal" ? `${expr.value}` : "";
}

function addType(node: TreeNode, file: JavaFile, outer: JavaType | null): void {
  const name = node.field("name")?.text ?? "";
  const kind = node.type.replace("_declaration", "") as JavaType["kind"];
  const type: JavaType = {
    kind,
    name,
    fullName: [outer?.fullName ?? file.packageName, name].filter(Boolean).join("."),
    file,
    outer,
    isAbstract: kind === "interface" || listModifiers(node).includes("abstract"),
    typeParameters: node.field("type_parameters")?.parts.map(({ text }) => /\w+/.exec(text)?.[0] ?? "") ?? [],
    parents: node.parts
      .filter((part) => PARENTS.test(part.type))
      .flatMap(({ parts }) => parts.flatMap((part) => (part.type === "type_list" ? part.parts : [part])))
      .map(readType),
    hasSuperclass: node.field("superclass") !== undefined,
    annotations: [],
    fields: [],
    methods: [],
    line: node.line,
  };
  type.annotations = readAnnotations(node, type);
  type.fields = readParameters(node, type).map((component) => ({ ...component, modifiers: ["final"] }));
  file.types.push(type);
  const members = (node.field("body")?.parts ?? []).flatMap((member) =>
    member.type === "enum_body_declarations" ? member.parts : [member],
  );
  for (const member of members) {
    if (TYPES.test(member.type)) addType(member, file, type);
    else if (/(method|constructor)_declaration$/.test(member.type)) type.methods.push(readMethod(member, type));
    else type.fields.push(...readFields(member, type));
  }
}

function readFields(node: TreeNode, owner: JavaType): Field[] {
  const { line } = node;
  const annotations = readAnnotations(node, owner);
  if (node.type === "enum_constant") {
    const name = node.field("name")?.text ?? "";
    const made = callOf(named(node.field("body") ? ANONYMOUS : owner.name), lowerArguments(node), line);
    const value = callOf(named(ENUM_CONSTANT), [made, literal(name)], line);
    return [
      { name, type: { name: owner.name, args: [] }, annotations, modifiers: ["static", "final", "enum"], value, line },
    ];
  }
  return node.fields("declarator").map((declarator) => ({
    name: declarator.field("name")?.text ?? "",
    type: readType(node.field("type")),
    annotations,
    modifiers: node.type === "constant_declaration" ? ["static", "final"] : listModifiers(node),
    value: declarator.field("value") && lowerExpression(declarator.field("value")),
    line: declarator.line,
  }));
}

function readMethod(node: TreeNode, owner: JavaType): Method {
  const isCompact = node.type === "compact_constructor_declaration";
  const body = node.field("body");
  return {
    name: node.type === "method_declaration" ? (node.field("name")?.text ?? "") : "new",
    owner,
    annotations: readAnnotations(node, owner),
    modifiers: listModifiers(node),
    parameters: isCompact
      ? owner.fields.filter(({ modifiers }) => !modifiers.includes("static"))
      : readParameters(node, owner),
    isVariadic: node.field("parameters")?.parts.at(-1)?.type === "spread_parameter",
    returnType: readType(node.field("type")),
    body: body === undefined ? null : lowerBlock(body),
    isCompact,
    mayThrow: /\bthrow\b|\w\(/.test(body?.text ?? ""),
    line: node.field("name")?.line ?? node.line,
  };
}

function readParameters(node: TreeNode, owner: JavaType): Variable[] {
  return (node.field("parameters")?.parts ?? []).map((parameter) => ({
    name: (parameter.field("name") ?? parameter.parts.at(-1))?.text ?? "",
    type: readType(parameter.field("type")),
    annotations: readAnnotations(parameter, owner),
    line: parameter.line,
  }));
}

function readType(node: TreeNode | undefined): TypeReference {
  if (node?.type === "array_type") return { name: "[]", args: [readType(node.field("element"))] };
  if (node?.type === "annotated_type") return readType(node.parts.at(-1));
  if (node?.type === "wildcard") return { name: "Object", args: [] };
  const args = node?.parts.find(({ type }) => type === "type_arguments")?.parts ?? [];
  return { name: readTypeName(node), args: args.map(readType) };
}

function readAnnotations(node: TreeNode, owner: JavaType): Annotation[] {
  const annotations = findModifiers(node)?.parts.filter(({ type }) => type.endsWith("annotation")) ?? [];
  return annotations.map((annotation) => {
    const attributes = new Map<string, Expr[]>();
    for (const argument of annotation.field("arguments")?.parts ?? []) {
      const key = argument.field("key")?.text;
      const value = key === undefined ? argument : (argument.field("value") ?? argument);
      const elements = value.type === "element_value_array_initializer" ? value.parts : [value];
      attributes.set(key ?? "value", elements.map(lowerExpression));
    }
    return { name: lastName(annotation.field("name")?.text ?? ""), attributes, line: annotation.line, owner };
  });
}

function listModifiers(node: TreeNode): string[] {
  return (
    findModifiers(node)
      ?.children.filter(({ named }) => !named)
      .map(({ type }) => type) ?? []
  );
}

function findModifiers(node: TreeNode): TreeNode | undefined {
  return node.children.find(({ type }) => type === "modifiers");
}
