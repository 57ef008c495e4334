import * as z from "zod";
import { formatPath, isContainer, isEqual } from "../equality.js";
import { GatewrightError } from "../error.js";
import { Clash, mergeData } from "../merge.js";
import { divideRegion, type SectionMember } from "./find-sections.js";
import type { Fields, Part, Reading, Region, RenderContext, ValueOf } from "./part.js";
import { prose } from "./prose.js";
import { findLineAbove } from "./sequence.js";

export type Members = Record<string, Part<unknown>>;
export type RecordOf<M extends Members> = {
  [K in keyof M as M[K] extends SpreadPart<unknown> ? never : K]: ValueOf<M[K]>;
} & AllOf<{ [K in keyof M]: M[K] extends SpreadPart<infer T> ? T : never }[keyof M]>;

type AllOf<Union> = (Union extends unknown ? (value: Union) => void : never) extends (value: infer All) => void
  ? All
  : never;

/** A member whose value's keys are the record's own. */
export interface SpreadPart<T> extends Part<T> {
  spreads(): Record<string, z.ZodType>;
}

/**
 * Takes blocks that no member has read, before the prose gets them, and gives the function that adds what they say.
 * They are never rewritten, so an edit to what they say is refused.
 */
export type ReadOthers<T> = (region: Region, known: Partial<T>) => (value: T) => T;

export interface RecordPart<T> extends Part<T> {
  shape(): Record<string, z.ZodType>;
}

/** Several parts in one region, in the order in which they are written. */
export function record<M extends Members>(members: M, readOthers?: ReadOthers<RecordOf<M>>): RecordPart<RecordOf<M>> {
  const parts = Object.entries(members);
  const shape = (): Record<string, z.ZodType> =>
    Object.assign({}, ...parts.map(([key, part]) => (isSpread(part) ? part.spreads() : { [key]: part.schema() })));
  return {
    blank: joinValues(parts, (_, part) => part.blank) as RecordOf<M>,
    shape,
    schema: () => z.strictObject(shape()).prefault({}),
    claims: (heading) =>
      parts.some(([, { claims, placement }]) =>
        placement?.type === "section" ? placement.matches(heading) : claims?.(heading),
      ),
    read: (region) => readRecord(parts, region, readOthers as ReadOthers<Fields> | undefined) as Reading<RecordOf<M>>,
    render: (value, context) => renderRecord(parts, value as Fields, context),
  };
}

function readRecord(
  parts: [string, Part<unknown>][],
  region: Region,
  readOthers?: ReadOthers<Fields>,
): Reading<Fields> {
  const sectionMembers = parts.flatMap(([key, part]): SectionMember[] =>
    part.placement?.type === "section" ? [{ key, part, placement: part.placement }] : [],
  );
  const keepsOthers = parts.some(([, { placement }]) => placement?.type === "other-sections");
  const { sections, others, rest } = divideRegion(region, sectionMembers, keepsOthers);
  const endAbove = (next: Region | undefined): number =>
    next?.heading === undefined ? region.end : Math.max(region.head, findLineAbove(region, next.heading.first));
  const [firstSection] = sections.values();
  const restRegion: Region = { ...region, blocks: rest, labels: [], others, end: endAbove(firstSection) };

  const readMember = ([key, part]: [string, Part<unknown>]): [string, Reading<unknown>] => {
    if (part.placement?.type === "other-sections") return [key, part.read({ ...restRegion, end: region.end })];
    if (part.placement?.type !== "section") return [key, part.read(restRegion)];
    // A missing section goes above the next one that the format puts after it.
    const later = sectionMembers.slice(sectionMembers.findIndex((member) => member.key === key) + 1);
    const end = endAbove(later.map((member) => sections.get(member.key)).find((found) => found !== undefined));
    return [key, part.read({ ...restRegion, section: sections.get(key) ?? null, end })];
  };
  const readings = new Map(parts.filter(([, part]) => part !== prose).map(readMember));
  const collect = (): Fields => joinValues(parts, (key) => readings.get(key)?.value);
  const addOthers = readOthers?.(restRegion, collect());
  // Prose is what the other parts leave.
  for (const member of parts) if (member[1] === prose) readings.set(...readMember(member));
  const own = collect();
  const value = addOthers?.(own) ?? own;
  const isMissingSection = ([key, part]: [string, Part<unknown>]): boolean =>
    part.placement?.type === "section" && !sections.has(key);

  return {
    value,
    line: region.heading?.first ?? region.head,
    child(key) {
      const [holder] = parts.find(([, part]) => isSpread(part) && key in (part.blank as Fields)) ?? [];
      return holder === undefined
        ? readings.get(String(key))
        : (readings.get(holder)?.child?.(key) ?? readings.get(holder));
    },
    update(edited, editor, context) {
      const next = value === own ? edited : keepOwn(value, edited, own, region, editor.supplements);
      // What is added to the end of a section must come before a new section under the same line.
      for (const [key, part] of [
        ...parts.filter((member) => !isMissingSection(member)),
        ...parts.filter(isMissingSection),
      ]) {
        const reading = readings.get(key);
        const isWidened = editor.widens && Array.isArray(reading?.value) && part.placement === undefined;
        if (isWidened || !isEqual(reading?.value, pickValue(key, part, next)))
          reading?.update(pickValue(key, part, next), editor, context);
      }
    },
  };
}

