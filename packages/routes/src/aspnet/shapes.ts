// Records and classes as System.Text.Json and Json.NET read and write them.
import type { FieldShape, JsonType } from "@gatewright/project";
import { lookUp, placeOf } from "../declarations/parsed-files.js";
import { UNKNOWN } from "../route.js";
import {
  type Call,
  getInitializer,
  getName,
  hasModifier,
  listAttributes,
  listMembers,
  listParameters,
  listTypeArguments,
} from "./csharp.js";
import type { CSharpProject, Written } from "./csharp-project.js";
import { type JsonSettings, readJsonSettings } from "./settings.js";

/** A `validated` request is refused by its attributes. A `bound` one is a query or a form, where JSON names do not count. */
type Use = "response" | "request" | "validated" | "bound";

const SCALARS: [RegExp, JsonType, format?: string][] = [
  [/^([sS]tring|char|TimeSpan|TimeOnly|Uri|Version)$/, "string"],
  [/^Guid$/, "string", "uuid"],
  [/^DateTime(Offset)?$/, "string", "date-time"],
  [/^DateOnly$/, "string", "date"],
  [/^(u?(int|long|short)|s?byte|U?Int(16|32|64))$/, "integer"],
  [/^(float|[dD]ouble|[dD]ecimal|Single)$/, "number"],
  [/^(bool|Boolean)$/, "boolean"],
];
const LIST = /^I?(ReadOnly|Immutable|Async|Hash|Sorted)?(List|Collection|Enumerable|Set|Array|Queryable)$/;
const LITERALS: Record<string, JsonType> = {
  string_literal: "string",
  interpolated_string_expression: "string",
  integer_literal: "integer",
  boolean_literal: "boolean",
};
const FORMATS: Record<string, string> = { EmailAddress: "email", Url: "uri" };
const MAX_DEPTH = 4;

export function isSimple({ types }: FieldShape): boolean {
  return types !== undefined && !types.includes("object") && !types.includes("array");
}

export class Shapes {
  private readonly settings: JsonSettings;

  constructor(private readonly project: CSharpProject) {
    this.settings = readJsonSettings(project);
  }

  describe(type: Written, use: Use, depth = 0): FieldShape {
    const { node, bound } = type;
    const name = getName(node);
    const inner = (element = node.field("type") ?? listTypeArguments(node)[0]): FieldShape =>
      element ? this.describe({ ...type, node: element }, use, depth) : {};
    const argument = bound?.get(node.text);
    if (argument !== undefined) return this.describe(argument, use, depth);
    if (node.type === "nullable_type" || name === "Nullable") return { ...inner(), nullable: true };
    if (node.text === "byte[]") return { types: ["string"] };
    const parts = node.type === "array_type" ? [] : this.project.findType(type);
    if (parts.length > 0) return this.describeOwn(parts, use, depth);
    if (node.type === "array_type" || LIST.test(name)) return { types: ["array"], items: inner() };
    const [, scalar = /Dictionary$/.test(name) ? "object" : undefined, format] =
      SCALARS.find(([pattern]) => pattern.test(name)) ?? [];
    return { types: scalar && [scalar], format };
  }

  /** A property or a parameter, with what its attributes say. */
  describeMember(member: Written, use: Use, depth = 0): FieldShape {
    const { file, node } = member;
    const type = node.field("type");
    const attributes = listAttributes(node);
    const find = (pattern: RegExp): Call | undefined => attributes.find(({ name }) => pattern.test(name));
    const converter = find(/^Json(Converter|NumberHandling)$/)?.node.text;
    const converted: FieldShape = converter?.includes("StringEnumConverter") ? { types: ["string"] } : {};
    const shape: FieldShape = {
      ...(type && converter === undefined ? this.describe({ ...member, node: type }, use, depth) : converted),
      place: placeOf(member),
    };
    if (use === "response") return shape;
    if (hasModifier(node, "required") && use !== "bound" && this.project.files.search(/AddNewtonsoftJson/).length === 0)
      shape.required = true;
    if (find(/^(JsonRequired|BindRequired)$/)) shape.required = true;
    if (use !== "validated") return shape;

    // `[Required]` refuses only null and an empty string, which a number or a filled default never is.
    const isValue = type?.type !== "nullable_type" && isSimple(shape) && !/^[sS]tring$/.test(type?.text ?? "");
    const isEmpty = /^(|null!?|default!?|""|[sS]tring\.Empty)$/.test(getInitializer(node)?.text ?? "");
    if (find(/^Required$/) && !isValue && isEmpty) Object.assign(shape, { required: true, nullable: false });
    const [low, high] =
      shape.types?.[0] === "array" ? (["minItems", "maxItems"] as const) : (["minLength", "maxLength"] as const);
    const limits = [
      [low, find(/^(Min)?Length$/)?.args[0] ?? find(/^StringLength$/)?.named.get("MinimumLength")],
      [high, find(/^(Max|String)Length$/)?.args[0] ?? find(/^Length$/)?.args[1]],
      [
        find(/^Range$/)?.named.get("MinimumIsExclusive")?.text === "true" ? "exclusiveMinimum" : "minimum",
        find(/^Range$/)?.args.at(-2),
      ],
      [
        find(/^Range$/)?.named.get("MaximumIsExclusive")?.text === "true" ? "exclusiveMaximum" : "maximum",
        find(/^Range$/)?.args.at(-1),
      ],
    ] as const;
    for (const [key, value] of limits) {
      const number = Number(this.project.readText(file, value));
      if (!Number.isNaN(number)) shape[key] = number;
    }
    return { ...shape, format: lookUp(FORMATS, find(/^(EmailAddress|Url)$/)?.name) ?? shape.format };
  }

