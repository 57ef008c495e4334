import * as z from "zod";
import { GatewrightError } from "../error.js";
import { KIND_NAMES, KINDS, type KindName } from "../kinds/index.js";
import type { Kind } from "../kinds/kind.js";
import { findNearest, foldName } from "../markdown/names.js";
import { type FrontmatterFormat, shapeFrontmatter } from "../parts/frontmatter.js";
import type { Fields } from "../parts/part.js";
import { type RecordPart, record } from "../parts/record.js";

/** A kind's definition, put together for reading and writing. */
export interface Format {
  kind: Kind;
  body: RecordPart<Fields>;
  frontmatter: FrontmatterFormat | null;
  schema?: z.ZodType;
}

/** Names that people try first. */
const OTHER_NAMES = new Map([
  ["review", "codereview"],
  ["questions", "openquestions"],
  ["bugtriage", "triage"],
  ["layer", "layerreport"],
  ["checklist", "pipeline"],
  ["issue", "pipeline"],
]);

const formats = new Map<KindName, Format>();

export function getFormat(name: KindName): Format {
  let format = formats.get(name);
  if (format === undefined) {
    const kind = KINDS[toKindName(name)] as unknown as Kind;
    format = { kind, body: record(kind.body()), frontmatter: getFrontmatterFormat(toKindName(name)) };
    formats.set(name, format);
  }
  return format;
}

export function getFrontmatterFormat(name: KindName): FrontmatterFormat | null {
  const { keys, constants, phases: [phase] = [] } = KINDS[name] as unknown as Kind;
  return keys === undefined
    ? null
    : { keys, constants: constants ?? ((): Fields => (phase === undefined ? {} : { phase })) };
}

export function getSchema(name: KindName): z.ZodType {
  const format = getFormat(name);
  format.schema ??= z
    .strictObject({
      ...(format.frontmatter === null ? {} : shapeFrontmatter(format.frontmatter)),
      title: z.string().trim().default(format.kind.title),
      ...format.body.shape(),
    })
    .describe(format.kind.summary);
  return format.schema;
}

/** The kind that someone means by a name, whatever its letter case and hyphens. */
export function findKindName(typed: string): KindName | undefined {
  const wanted = OTHER_NAMES.get(foldName(typed)) ?? foldName(typed);
  return KIND_NAMES.find((each) => foldName(each) === wanted);
}

export function toKindName(typed: string): KindName {
  const name = findKindName(typed);
  if (name !== undefined) return name;
  const message = `There is no kind "${typed}". The nearest is ${findNearest(typed, KIND_NAMES) ?? KIND_NAMES[0]}.`;
  throw new GatewrightError("unknown-kind", message, { hint: `Kinds: ${KIND_NAMES.join(", ")}` });
}