/** The edit, as it applies to what the members themselves have read. */
function keepOwn(value: Fields, edited: Fields, own: Fields, { source, head }: Region, supplements: boolean): Fields {
  const picked = Object.fromEntries(Object.keys(value).map((key) => [key, edited[key]]));
  try {
    return mergeData(value, picked, own, [], supplements ? supplement : undefined) as Fields;
  } catch (error) {
    if (!(error instanceof Clash)) throw error;
    const message = `${source.file || "text"}:${head + 1}: ${formatPath(error.path)} is written in a form that can be read, and not edited.`;
    throw new GatewrightError("unwritable-data", message, { hint: "Nothing was written. Change it in the file." });
  }
}

/** An item that only gains rows is stated again with those. Any other change to it is dropped. */
function supplement(base: unknown, ours: unknown, theirs: unknown): unknown {
  if (theirs !== undefined || !isContainer(base) || !isContainer(ours)) return theirs;
  const { remark: _, ...item } = ours;
  for (const [key, old] of Object.entries(base)) {
    const next = ours[key];
    if (Array.isArray(old) && Array.isArray(next) && isEqual(old, next.slice(0, old.length)))
      item[key] = next.slice(old.length);
    else if (!isEqual(old, next)) return undefined;
    else if (key === "notes" || key === "description") item[key] = "";
  }
  return item;
}

function isSpread(part: Part<unknown>): part is SpreadPart<unknown> {
  return "spreads" in part;
}

function joinValues(parts: [string, Part<unknown>][], read: (key: string, part: Part<unknown>) => unknown): Fields {
  const value: Fields = {};
  for (const [key, part] of parts) {
    if (isSpread(part)) Object.assign(value, read(key, part));
    else value[key] = read(key, part);
  }
  return value;
}

function pickValue(key: string, part: Part<unknown>, whole: Fields): unknown {
  return isSpread(part)
    ? Object.fromEntries(Object.keys(part.blank as Fields).map((own) => [own, whole[own]]))
    : whole[key];
}

function renderRecord(parts: [string, Part<unknown>][], value: Fields, context: RenderContext): string {
  let [output, wasLabel] = ["", false];
  for (const [key, part] of parts) {
    const text = part.render(pickValue(key, part, value), context);
    if (text === "") continue;
    const isLabel = part.placement?.type === "label";
    if (output !== "") output += isLabel && wasLabel ? "\n" : "\n\n";
    output += text;
    wasLabel = isLabel;
  }
  return output;
}
