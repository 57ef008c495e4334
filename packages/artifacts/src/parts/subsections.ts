import * as z from "zod";
import { excerpt } from "../diagnostic.js";
import { isEqual } from "../equality.js";
import type { Block } from "../markdown/blocks.js";
import { isPlaceholder } from "./entries.js";
import { addToRegion, openRegion, rankMarker } from "./find-sections.js";
import {
  type Fields,
  joinBlocks,
  listUntaken,
  type Part,
  type Reading,
  type Region,
  type RenderContext,
  renderHint,
} from "./part.js";
import { prose, proseSchema } from "./prose.js";
import { type RecordPart, record } from "./record.js";
import { describeSequence, type Item, updateSequence } from "./sequence.js";

/** What a subsection's heading says. */
export interface HeadingFormat<H> {
  shape(): Record<string, z.ZodType>;
  /** Undefined means that this heading starts no subsection. `below` is what stands under it, up to the next heading. */
  parse?(text: string, place: { below: Block[]; isNested: boolean; region: Region }): H | undefined;
  /** In place of `parse`, for subsections that more than headings can start. */
  find?(region: Region): Subsection<H>[];
  print(value: H): string;
  claims?(text: string): boolean;
  /** Which headings are an error when they start no subsection, and what they should look like. */
  insists?: { on(text: string, below: Block[], region: Region): boolean; form: string };
}

export interface SubsectionOptions<T> {
  /** Shown in the skeleton. */
  example?: Partial<T>;
}

/** The same record under each of a run of headings. */
export function subsections<H extends Fields, B extends Fields>(
  heading: HeadingFormat<H>,
  body: RecordPart<B>,
  { example }: SubsectionOptions<NoInfer<H & B>> = {},
): Part<(H & B)[]> {
  return {
    blank: [],
    claims: heading.claims,
    schema: () => z.array(z.strictObject({ ...heading.shape(), ...body.shape() })).default(() => []),
    render(values, context) {
      const plain = { ...context, hints: false };
      const sample =
        context.hints && example ? renderOne(heading, body, { ...body.blank, ...example } as H & B, plain) : "";
      const hint = sample === "" ? "" : renderHint(`One for each, like this:\n\n${sample}`);
      return joinBlocks([hint, ...values.map((value) => renderOne(heading, body, value, plain))]);
    },
    read: (region) => readAll(heading.find?.(region) ?? findSubsections(region, heading), heading, body, region),
  };
}

export interface OtherSection {
  title: string;
  text: string;
}

/** The sections that the format does not know. */
export function otherSections(): Part<OtherSection[]> {
  const heading: HeadingFormat<{ title: string }> = {
    shape: () => ({ title: z.string().trim() }),
    parse: (title) => ({ title }),
    print: ({ title }) => title,
  };
  const body = record({ text: prose });
  return {
    ...subsections(heading, body),
    placement: { type: "other-sections" },
    schema: () => z.array(z.strictObject({ ...heading.shape(), text: proseSchema().default("") })).default(() => []),
    read(region) {
      const found = (region.others ?? []).map((other) => ({
        region: other,
        head: { title: other.heading?.text ?? "" },
      }));
      return readAll(found, heading, body, region);
    },
  };
}

export interface Subsection<H> {
  head: H;
  region: Region;
}

function findSubsections<H>(region: Region, format: HeadingFormat<H>): Subsection<H>[] {
  const blocks = listUntaken(region);
  const hasHeadings = blocks.some(({ type }) => type === "heading");
  const isMarker = (block: Block): boolean =>
    hasHeadings ? block.type === "heading" : Number.isFinite(rankMarker(block));
  const markers = blocks.flatMap((block, index) => (isMarker(block) ? [index] : []));
  const ends = new Map(markers.map((index, order) => [index, markers[order + 1]]));
  const found: Subsection<H>[] = [];
  let open: Region | undefined;
  for (const [index, block] of blocks.entries()) {
    if (ends.has(index)) {
      const below = blocks.slice(index + 1, ends.get(index));
      const isNested = open?.heading !== undefined && rankMarker(block) > rankMarker(open.heading);
      const head = format.parse?.(block.text, { below, isNested, region });
      if (head !== undefined) {
        open = openRegion(region, block);
        found.push({ head, region: open });
        continue;
      }
      if (!isNested && hasHeadings) open = undefined;
      if (open === undefined && format.insists?.on(block.text, below, region)) {
        const [text, expected] = [excerpt(block.text), format.insists.form];
        region.report(
          {
            rule: "invalid-entry",
            message: `Cannot read the heading "${text}", expected ${expected}.`,
            found: text,
            expected,
          },
          block.first,
        );
      }
    }
    if (open !== undefined) addToRegion(open, block);
  }
  return found;
}

function readAll<H extends Fields, B extends Fields>(
  found: Subsection<H>[],
  heading: HeadingFormat<H>,
  body: RecordPart<B>,
  parent: Region,
): Reading<(H & B)[]> {
  // One real heading among bold lines would hide them all.
  const isBold = found[0]?.region.heading?.type === "line";
  const items = found.map(({ head, region }): Item<H & B> => {
    const reading = body.read(region);
    for (const block of region.blocks) region.taken.add(block);
    const first = region.heading?.first ?? region.head;
    return {
      ...reading,
      value: { ...head, ...reading.value },
      first,
      last: region.end,
      update(next, editor, context) {
        if (Object.keys(heading.shape()).some((key) => !isEqual(head[key], next[key]))) {
          editor.replace(
            { first, last: region.head },
            markTitle(heading.print(next), region.heading?.type === "line" ? 0 : region.depth),
          );
        }
        reading.update(next, editor, { ...context, depth: region.depth });
      },
    };
  });
  const placeholder = listUntaken(parent).find((block) => isPlaceholder(block, parent));
  const depth = found[0] === undefined ? parent.depth : found[0].region.depth - 1;
  return {
    ...describeSequence(items, items[0]?.line ?? parent.head),
    update: (next, editor, context) =>
      updateSequence<H & B, Item<H & B>>(next, editor, context, {
        items,
        spaced: true,
        render: (value) => renderOne(heading, body, value, { ...context, depth }, isBold),
        addFirst: (text) => (placeholder ? editor.replace(placeholder, text) : editor.addBlock(parent.end, text)),
      }),
  };
}

function renderOne<H, B>(
  heading: HeadingFormat<H>,
  body: Part<B>,
  value: H & B,
  context: RenderContext,
  isBold = false,
): string {
  const depth = context.depth + 1;
  return joinBlocks([markTitle(heading.print(value), isBold ? 0 : depth), body.render(value, { ...context, depth })]);
}

/** Depth 0 is a bold line. */
function markTitle(title: string, depth: number): string {
  return depth === 0 ? `**${title}**` : `${"#".repeat(depth)} ${title}`;
}
