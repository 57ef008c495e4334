// From a shape to the rows of our own form: `user.id`, `items[].id`.
import { flattenBlocks } from "../../markdown/blocks.js";
import type { Source } from "../../markdown/source.js";
import { applyRename, readCell } from "../marks.js";
import type { EndpointResponse, Mark, RequestField, ResponseField } from "../model.js";
import { joinWords, openFence } from "../text.js";
import { parseShapes, type Shape } from "./shapes.js";

export const EXAMPLE = "Example";

/** A type that refers to others many times over would otherwise grow without bound. */
const MOST_FIELDS = 500;

/** The TypeScript types that a design declares anywhere, and those of them that a body has used. */
export class NamedTypes {
  private static readonly bySource = new WeakMap<Source, NamedTypes>();
  readonly used = new Set<string>();
  private shapes: Map<string | null, Shape> | undefined;

  private constructor(private readonly source: Source) {}

  static of(source: Source): NamedTypes {
    if (!NamedTypes.bySource.has(source)) NamedTypes.bySource.set(source, new NamedTypes(source));
    return NamedTypes.bySource.get(source) as NamedTypes;
  }

  find(name: string): Shape | undefined {
    if (!/^[A-Z]\w*$/.test(name)) return undefined;
    this.shapes ??= new Map(
      flattenBlocks(this.source.blocks)
        .map((block) => (block.type === "code" ? openFence(block, this.source).code : ""))
        .flatMap((code) => (/\b(?:interface|type) [A-Z]/.test(code) && parseShapes(code)) || [])
        .map(({ name: declared, shape }) => [declared, shape]),
    );
    if (this.shapes.has(name)) this.used.add(name);
    return this.shapes.get(name);
  }
}

export interface BodyField {
  name: string;
  type: string;
  /** Null in an example, which does not say. */
  isOptional: boolean | null;
  isNullable: boolean;
  /** It lies inside an object that may be absent or null. */
  mayLackParent: boolean;
  /** The only value of a type, or the value in an example. */
  literal?: string;
  comment: string;
  mark: Mark;
}

/** `isType` says that the shape is a type, where a member without `?` is required and a literal is the only value. */
export function listFields(shape: Shape, types: NamedTypes, isType: boolean): BodyField[] {
  const fields: BodyField[] = [];
  const visit = (typed: Shape, prefix: string, inType: boolean, mayLackParent: boolean, names: string[]): void => {
    const named = names.includes(typed.type) || fields.length > MOST_FIELDS ? undefined : types.find(typed.type);
    if (named !== undefined) visit(named, prefix, true, mayLackParent, [...names, typed.type]);
    const [item] = typed.items ?? [];
    if (item !== undefined) visit(item, `${prefix}[]`, inType, mayLackParent, names);
    for (const member of typed.members ?? []) {
      if (member.name === "...") {
        visit(member.shape, prefix, true, mayLackParent, names);
        continue;
      }
      const found = readCell(member.comment);
      const path = (name: string): string => joinWords([prefix, name], ".");
      const { name, mark } = applyRename(member.name, found);
      const own = types.find(member.shape.type) ?? member.shape;
      const isNullable = member.shape.isNullable === true || own.isNullable === true;
      const saysOptional = member.isOptional || /^optional\b/i.test(found.rest);
      fields.push({
        name: path(name),
        type: describeType(own, types),
        isOptional: saysOptional || (inType || /^required\b/i.test(found.rest) ? false : null),
        isNullable,
        mayLackParent,
        literal: own.literal,
        comment: found.rest.replace(/^(?:optional|required)\b[,;: ]*/i, ""),
        mark: mark.renamedFrom === undefined ? mark : { ...mark, renamedFrom: path(mark.renamedFrom) },
      });
      if (mark.change !== "removed")
        visit(member.shape, path(name), inType, mayLackParent || saysOptional || isNullable, names);
    }
  };
  visit(shape, "", isType, false, []);
  return fields;
}

export function toRequestField({
  name,
  type,
  isOptional,
  isNullable,
  literal,
  comment,
  mark,
}: BodyField): RequestField {
  const extra = {
    ...(literal !== undefined && literal !== "" && { [EXAMPLE]: literal }),
    ...(comment && { Description: comment }),
  };
  return {
    name,
    type: isNullable && type !== "" ? `${type} | null` : type,
    required: isOptional === null ? null : !isOptional,
    constraints: "",
    ...mark,
    ...(Object.keys(extra).length > 0 && { extra }),
  };
}

export function toResponseField(field: BodyField): ResponseField {
  const { name, type, isOptional, isNullable, mayLackParent, literal = "", comment, mark } = field;
  const isFixed = literal !== "" && isOptional === false;
  const presence = [isOptional || mayLackParent ? "optional" : "", isNullable ? "nullable" : ""];
  const notes = joinWords([...presence, isFixed ? `always \`${literal}\`` : "", comment]);
  return {
    name,
    type,
    notes,
    ...mark,
    ...(!isFixed && /[\p{L}\d]/u.test(literal) && { extra: { [EXAMPLE]: literal } }),
  };
}

const CODE_KEY = /^(?:error\.)?(?:code|error|error_?code|type)$/i;
const STATUS_KEY = /^(?:error\.)?(?:status|status_?code|http_?status|code)$/i;

/** What a body shows of a response: its fields, and of an error its code, which may be one of a few. */
export function readBody(
  shape: Shape,
  types: NamedTypes,
  { status, isType }: { status: number | null; isType: boolean },
): { status: number | null; codes: string[]; fields: EndpointResponse["fields"] } {
  const fields = listFields(shape, types, isType);
  const stated = fields.find(({ name, literal }) => STATUS_KEY.test(name) && /^[45]\d\d$/.test(literal ?? ""));
  const own = status ?? (stated === undefined ? null : Number(stated.literal));
  if (own === null || own < 400) return { status: own, codes: [], fields: fields.map(toResponseField) };
  const listCodes = ({ type, literal }: BodyField): string[] =>
    (literal === undefined ? [...type.matchAll(/"([^"]*)"/g)].map(([, code = ""]) => code) : [literal]).filter((code) =>
      /^\p{L}[\p{L}\d_.-]*$/u.test(code),
    );
  const holders = fields.filter((field) => CODE_KEY.test(field.name) && listCodes(field).length > 0);
  const holder = holders.find(({ name }) => /code$/i.test(name)) ?? holders[0];
  const isEnvelope = (field: BodyField): boolean =>
    field === holder || (field === stated && status === null) || holder?.name.startsWith(`${field.name}.`) === true;
  return {
    status: own,
    codes: holder === undefined ? [] : listCodes(holder),
    fields: fields.filter((field) => !isEnvelope(field)).map(toResponseField),
  };
}

function describeType({ type, items }: Shape, types: NamedTypes): string {
  const [item] = items ?? [];
  const inner = (item && types.find(item.type)?.type) ?? item?.type ?? "";
  if (inner.includes("|")) return `array of ${inner.replaceAll(" | ", " or ")}`;
  return /^(?:string|number|boolean)$/.test(inner) ? `${inner}[]` : type;
}
