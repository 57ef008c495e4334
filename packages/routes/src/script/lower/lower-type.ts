import type { JsonType } from "@gatewright/project";
import type { Script } from "@gatewright/syntax";

/** A TypeScript type, cut down to what it says of JSON. */
export type TypeCode =
  | { is: "unknown" | "null" | "undefined" }
  | { is: "plain"; type: JsonType; value?: string | number | boolean }
  /** A dotted name, such as `z.infer`. */
  | { is: "name" | "typeof"; name: string; args: TypeCode[] }
  | { is: "union" | "intersection"; types: TypeCode[] }
  | { is: "object"; members: TypeMember[]; isOpen: boolean };

export interface TypeMember {
  key: string;
  type: TypeCode;
  isOptional: boolean;
  line: number;
}

const UNKNOWN_TYPE: TypeCode = { is: "unknown" };
const KEYWORDS: Record<string, TypeCode> = {
  TSStringKeyword: { is: "plain", type: "string" },
  TSNumberKeyword: { is: "plain", type: "number" },
  TSBooleanKeyword: { is: "plain", type: "boolean" },
  TSObjectKeyword: { is: "plain", type: "object" },
  TSTupleType: { is: "plain", type: "array" },
  TSNullKeyword: { is: "null" },
  TSUndefinedKeyword: { is: "undefined" },
};

export function lowerType(node: Script.Node | null | undefined): TypeCode {
  switch (node?.type) {
    case "TSTypeAnnotation":
    case "TSParenthesizedType":
      return lowerType(node.typeAnnotation);
    case "TSTypeOperator":
      return node.operator === "readonly" ? lowerType(node.typeAnnotation) : UNKNOWN_TYPE;
    case "TSTypeAliasDeclaration":
      return lowerType(node.typeAnnotation);
    case "TSInterfaceDeclaration":
      return { is: "intersection", types: [...(node.extends ?? []).map(lowerType), lowerMembers(node.body.body)] };
    case "TSTypeLiteral":
      return lowerMembers(node.members);
    case "TSArrayType":
      return { is: "name", name: "Array", args: [lowerType(node.elementType)] };
    case "TSUnionType":
    case "TSIntersectionType":
      return { is: node.type === "TSUnionType" ? "union" : "intersection", types: node.types.map(lowerType) };
    case "TSTypeReference":
    case "TSExpressionWithTypeArguments": {
      const name = readName(node.type === "TSTypeReference" ? node.typeName : node.expression);
      return { is: "name", name, args: node.typeParameters?.params.map(lowerType) ?? [] };
    }
    case "TSTypeQuery":
      return { is: "typeof", name: readName(node.exprName), args: [] };
    case "TSLiteralType": {
      const { literal } = node;
      if (literal.type === "StringLiteral") return { is: "plain", type: "string", value: literal.value };
      if (literal.type === "BooleanLiteral") return { is: "plain", type: "boolean", value: literal.value };
      return literal.type === "NumericLiteral" ? { is: "plain", type: "number", value: literal.value } : UNKNOWN_TYPE;
    }
    default:
      return KEYWORDS[node?.type ?? ""] ?? UNKNOWN_TYPE;
  }
}

function lowerMembers(nodes: Script.TSTypeElement[]): TypeCode {
  const members = nodes.flatMap((node): TypeMember[] => {
    if (node.type !== "TSPropertySignature" || node.computed) return [];
    const key = node.key.type === "StringLiteral" ? node.key.value : readName(node.key);
    return [
      {
        key,
        type: lowerType(node.typeAnnotation),
        isOptional: node.optional === true,
        line: node.loc?.start.line ?? 1,
      },
    ];
  });
  return { is: "object", members, isOpen: members.length < nodes.length };
}

function readName(node: Script.Node): string {
  if (node.type === "TSQualifiedName") return `${readName(node.left)}.${node.right.name}`;
  return node.type === "Identifier" ? node.name : "";
}