  describeAnonymous({ file, node }: Written): FieldShape {
    const { rename } = this.settings;
    const members = node.children.flatMap((child, index, all): [string, FieldShape][] => {
      if (!child.named || child.isComment || all[index - 1]?.type === "=" || rename === undefined) return [];
      const value = all[index + 1]?.type === "=" ? all[index + 2] : undefined;
      const type = lookUp(LITERALS, value?.type);
      const shape =
        value?.type === node.type
          ? this.describeAnonymous({ file, node: value })
          : { types: type && [type], place: placeOf({ file, node: child }) };
      return [[rename(/\w+$/.exec(child.text)?.[0] ?? ""), shape]];
    });
    return {
      types: ["object"],
      properties: Object.fromEntries(members),
      hasAllProperties: rename !== undefined,
      place: placeOf({ file, node }),
    };
  }

  private describeOwn(own: Written[], use: Use, depth: number): FieldShape {
    const { project, settings } = this;
    const [first] = own as [Written];
    const { parts, outside } = project.readLineage(own);
    const marks = parts
      .flatMap(({ node }) => listAttributes(node))
      .map(({ node }) => node.text)
      .join(" ");
    const name = getName(first.node);
    if (first.node.type === "enum_declaration") {
      const type = marks.includes("StringEnumConverter")
        ? "string"
        : marks.includes("JsonConverter") || use === "bound"
          ? undefined
          : settings.enumsAre;
      const isRenamed =
        /EnumMember|StringEnumMemberName|Flags/.test(first.node.text) ||
        project.files.search(/StringEnumConverter(<\w+>)?\((?!\))/).length > 0;
      return {
        types: type && [type],
        enum:
          type === "string" && !isRenamed
            ? listMembers(first.node, /^enum_member_declaration$/).map(getName)
            : undefined,
      };
    }
    const bases = parts
      .flatMap(({ node }) => node.parts.filter(({ type }) => type === "base_list"))
      .map(({ text }) => text)
      .join(" ");
    if (LIST.test(outside ?? "") || /\bI(Enumerable|\w*List|\w*Collection)</.test(bases))
      return /Dictionary|Pair/.test(bases) ? {} : { types: ["array"] };
    const isConverted =
      /JsonConverter|DataContract|OptIn|NamingStrategy/.test(marks) ||
      project.files
        .search(/:\s*[\w.]*JsonConverter</)
        .some((file) => project.files.read(file).includes(`JsonConverter<${name}>`));
    if (
      isConverted ||
      parts.some(({ node }) => /\bstatic\b.*\b(BindAsync|TryParse)\(/.test(node.text)) ||
      /Enum|Dictionary|ValueObject/.test(outside ?? "")
    )
      return {};
    if (depth >= MAX_DEPTH) return { types: ["object"] };

    const rename =
      use === "bound"
        ? (text: string): string => text.replace(/^./, (letter) => letter.toLowerCase())
        : settings.rename;
    const properties = new Map<string, FieldShape>();
    const seen = new Set<string>();
    let isWhole =
      outside === undefined &&
      !/JsonDerivedType|JsonPolymorphic/.test(marks) &&
      first.node.type !== "interface_declaration" &&
      !hasModifier(first.node, "abstract");
    for (const part of parts) {
      const positional = part.node.type === "record_declaration" ? listParameters(part.node) : [];
      const declared = listMembers(part.node, /^(property|field)_declaration$/).filter(
        (node) => !hasModifier(node, "static") && !hasModifier(node, "const"),
      );
      isWhole &&= project.files.tree(part.file).errorLine === null;
      for (const node of [...declared, ...positional]) {
        const attributes = listAttributes(node);
        const isPublic =
          node.type === "parameter" || hasModifier(node, "public") || part.node.type === "interface_declaration";
        const isMarked = attributes.some((one) => /^Json(Include|Property|ExtensionData)$/.test(one.name));
        // Whether a field is written depends on the library and its options.
        if (
          (node.type === "field_declaration" && (isPublic || isMarked)) ||
          attributes.some((one) => one.name === "JsonExtensionData")
        )
          isWhole = false;
        if (node.type === "field_declaration" || !(isPublic || isMarked) || seen.has(getName(node))) continue;
        seen.add(getName(node));
        const ignore = attributes.find((one) => one.name === "JsonIgnore" && !/WhenWriting|Never/.test(one.node.text));
        const alias = attributes.find((one) =>
          (use === "bound" ? /^(From\w+|BindProperty)$/ : /^JsonProperty(Name)?$/).test(one.name),
        );
        const given = alias?.args[0] ?? alias?.named.get("PropertyName") ?? alias?.named.get("Name");
        const key = given ? project.readText(part.file, given) : (rename?.(getName(node)) ?? UNKNOWN);
        if (key.includes(UNKNOWN)) isWhole = false;
        else if (ignore === undefined || use === "bound")
          properties.set(key, this.describeMember({ ...part, node }, use, depth + 1));
      }
    }
    // A response is written by the type that it has at run time, which may be a derived one.
    const isDerived =
      use === "response" &&
      depth === 0 &&
      project.files.search(new RegExp(`\\b(class|record) \\w+[^\\n:]*:\\s*${name}\\b`)).length > 0;
    return {
      types: ["object"],
      properties: Object.fromEntries(properties),
      hasAllProperties: isWhole && !isDerived,
      place: placeOf(first),
    };
  }
}
