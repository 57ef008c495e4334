import { type Script, walkScript } from "@gatewright/syntax";
import { findStatusByName } from "../node/handlers/answers.js";
import type { Place, Sources } from "../sources.js";

/** Files with markup or messages, which are not parsed. */
const TEMPLATES = /\.(vue|svelte|astro|html?|json)$/i;

/** Where the client names a string or a status, outside comments and types. This can only make a point unchecked. */
export class Mentions {
  private readonly places = new Map<string | number, Place>();

  constructor(private readonly sources: Sources) {}

  collect(file: string, { program }: Script.File): void {
    const isCode = ({ type }: Script.Node): boolean =>
      !/^TS(TypeAnnotation|TypeAlias|Interface|TypeParameter)/.test(type);
    for (const node of walkScript(program, isCode)) {
      const value = readMention(node);
      if (value !== undefined && !this.places.has(value))
        this.places.set(value, { file, line: node.loc?.start.line ?? 1 });
    }
  }

  find(value: string | number): Place | undefined {
    if (this.places.has(value) || typeof value === "number") return this.places.get(value);
    for (const file of this.sources.files.filter((name) => TEMPLATES.test(name))) {
      const index = this.sources
        .read(file)
        .split("\n")
        .findIndex((line) => line.includes(value));
      if (index !== -1) return { file, line: index + 1 };
    }
    return undefined;
  }
}

function readMention(node: Script.Node): string | number | undefined {
  const readStatus = (side: Script.Node | null | undefined): number | undefined =>
    side?.type === "NumericLiteral" ? side.value : undefined;
  switch (node.type) {
    case "StringLiteral":
      return node.value;
    case "TemplateElement":
      return node.value.raw;
    case "ObjectProperty":
    case "ObjectMethod":
      return node.key.type === "Identifier" ? node.key.name : readStatus(node.key);
    case "BinaryExpression":
      return /^[!=]==?$/.test(node.operator) ? (readStatus(node.right) ?? readStatus(node.left)) : undefined;
    case "MemberExpression": {
      // A package's constant, whose value is not in the project.
      if (node.object.type !== "Identifier" || node.property.type !== "Identifier") return undefined;
      const { name } = node.property;
      if (/status/i.test(node.object.name)) return findStatusByName(name);
      return /^[A-Z_]+$/.test(name) ? name : undefined;
    }
    case "SwitchCase":
      return readStatus(node.test);
    default:
      return undefined;
  }
}
