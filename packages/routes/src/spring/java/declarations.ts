import type { TreeNode } from "@gatewright/syntax";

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
  attributes: Map<string, TreeNode[]>;
  line: number;
  owner: JavaType;
}

export interface Variable {
  name: string;
  /** Without type arguments. */
  typeName: string;
}

export interface Field extends Variable {
  isStatic: boolean;
  isFinal: boolean;
  /** The initialiser, or the whole of an enum constant. */
  value: TreeNode | undefined;
}

export interface Method {
  /** `new` for a constructor. */
  name: string;
  owner: JavaType;
  annotations: Annotation[];
  parameters: Variable[];
  isVariadic: boolean;
  returnType: string;
  /** An offset, so that the trees of a large project need not be kept. */
  bodyStart: number | undefined;
  line: number;
}

export interface JavaType {
  name: string;
  fullName: string;
  file: JavaFile;
  outer: JavaType | null;
  isAbstract: boolean;
  /** The superclass comes first. */
  parentNames: string[];
  annotations: Annotation[];
  fields: Field[];
  methods: Method[];
  line: number;
}

const TYPES = /^(class|interface|enum|record|annotation_type)_declaration$/;
const PARENTS = /^(superclass|super_interfaces|extends_interfaces)$/;

export function readDeclarations(path: string, root: TreeNode): JavaFile {
  const readNames = (kind: string): string[] =>
    root.parts.filter(({ type }) => type === kind).map(({ parts }) => parts.map(({ text }) => text).join("."));
  const [packageName = ""] = readNames("package_declaration");
  const file: JavaFile = { path, packageName, imports: readNames("import_declaration"), types: [] };
  for (const node of root.parts) if (TYPES.test(node.type)) addType(node, file, null);
  return file;
}

export function readTypeName(node: TreeNode | undefined): string {
  return node?.text.replace(/<.*/s, "").trim() ?? "";
}

export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf(".") + 1);
}

function addType(node: TreeNode, file: JavaFile, outer: JavaType | null): void {
  const name = node.field("name")?.text ?? "";
  const type: JavaType = {
    name,
    fullName: `${outer?.fullName ?? file.packageName}.${name}`,
    file,
    outer,
    isAbstract: node.type === "interface_declaration" || hasModifier(node, "abstract"),
    parentNames: node.parts
      .filter((part) => PARENTS.test(part.type))
      .flatMap(({ parts }) => parts.flatMap((part) => (part.type === "type_list" ? part.parts : [part])))
      .map(readTypeName),
    annotations: [],
    fields: readParameters(node).map((component) => ({
      ...component,
      isStatic: false,
      isFinal: true,
      value: undefined,
    })),
    methods: [],
    line: node.line,
  };
  type.annotations = readAnnotations(node, type);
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
  if (node.type === "enum_constant")
    return [{ name: node.field("name")?.text ?? "", typeName: owner.name, isStatic: true, isFinal: true, value: node }];
  const isConstant = node.type === "constant_declaration";
  return node.fields("declarator").map((declarator) => ({
    name: declarator.field("name")?.text ?? "",
    typeName: readTypeName(node.field("type")),
    isStatic: isConstant || hasModifier(node, "static"),
    isFinal: isConstant || hasModifier(node, "final"),
    value: declarator.field("value"),
  }));
}

function readMethod(node: TreeNode, owner: JavaType): Method {
  const isCompact = node.type === "compact_constructor_declaration";
  return {
    name: node.type === "method_declaration" ? (node.field("name")?.text ?? "") : "new",
    owner,
    annotations: readAnnotations(node, owner),
    parameters: isCompact ? owner.fields.filter(({ isStatic }) => !isStatic) : readParameters(node),
    isVariadic: node.field("parameters")?.parts.at(-1)?.type === "spread_parameter",
    returnType: node.field("type")?.text ?? "",
    bodyStart: node.field("body")?.start,
    line: node.field("name")?.line ?? node.line,
  };
}

function readParameters(node: TreeNode): Variable[] {
  return (node.field("parameters")?.parts ?? []).map((parameter) => ({
    name: (parameter.field("name") ?? parameter.parts.at(-1))?.text ?? "",
    typeName: readTypeName(parameter.field("type")),
  }));
}

function readAnnotations(node: TreeNode, owner: JavaType): Annotation[] {
  const annotations = findModifiers(node)?.parts.filter(({ type }) => type.endsWith("annotation")) ?? [];
  return annotations.map((annotation) => {
    const attributes = new Map<string, TreeNode[]>();
    for (const argument of annotation.field("arguments")?.parts ?? []) {
      const key = argument.field("key")?.text;
      const value = key === undefined ? argument : (argument.field("value") ?? argument);
      attributes.set(key ?? "value", value.type === "element_value_array_initializer" ? value.parts : [value]);
    }
    return { name: lastName(annotation.field("name")?.text ?? ""), attributes, line: annotation.line, owner };
  });
}

function hasModifier(node: TreeNode, keyword: string): boolean {
  return findModifiers(node)?.children.some(({ type }) => type === keyword) ?? false;
}

function findModifiers(node: TreeNode): TreeNode | undefined {
  return node.children.find(({ type }) => type === "modifiers");
}
